package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/interp/help"
)

//go:generate go test -run TestGeneratedFilesAreCurrent -update

func TestGeneratedFilesAreCurrent(t *testing.T) {
	r := quietShell(t).Registry
	compareFile(t, "docs/reference.md", help.Reference(r), "run go generate ./...")
	compareFile(t, "docs/gridsh.d.lua", help.Stubs(r), "run go generate ./...")
}

func TestEveryFunctionHasAnExampleThatRuns(t *testing.T) {
	for _, f := range quietShell(t).Funcs() {
		t.Run(f.Path, func(t *testing.T) {
			t.Parallel()
			if !strings.HasSuffix(f.Doc, ".") {
				t.Errorf("the help is not a sentence: %q", f.Doc)
			}
			if f.Example == "" || f.Operator() == "" && !strings.Contains(f.Example, f.Name) {
				t.Errorf("the example does not use it: %q", f.Example)
			}
			mustRun(t, t.TempDir(), "gridsh", "-e", f.Example)
		})
	}
}

// scratchClone is a folder with the repository's scripts in it, as the manual assumes.
func scratchClone(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "scripts"), os.DirFS(filepath.Join(root, "scripts"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// manual maps the path of each page that is not generated to its text.
func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(root + "/docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, root+"/README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if filepath.Base(path) != "reference.md" {
			pages[path] = string(text)
		}
	}
	return pages
}

func codeBlocks(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// Each page's "lua" blocks run in order in one shell, and its "sh" blocks in one
// bash. In a "console" block, a command that is shown with its output must print
// that; the others there need a person, a cluster or an installation.
func TestManualExamplesRun(t *testing.T) {
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := scratchClone(t)
			if blocks := codeBlocks(page, "lua"); blocks != nil {
				mustRun(t, dir, "gridsh", "--seed", "1", "-e", strings.Join(blocks, "\n"))
			}
			if blocks := codeBlocks(page, "sh"); blocks != nil {
				runBash(t, dir, strings.Join(blocks, "\n"))
			}
			for _, block := range codeBlocks(page, "console") {
				checkSession(t, dir, block)
			}
		})
	}
}

func runBash(t *testing.T, dir, script string) string {
	for _, program := range []string{"bash", "python3"} {
		if _, err := exec.LookPath(program); err != nil && strings.Contains("bash "+script, program) {
			t.Skip("these examples need", program)
		}
	}
	return mustRun(t, dir, "bash", "-eo", "pipefail", "-c", script)
}

// checkSession runs the commands that have output under them. There, "..." stands for any lines.
func checkSession(t *testing.T, dir, block string) {
	for _, entry := range strings.Split("\n"+strings.TrimSpace(block), "\n$ ")[1:] {
		command, shown, hasOutput := strings.Cut(entry, "\n")
		if !hasOutput {
			continue
		}
		pattern := strings.ReplaceAll(regexp.QuoteMeta(shown+"\n"), `\.\.\.`+"\n", `(.*\n)*`)
		if got := runBash(t, dir, command); !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
			t.Errorf("%s printed:\n%s\nThe manual shows:\n%s", command, got, shown)
		}
	}
}

func TestManualLinksResolve(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:\s]+)(#[^)]*)?\)`)
	for path, page := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

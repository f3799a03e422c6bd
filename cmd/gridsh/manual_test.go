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

// Each page's "lua" blocks run in order in one shell, and its "sh" blocks in
// one bash. Blocks marked "console" or "text" need a person, a cluster or hours.
func TestManualExamplesRun(t *testing.T) {
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := scratchClone(t)
			if blocks := codeBlocks(page, "lua"); blocks != nil {
				mustRun(t, dir, "gridsh", "--seed", "1", "-e", strings.Join(blocks, "\n"))
			}
			if blocks := codeBlocks(page, "sh"); blocks != nil {
				if _, err := exec.LookPath("bash"); err != nil {
					t.Skip("the shell examples need bash")
				}
				mustRun(t, dir, "bash", "-eo", "pipefail", "-c", strings.Join(blocks, "\n"))
			}
		})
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

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/interp/help"
	"github.com/gridsh/gridsh/interp/lua51"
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

// Each page's "lua" blocks run in order in one shell, and must print what they show after "-->". Its "sh" blocks
// run in one bash. In a "console" block, a command that is shown with its output must print that; the others
// there need a person, a cluster or an installation.
func TestManualExamplesRun(t *testing.T) {
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := scratchClone(t)
			if blocks := codeBlocks(page, "lua"); blocks != nil {
				checkLua(t, dir, strings.Join(blocks, "\n"))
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

// checkLua runs code in which "--> text" gives the last that is printed up to that point, or the value of an
// expression that stands alone. The text may go on in further lines that begin with "-->".
func checkLua(t *testing.T, dir, code string) {
	var program strings.Builder
	var shown []string
	continues := false
	for line := range strings.Lines(code) {
		statement, text, showsOutput := strings.Cut(line, "-->")
		statement = strings.TrimSpace(statement)
		switch {
		case !showsOutput:
			program.WriteString(line)
		case statement == "" && continues:
			shown[len(shown)-1] += text
			program.WriteString("\n")
		default:
			if isSilentExpression(statement) {
				statement = "print(" + statement + ")"
			}
			fmt.Fprintf(&program, "%s print('<shown %d>')\n", statement, len(shown))
			shown = append(shown, text)
		}
		continues = showsOutput
	}
	output := mustRun(t, dir, "gridsh", "--seed", "1", "-e", program.String())
	for i, text := range shown {
		before, after, reached := strings.Cut(output, fmt.Sprintf("<shown %d>\n", i))
		if !reached || !regexp.MustCompile(`(?m)^`+shownPattern(text)+`\z`).MatchString(squeezed(before)) {
			t.Errorf("the manual shows:\n%s\nIt printed:\n%s", text, before)
		}
		output = after
	}
}

func isSilentExpression(code string) bool {
	_, err := lua51.Compile([]byte("return "+code), "example")
	return err == nil && code != "" && !regexp.MustCompile(`^(print|io\.write|show)\b`).MatchString(code)
}

// squeezed makes each run of spaces and tabs one space, and drops those at the ends of lines.
func squeezed(text string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Join(lines, "\n")
}

// shownPattern matches squeezed text, with "..." standing for anything.
func shownPattern(text string) string {
	return strings.ReplaceAll(regexp.QuoteMeta(squeezed(text)), `\.\.\.`, `(?s:.*)`)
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

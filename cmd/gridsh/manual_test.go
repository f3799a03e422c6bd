package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

// scratchClone is a folder with the repository's scripts in it, as the manual assumes. It leaves out
// mkpage, which holds thousands of npm's files once the web page has been built.
func scratchClone(t *testing.T) string {
	dir := t.TempDir()
	entries, err := os.ReadDir(filepath.Join(root, "scripts"))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !entry.IsDir() || entry.Name() == "mkpage" {
			continue
		}
		folder := filepath.Join("scripts", entry.Name())
		if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(root, folder))); err != nil {
			t.Fatal(err)
		}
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
			checkPrompt(t, dir, codeBlocks(page, "console"))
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

// checkPrompt types at one prompt the blocks that begin with "> ". An entry with output under it must print that.
func checkPrompt(t *testing.T, dir string, blocks []string) {
	const divider = "<next entry>"
	var typed strings.Builder
	var shown []string
	for _, block := range blocks {
		if !strings.HasPrefix(block, "> ") {
			continue
		}
		for _, entry := range strings.Split("\n"+strings.TrimSpace(block), "\n> ")[1:] {
			entry = strings.ReplaceAll(entry, "\n>> ", "\r")
			input, output, _ := strings.Cut(entry, "\n")
			fmt.Fprintf(&typed, "%s\nprint(%q)\n", strings.ReplaceAll(input, "\r", "\n"), divider)
			shown = append(shown, output)
		}
	}
	if shown == nil {
		return
	}
	printed := strings.Split(mustType(t, dir, typed.String()), divider+"\n")
	if len(printed) != len(shown)+1 {
		t.Fatalf("the prompt took %d of %d entries, and printed:\n%s", len(printed)-1, len(shown), strings.Join(printed, ""))
	}
	for i, text := range shown {
		if text != "" && !regexp.MustCompile(`\A`+shownPattern(text)+`\z`).MatchString(squeezed(printed[i])) {
			t.Errorf("the manual shows:\n%s\nThe prompt printed:\n%s", text, printed[i])
		}
	}
}

func TestManualLinksResolve(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)]*))?\)`)
	for path, page := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			target, anchor := path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			text, _ := os.ReadFile(target)
			if anchor != "" && !slices.Contains(anchors(string(text)), anchor) {
				t.Errorf("%s: %s has no heading for #%s", path, target, anchor)
			}
		}
	}
}

// anchors lists the names that a page's headings have in links.
func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

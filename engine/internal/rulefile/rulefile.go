// Package rulefile reads Golly's .rule files: the transitions of a @TABLE or a
// @TREE, and the @COLORS and @NAMES of the states. A fault is reported as a
// *textfile.Error.
package rulefile

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/textfile"
)

// A File is the text of one rule, cut into its sections.
type File struct {
	Name     string // as its @RULE line gives it
	sections []section
}

// A section runs from a line that begins with @ up to the next.
type section struct {
	title string // such as "@TABLE"
	text  string // all of it, the title's line included
	line  int    // the number of the title's line
}

// Split cuts tidy text into one File for each @RULE line. line is the number of its first line.
// Sections that come before any @RULE line make a File with no name.
func Split(text string, line int) []File {
	var files []File
	for text != "" {
		part := text[:sectionLength(text)]
		heading, _, _ := strings.Cut(part, "\n")
		if words := strings.Fields(heading); len(words) > 0 && words[0][0] == '@' {
			title := strings.ToUpper(words[0])
			if title == "@RULE" {
				files = append(files, File{Name: strings.Join(words[1:], " ")})
			} else if files == nil {
				files = []File{{}}
			}
			last := &files[len(files)-1]
			last.sections = append(last.sections, section{title, part, line})
		}
		text, line = text[len(part):], line+strings.Count(part, "\n")
	}
	return files
}

// sectionLength returns how much of text comes before the next heading.
func sectionLength(text string) int {
	length := 0
	for line := range strings.Lines(text) {
		if length > 0 && isHeading(line) {
			break
		}
		length += len(line)
	}
	return length
}

// isHeading allows the indentation that pasting adds.
func isHeading(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "@") }

// Bare returns the File for a .table or .tree file, which is one section without its title.
func Bare(title, text string) File {
	return File{sections: []section{{title, title + "\n" + text, 0}}}
}

// find returns the first section that has one of the titles.
func (f File) find(titles ...string) (section, bool) {
	i := slices.IndexFunc(f.sections, func(s section) bool { return slices.Contains(titles, s.title) })
	if i < 0 {
		return section{}, false
	}
	return f.sections[i], true
}

// HasTransitions reports whether the file is a rule, and not only the look of one.
func (f File) HasTransitions() bool {
	_, found := f.find("@TABLE", "@TREE")
	return found
}

// HasColors reports whether the file has a @COLORS section.
func (f File) HasColors() bool {
	_, found := f.find("@COLORS")
	return found
}

// WithLookOf returns f with the colours, names and icons of another file, where that has them.
func (f File) WithLookOf(other File) File {
	f.sections = slices.Clone(f.sections)
	for _, title := range [...]string{"@NAMES", "@COLORS", "@ICONS"} {
		if look, found := other.find(title); found {
			f.sections = append(slices.DeleteFunc(f.sections, func(s section) bool { return s.title == title }), look)
		}
	}
	return f
}

// Text returns the file under the given name.
func (f File) Text(name string) string {
	var text strings.Builder
	text.WriteString("@RULE " + name + "\n")
	for _, s := range f.sections {
		part := strings.TrimLeft(s.text, " \t")
		if s.title == "@RULE" {
			_, part, _ = strings.Cut(part, "\n")
		}
		text.WriteString(part)
		if part != "" && !strings.HasSuffix(part, "\n") {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Compile makes the rule of the file's first @TABLE or @TREE, which keeps the file's text.
func (f File) Compile(ctx context.Context, name string) (*rules.Rule, error) {
	transitions, found := f.find("@TABLE", "@TREE")
	if !found {
		line := 1
		if len(f.sections) > 0 {
			line = f.sections[0].line
		}
		return nil, textfile.Errorf(line, 0, "the rule has no @TABLE or @TREE section")
	}
	read := readTable
	if transitions.title == "@TREE" {
		read = readTree
	}
	rule, err := read(ctx, name, transitions)
	if err != nil {
		return nil, err
	}
	return rules.WithSource(f.Dress(rule), f.Text(name)), nil
}

// bytesToSplit is the most that a line's list of words takes, for each byte of the line.
const bytesToSplit = 48

// lines gives the number and the text of each line below the title that is not blank, without its # comment.
func (s section) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := s.line - 1
		for line := range strings.Lines(s.text) {
			number++
			line, _, _ = strings.Cut(line, "#")
			line = strings.TrimSpace(line)
			machine.Claim(bytesToSplit * int64(len(line)))
			if number > s.line && line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// fault reports something wrong with the section as a whole.
func (s section) fault(err error) error { return &textfile.Error{Line: max(s.line, 1), Err: err} }

package prompt

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// step is what one Enter runs in a lesson, and what is said before it.
type step struct {
	narration  []paragraph
	statements []syntax.Statement
}

// paragraph is a piece of narration.
type paragraph struct {
	text  string
	kind  paragraphKind
	apart bool // a blank line comes before it
}

type paragraphKind uint8

const (
	prose paragraphKind = iota
	title
	verbatim
	bullet
	numbered
)

// stepsOf cuts a lesson into steps. Each statement is one, except that what only
// prepares, such as an assignment, goes with the statement on the next line.
func stepsOf(source string) (steps []step) {
	source = withoutShebang(source)
	var before syntax.Statement
	for i, statement := range syntax.Split(source, unfinishedStatement) {
		adjacent := statement.Line == before.Line+strings.Count(before.Text, "\n")+1
		if i == 0 || !adjacent || len(statement.Comments) > 0 || isExpression(before.Text) || failsOnPurpose(before) {
			steps = append(steps, step{narration: narrationOf(source, statement.Comments)})
		}
		if last := &steps[len(steps)-1]; statement.Text != "" {
			last.statements = append(last.statements, statement)
		}
		before = statement
	}
	return steps
}

// withoutShebang blanks a first line that begins with #, so that the others keep their numbers.
func withoutShebang(source string) string {
	if first, _, _ := strings.Cut(source, "\n"); strings.HasPrefix(first, "#") {
		return source[len(first):]
	}
	return source
}

// isExpression reports whether a statement is a call or a bare expression, and so may show something.
func isExpression(text string) bool {
	_, err := lua51.CompileInteractive([]byte("return "+lastClause(text)), "")
	return err == nil || isCommand(text)
}

func (s step) code() string {
	texts := make([]string, len(s.statements))
	for i, statement := range s.statements {
		texts[i] = statement.Text
	}
	return strings.Join(texts, "\n")
}

// shows reports whether the step may leave something to look at.
func (s step) shows() bool {
	return len(s.statements) > 0 && isExpression(s.statements[len(s.statements)-1].Text)
}

// errorMark is the comment after a statement that is meant to fail.
const errorMark = "--> error"

func failsOnPurpose(statement syntax.Statement) bool {
	tokens := syntax.Scan(statement.Text)
	if len(tokens) == 0 {
		return false
	}
	rest, marked := strings.CutPrefix(tokens[len(tokens)-1].Text, errorMark)
	return marked && (strings.TrimSpace(rest) == "" || rest[0] == ':')
}

func (s step) failsOnPurpose() bool { return slices.ContainsFunc(s.statements, failsOnPurpose) }

// narrationOf gathers comments into paragraphs. The source's first line is the title, unless its
// sentence runs on. Indented lines keep their layout, unless they carry on an item of a list.
// Annotations are left out.
func narrationOf(source string, comments []syntax.Token) (paragraphs []paragraph) {
	apart, number := false, 1 // the second is that of a numbered list's next item
	for i, comment := range comments {
		if strings.HasPrefix(comment.Text, "---@") {
			continue
		}
		if i > 0 && strings.Count(source[comments[i-1].End():comment.Start], "\n") > 1 {
			apart = true
		}
		for line := range strings.SplitSeq(term.Clean(commentText(comment)), "\n") {
			next := paragraph{text: line, apart: apart && len(paragraphs) > 0}
			apart = strings.TrimSpace(line) == ""
			last := len(paragraphs) - 1
			inList := last >= 0 && paragraphs[last].isItem()
			if last < 0 || paragraphs[last].kind != numbered {
				number = 1
			}
			switch ordinal := strconv.Itoa(number) + ". "; {
			case apart:
				continue
			case last < 0 && comment.Start <= 1:
				next.kind = title
			case strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "• "):
				_, next.text, _ = strings.Cut(line, " ")
				next.kind = bullet
			case strings.HasPrefix(line, ordinal):
				next.text, next.kind = line[len(ordinal):], numbered
				number++
			case inList && !next.apart:
				paragraphs[last].text += " " + strings.TrimSpace(line)
				continue
			case strings.HasPrefix(line, "  "):
				next.kind = verbatim
			case last >= 0 && !next.apart && paragraphs[last].runsOnInto(line):
				paragraphs[last].text += " " + line
				paragraphs[last].kind = prose
				continue
			}
			paragraphs = append(paragraphs, next)
		}
	}
	return paragraphs
}

func (p paragraph) isItem() bool { return p.kind == bullet || p.kind == numbered }

func (p paragraph) runsOnInto(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return p.kind == prose || p.kind == title && unicode.IsLower(first)
}

func commentText(comment syntax.Token) string {
	text := strings.TrimPrefix(comment.Text, "--")
	if inner := syntax.Scan(text); len(inner) == 1 && inner[0].Kind == syntax.String && text[0] == '[' && !comment.Open {
		bracket := strings.IndexByte(text[1:], '[') + 2
		return strings.TrimSpace(text[bracket : len(text)-bracket])
	}
	return strings.TrimPrefix(strings.TrimLeft(text, "-"), " ")
}

// narrationRows lays out the narration for a window. It is bold rather than
// coloured, since no colour reads from the back of a room on every background.
func (s step) narrationRows(out *term.Output, columns int) (rows []string) {
	const longestRow = 100
	number := 0
	for _, p := range s.narration {
		if p.apart {
			rows = append(rows, "")
		}
		mark := ""
		if p.kind == bullet {
			mark = "• "
		}
		if p.kind == numbered {
			number++
			mark = strconv.Itoa(number) + ". "
		} else {
			number = 0
		}
		indent := strings.Repeat(" ", term.Width(mark))
		lines, style := term.Wrap(p.text, min(columns-1, longestRow)-len(indent)), term.Bold
		if p.kind == verbatim {
			lines = []string{p.text}
		}
		if p.kind == title {
			style += ";" + term.Underlined
		}
		for _, line := range lines {
			rows = append(rows, out.Paint(style, mark+line))
			mark = indent
		}
	}
	return rows
}

package prompt

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/literal"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
)

// rleLines tells the lines of an RLE. Neither a header nor a ! can be Lua, but a comment can:
// "#C [[ ZOOM 4 ]]" is the length of what a function C returns.
var rleLines = sync.OnceValue(func() (lines struct{ comment, header, cells *regexp.Regexp }) {
	lines.comment = regexp.MustCompile(`^#(CXRLE|[CcDNOPRr])\b`)
	lines.header = regexp.MustCompile(`^[xX]\s*=\s*-?\d+\s*,\s*[yY]\s*=\s*-?\d+`)
	lines.cells = regexp.MustCompile(`^([\d\s.$boA-X]|[p-y][A-X])+(!|$)`)
	return lines
})

// pasted is the RLE at the start of an entry, or what may become one.
type pasted struct {
	text, rest string
	hasCells   bool // and not only comments and a header
	isTail     bool // it is comments that follow the pattern before
	finished   bool
}

// cutPasted finds an RLE at the start of an entry. Its text is empty if there is none.
func (s *session) cutPasted(entry string) (p pasted) {
	entry = strings.TrimPrefix(strings.TrimLeft(entry, " \t\r\n"), "Code: Select all") // as the forums head it
	if !strings.ContainsAny(entry, "#,$!") {
		return pasted{}
	}
	entry = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(entry)
	is := rleLines()
	end, hasHeader, hasBody, doubtful := 0, false, false, false
scan:
	for whole := range strings.Lines(entry) {
		line := strings.TrimSpace(whole)
		switch {
		case line == "":
		case p.finished && strings.EqualFold(strings.Fields(line)[0], "@RULE"): // a rule's file has no end but the entry's
			end = len(entry)
			break scan
		case p.finished && !is.comment.MatchString(line) && !strings.HasPrefix(line, "[["):
			break scan
		case p.finished:
		case strings.HasPrefix(line, "#"):
			doubtful = doubtful || end == 0 && !s.isRLEComment(line)
		case !hasHeader && !hasBody && is.header.MatchString(line):
			hasHeader = true
		case is.cells.MatchString(line) && (hasHeader || hasBody || strings.ContainsAny(line, "$!")),
			hasHeader && !strings.ContainsAny(line, `=("'{`) && strings.ContainsAny(line, "$!"), // the reader will say what is wrong
			hasBody && !strings.ContainsAny(line, `=("'{`):
			hasBody, p.finished = true, strings.Contains(line, "!")
		default:
			break scan
		}
		end += len(whole)
	}
	p.text, p.rest, p.hasCells = entry[:end], entry[end:], hasBody
	if strings.TrimSpace(p.text) == "" || doubtful && !hasHeader && !hasBody {
		return pasted{}
	}
	// A lone line with no more keys behind it was typed, and is a slip in Lua such as "x = 1, y = 2".
	if in := s.shell.Terminal.In; !hasBody && in.IsTerminal() && in.Buffered() == 0 && !s.afterPasted && !strings.Contains(strings.TrimSpace(entry), "\n") {
		return pasted{}
	}
	p.isTail = s.afterPasted && !hasHeader && !hasBody
	// An empty line ends one that lacks its !.
	lastLine := strings.TrimSuffix(p.text, "\n")
	lastLine = lastLine[strings.LastIndexByte(lastLine, '\n')+1:]
	p.finished = p.finished || p.rest != "" || strings.TrimSpace(lastLine) == "" && (hasBody || p.isTail)
	return p
}

// continuesCells reports whether a line is cells, with more to come.
func continuesCells(line string) bool {
	line = strings.TrimSpace(line)
	return rleLines().cells.MatchString(line) && !strings.Contains(line, "!")
}

// isRLEComment reports whether a line looks like a comment of an RLE, and could only fail as Lua.
func (s *session) isRLEComment(line string) bool {
	mark := rleLines().comment.FindString(line)
	return mark != "" && mark != line && s.lookUp(mark[1:]) == lua.LNil
}

// runPasted shows a pattern, and then runs what follows it.
func (s *session) runPasted(name string, p pasted) error {
	if p.hasCells {
		module := "life"
		if s.lookUp(module) != s.shell.Builtin(api.Place{Key: module}) {
			module = `require("life")`
		}
		text := strings.TrimSpace(p.text) + "\n"
		err := s.run(name, syntax.Statement{Text: module + ".parse" + literal.Long(text)})
		var failure *lua51.Error
		if errors.As(err, &failure) {
			return errors.New("the pasted pattern: " + failure.Cause)
		}
		if err != nil {
			return err
		}
	}
	s.afterPasted = true
	if p.rest == "" {
		return nil
	}
	return s.runAll(name, p.rest)
}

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
	hasCells   bool // it has a header or cells, and not only comments
	finished   bool
}

// cutPasted finds an RLE at the start of an entry. Its text is empty if there is none.
func (s *session) cutPasted(entry string) (p pasted) {
	entry = strings.TrimPrefix(strings.TrimLeft(entry, " \t\r\n"), "Code: Select all") // as the forums head it
	if !strings.ContainsAny(entry, "#,$!") {
		return pasted{}
	}
	is := rleLines()
	end, hasHeader, hasBody, doubtful := 0, false, false, false
scan:
	for whole := range strings.Lines(entry) {
		line := strings.TrimSpace(whole)
		switch {
		case line == "":
		case p.finished && !is.comment.MatchString(line) && !strings.HasPrefix(line, "[["):
			break scan
		case p.finished:
		case strings.HasPrefix(line, "#"):
			doubtful = doubtful || end == 0 && !s.isRLEComment(line)
		case !hasHeader && !hasBody && is.header.MatchString(line):
			hasHeader = true
		case hasHeader || is.cells.MatchString(line) && (hasBody || strings.ContainsAny(line, "$!")):
			hasBody, p.finished = true, strings.Contains(line, "!")
		default:
			break scan
		}
		end += len(whole)
	}
	p.text, p.rest, p.hasCells = entry[:end], entry[end:], hasHeader || hasBody
	if strings.TrimSpace(p.text) == "" || doubtful && !p.hasCells {
		return pasted{}
	}
	// An empty line ends one that lacks its !.
	lastLine := strings.TrimSuffix(p.text, "\n")
	lastLine = lastLine[strings.LastIndexByte(lastLine, '\n')+1:]
	p.finished = p.finished || p.rest != "" || strings.TrimSpace(lastLine) == "" && (hasBody || s.afterPasted && !hasHeader)
	return p
}

// isRLEComment reports whether a line looks like a comment of an RLE, and could only fail as Lua.
func (s *session) isRLEComment(line string) bool {
	mark := rleLines().comment.FindString(line)
	return mark != "" && mark != line && s.lookUp(mark[1:]) == lua.LNil
}

// runPasted shows a pattern, and then runs what follows it. Comments alone are the tail of the pattern before.
func (s *session) runPasted(name string, p pasted) error {
	if p.hasCells {
		module := "life"
		if s.lookUp(module) != s.shell.Builtin(api.Place{Key: module}) {
			module = `require("life")`
		}
		text := strings.ReplaceAll(strings.TrimSpace(p.text), "\r\n", "\n") + "\n"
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

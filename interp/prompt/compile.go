package prompt

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
)

// compile takes text for an expression if it can, and else for statements. It
// reports whether it is only an expression, as "1 + 1" is and "f()" is not.
func compile(name, text string) (proto *lua.FunctionProto, expression bool, err error) {
	proto, err = lua51.CompileInteractive([]byte(text), name)
	returning, returningErr := lua51.CompileInteractive([]byte("return "+text), name)
	switch {
	case returningErr == nil:
		return returning, err != nil, nil
	case err != nil && (lua51.Incomplete(returningErr) || !lua51.Incomplete(err) && meantAsExpression(text)):
		return nil, false, returningErr
	}
	return proto, false, err
}

// meantAsExpression guesses which of its two errors explains a wrong entry.
func meantAsExpression(text string) bool {
	tokens, depth := syntax.Code(text), 0
	for _, t := range tokens {
		if depth += t.Nesting(); depth == 0 && t.Text == "=" {
			return false
		}
	}
	return len(tokens) > 0 && tokens[0].Kind != syntax.Keyword
}

func unfinishedStatement(text string) bool {
	if name, code, _ := strings.Cut(text, " "); takesCode(name) {
		text = code
	} else if isCommand(text) {
		return false
	}
	_, _, err := compile("", lastClause(text))
	return err != nil && lua51.Incomplete(err)
}

func lastClause(text string) string {
	clauses := syntax.Statement{Text: text}.Clauses()
	return clauses[len(clauses)-1].Text
}

// unfinished reports whether an entry needs another line.
func (s *session) unfinished(text string) bool {
	if p := s.cutPasted(text); p.text != "" {
		return !p.finished || s.unfinished(p.rest)
	}
	if line := strings.TrimSpace(text); isCommand(line) && !strings.Contains(line, "\n") {
		return unfinishedStatement(line)
	}
	statements := syntax.Split(text, unfinishedStatement)
	if len(statements) == 0 {
		return false
	}
	if last := statements[len(statements)-1]; last.Text != "" {
		return unfinishedStatement(last.Text)
	}
	return syntax.InsideToken(text)
}

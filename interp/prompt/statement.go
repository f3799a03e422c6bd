package prompt

import (
	"strings"

	"github.com/gridsh/gridsh/interp/internal/syntax"
)

// This file rewrites an entry of the prompt as a statement of a script.

// statement writes what was run so that it means the same among other statements.
func (e evaluated) statement(keepResult bool) string {
	text := withGlobalsForLocals(e.text)
	tokens := syntax.Code(text)
	keepResult = keepResult && e.hadResult
	switch first := tokens[0]; {
	case e.expression:
		return "_ = " + text
	case first.Text == "return" && e.hadResult:
		return "_ =" + text[first.End():]
	case needsOwnChunk(tokens) && keepResult:
		return "_ = (function(...)\n" + text + "\nend)()"
	case needsOwnChunk(tokens):
		return "do (function(...)\n" + text + "\nend)() end"
	case keepResult:
		return "_ = " + text
	case first.Text == "(" || first.Text == ";": // which Lua would join to the line before
		return "do " + text + "\nend"
	}
	return text
}

// needsOwnChunk reports whether code has, outside any function, a return, a label or the chunk's arguments.
func needsOwnChunk(tokens []syntax.Token) bool {
	depth, functionDepth := 0, 0 // the second is that of the outermost open function, or 0
	for _, t := range tokens {
		depth += t.Nesting()
		switch {
		case depth < functionDepth:
			functionDepth = 0
		case functionDepth > 0:
		case t.Text == "function":
			functionDepth = depth
		case t.Text == "return" || t.Text == "..." || t.Text == "::":
			return true
		}
	}
	return false
}

// withGlobalsForLocals gives top-level locals the meaning that they have at the prompt.
func withGlobalsForLocals(text string) string {
	tokens := append(syntax.Code(text), syntax.Token{Start: len(text)})
	var out strings.Builder
	copied, depth := 0, 0
	replace := func(from, to int, with string) {
		out.WriteString(text[copied:from] + with)
		copied = to
	}
	for i := 0; i < len(tokens); i++ {
		depth += tokens[i].Nesting()
		if depth != 0 || tokens[i].Text != "local" {
			continue
		}
		replace(tokens[i].Start, tokens[i+1].Start, "")
		if tokens[i+1].Text == "function" {
			continue
		}
		for more := true; more; more = tokens[i].Text == "," {
			i += 2                     // past a name
			if tokens[i].Text == "<" { // and its <const>
				replace(tokens[i-1].End(), tokens[i+2].End(), "")
				i += 3
			}
		}
		if tokens[i].Text != "=" {
			replace(tokens[i-1].End(), tokens[i-1].End(), " = nil ")
		}
		i--
	}
	return out.String() + text[copied:]
}

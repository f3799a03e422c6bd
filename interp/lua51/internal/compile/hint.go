package compile

import "strings"

// CommentHint is for an error that comes of taking // for the start of a comment.
const CommentHint = "a comment starts with --, and // divides"

// hint guesses which habit from another language has led to a mistake at the present token, or gives "".
func (p *parser) hint(cause string) string {
	kind := p.token.kind
	before, after := p.lexer.source[:p.lexer.at-len(p.token.source)], p.lexer.source[p.lexer.at:]
	switch {
	case kind == "!" && strings.HasPrefix(after, "="):
		return "write ~= for !="
	case kind == "!":
		return "write not for !"
	case kind == "&" && strings.HasSuffix(before, "&"):
		return "write and for &&"
	case kind == "|" && strings.HasSuffix(before, "|"):
		return "write or for ||"
	case precedence(kind) > precedence("==") && strings.HasPrefix(after, "="):
		return "write x = x " + kind + " y for x " + kind + "= y"
	case kind == "+" && (strings.HasPrefix(after, "+") || strings.HasSuffix(before, "+")):
		return "write x = x + 1 for x++"
	case kind == "//":
		return CommentHint
	case p.divisionLine == p.lastLine && (cause == "'=' expected" || kind == kindName && p.token.line == p.lastLine):
		return CommentHint
	}
	return ""
}

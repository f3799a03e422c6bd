// Package syntax looks at Lua that may be unfinished or wrong, as it is while
// someone types it: enough to colour, indent and complete it, and to cut it
// into statements. The compiler has the last word on what is valid.
package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds. White space is not a token.
const (
	Symbol Kind = iota
	Name
	Keyword
	Number
	String
	Comment
)

// Token is a piece of source text.
type Token struct {
	Kind  Kind
	Text  string
	Start int
	Open  bool // a string or long comment that has not been closed
}

// End is the offset just past the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Keywords lists Lua's reserved words, and goto, which is one only in front of a label's name.
func Keywords() []string {
	return []string{"and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while"}
}

// IsName reports whether text can be a variable's or a field's name.
func IsName(text string) bool {
	if text == "" {
		return false
	}
	token := next(text)
	return token.Kind == Name && token.Text == text
}

// Scan cuts any text into tokens.
func Scan(source string) (tokens []Token) {
	for rest := source; ; {
		if rest = strings.TrimLeft(rest, " \t\r\n\v\f"); rest == "" {
			return tokens
		}
		token := next(rest)
		token.Start = len(source) - len(rest)
		tokens, rest = append(tokens, token), rest[len(token.Text):]
		markKeywords(tokens)
	}
}

// markKeywords finds a word that the last token has shown to be a keyword: goto, or the const of <const>.
func markKeywords(tokens []Token) {
	back := func(n int) Token {
		if n < len(tokens) {
			return tokens[len(tokens)-1-n]
		}
		return Token{}
	}
	isGoto := back(1).Text == "goto" && back(0).Kind == Name && back(2).Text != "." && back(2).Text != ":"
	if isGoto || back(2).Text == "<" && back(1).Text == "const" && back(0).Text == ">" {
		tokens[len(tokens)-2].Kind = Keyword
	}
}

// Code is Scan without the comments.
func Code(source string) []Token {
	return slices.DeleteFunc(Scan(source), func(t Token) bool { return t.Kind == Comment })
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWord(b byte) bool { return isDigit(b) || b == '_' || 'a' <= b|0x20 && b|0x20 <= 'z' }

func next(text string) Token {
	if length, open := longBracket(text); length > 0 {
		return Token{Kind: String, Text: text[:length], Open: open}
	}
	n := 1
	switch first := text[0]; {
	case strings.HasPrefix(text, "--"):
		if length, open := longBracket(text[2:]); length > 0 {
			return Token{Kind: Comment, Text: text[:2+length], Open: open}
		}
		line, _, _ := strings.Cut(text, "\n")
		return Token{Kind: Comment, Text: line}
	case first == '"' || first == '\'':
		return quoted(text)
	case isDigit(first) || first == '.' && len(text) > 1 && isDigit(text[1]):
		for n < len(text) && (isWord(text[n]) || text[n] == '.' || text[n-1]|0x20 == 'e' && (text[n] == '+' || text[n] == '-')) {
			n++
		}
		return Token{Kind: Number, Text: text[:n]}
	case isWord(first):
		for n < len(text) && isWord(text[n]) {
			n++
		}
		if text[:n] != "goto" && slices.Contains(Keywords(), text[:n]) {
			return Token{Kind: Keyword, Text: text[:n]}
		}
		return Token{Kind: Name, Text: text[:n]}
	}
	for _, symbol := range []string{"...", "..", "==", "~=", "<=", ">=", "//", "<<", ">>", "::"} {
		if strings.HasPrefix(text, symbol) {
			return Token{Text: symbol}
		}
	}
	_, n = utf8.DecodeRuneInString(text)
	return Token{Text: text[:n]}
}

func quoted(text string) Token {
	for n := 1; n < len(text); n++ {
		switch text[n] {
		case '\\':
			n++
		case '\n':
			return Token{Kind: String, Text: text[:n], Open: true}
		case text[0]:
			return Token{Kind: String, Text: text[:n+1]}
		}
	}
	return Token{Kind: String, Text: text, Open: true}
}

// longBracket measures a leading [[...]] or [=[...]=], if there is one.
func longBracket(text string) (length int, open bool) {
	rest, ok := strings.CutPrefix(text, "[")
	level := len(rest) - len(strings.TrimLeft(rest, "="))
	if !ok || !strings.HasPrefix(rest[level:], "[") {
		return 0, false
	}
	closing := "]" + rest[:level] + "]"
	if i := strings.Index(rest[level+1:], closing); i >= 0 {
		return level + 2 + i + len(closing), false
	}
	return len(text), true
}

// Nesting is +1 for a token that opens a block or bracket, -1 for one that closes it.
func (t Token) Nesting() int {
	switch t.Text {
	case "function", "do", "if", "repeat", "(", "{", "[":
		return 1
	case "end", "until", ")", "}", "]":
		return -1
	}
	return 0
}

// Indent is how many levels deep the line after source lies. A line that opens
// several brackets counts once.
func Indent(source string) int {
	var openLines []int
	for _, t := range Code(source) {
		if t.Nesting() > 0 {
			openLines = append(openLines, strings.LastIndexByte(source[:t.Start], '\n'))
		} else if t.Nesting() < 0 && len(openLines) > 0 {
			openLines = openLines[:len(openLines)-1]
		}
	}
	return len(slices.Compact(openLines))
}

// InsideToken reports whether source ends within a string or a long comment.
func InsideToken(source string) bool {
	tokens := Scan(source)
	return len(tokens) > 0 && tokens[len(tokens)-1].Open && tokens[len(tokens)-1].End() == len(source)
}

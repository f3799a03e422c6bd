package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// Statement is whole lines of source that can be run by themselves.
type Statement struct {
	Text     string
	Line     int     // of its first line, from 1
	Comments []Token // those between it and the statement before
}

// Split cuts source where a prompt would have run it, had it been typed line by
// line: at each line end where unfinished says no, unless the next line carries
// the expression on or a goto would be parted from its label. Comments at the very end make a last statement with no text.
func Split(source string, unfinished func(text string) bool) (statements []Statement) {
	tokens := Scan(source)
	current, start, depth := Statement{Line: 1}, -1, 0
	joined := jumpedOver(tokens)
	counted := 0 // current.Line is the line of this offset
	for i, t := range tokens {
		if start < 0 && t.Kind == Comment {
			current.Comments = append(current.Comments, t)
			continue
		}
		if start < 0 {
			start, depth = t.Start, 0
			current.Line += strings.Count(source[counted:start], "\n")
			counted = start
		}
		depth += t.Nesting()
		if i+1 < len(tokens) {
			endsLine := strings.Contains(source[t.End():tokens[i+1].Start], "\n")
			if depth > 0 || joined[i] || !endsLine || carriesOn(source, tokens[i+1:]) || unfinished(source[start:t.End()]) {
				continue
			}
		}
		current.Text = source[start:t.End()]
		statements = append(statements, current)
		current, start = Statement{Line: current.Line}, -1
	}
	if len(current.Comments) > 0 {
		statements = append(statements, current)
	}
	return statements
}

// jumpedOver marks the tokens that lie between a label outside all blocks and a goto that names it.
func jumpedOver(tokens []Token) []bool {
	type span struct {
		first, last int
		outermost   bool
	}
	spans, depth := map[string]span{}, 0
	for i := 1; i < len(tokens); i++ {
		before, name := tokens[i-1], tokens[i].Text
		depth += before.Nesting()
		isLabel := depth == 0 && before.Text == "::" && i+1 < len(tokens) && tokens[i+1].Text == "::"
		if isLabel || before.Text == "goto" && before.Kind == Keyword {
			s := spans[name]
			spans[name] = span{cmp.Or(s.first, i), i, s.outermost || isLabel}
		}
	}
	marks := make([]bool, len(tokens))
	for _, s := range spans {
		for i := s.first; s.outermost && i < s.last; i++ {
			marks[i] = true
		}
	}
	return marks
}

// carriesOn reports whether the code that comes next belongs to the expression before it.
func carriesOn(source string, rest []Token) bool {
	i := slices.IndexFunc(rest, func(t Token) bool { return t.Kind != Comment })
	if i < 0 {
		return false
	}
	switch t := rest[i]; t.Text {
	case ":", "..", ",", "+", "*", "/", "//", "&", "|", "<<", ">>", "%", "^", "=", "==", "~=", "<", ">", "<=", ">=", "and", "or":
		return true
	case ".", "-", "~", "{", "[": // these may also begin an entry, but then not an indented one
		return source[t.Start-1] != '\n'
	}
	return false
}

// Clauses cuts a statement after each semicolon that stands outside all blocks and has code after it.
func (s Statement) Clauses() (clauses []Statement) {
	tokens, start, depth := Code(s.Text), 0, 0
	cut := func(end int) {
		clauses = append(clauses, Statement{Text: s.Text[start:end], Line: s.Line + strings.Count(s.Text[:start], "\n")})
		start = end
	}
	joined := jumpedOver(tokens)
	for i, t := range tokens {
		depth += t.Nesting()
		if depth == 0 && t.Text == ";" && !joined[i] && i+1 < len(tokens) {
			cut(tokens[i+1].Start)
		}
	}
	cut(len(s.Text))
	return clauses
}

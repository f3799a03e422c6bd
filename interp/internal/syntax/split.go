package syntax

import (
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
// the expression on. Comments at the very end make a last statement with no text.
func Split(source string, unfinished func(text string) bool) (statements []Statement) {
	tokens := Scan(source)
	current, start, depth := Statement{Line: 1}, -1, 0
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
			if depth > 0 || !endsLine || carriesOn(source, tokens[i+1:]) || unfinished(source[start:t.End()]) {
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

// carriesOn reports whether the code that comes next belongs to the expression before it.
func carriesOn(source string, rest []Token) bool {
	i := slices.IndexFunc(rest, func(t Token) bool { return t.Kind != Comment })
	if i < 0 {
		return false
	}
	switch t := rest[i]; t.Text {
	case ":", "..", ",", "+", "*", "/", "%", "^", "=", "==", "~=", "<", ">", "<=", ">=", "and", "or":
		return true
	case ".", "-", "{", "[": // these may also begin an entry, but then not an indented one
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
	for i, t := range tokens {
		if depth += t.Nesting(); depth == 0 && t.Text == ";" && i+1 < len(tokens) {
			cut(tokens[i+1].Start)
		}
	}
	cut(len(s.Text))
	return clauses
}

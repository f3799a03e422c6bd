package compile

import (
	"fmt"
	"slices"
)

// labels is what the parser knows of the labels and gotos of one function.
type labels struct {
	visible map[string]*label
	waiting map[string][]*gotoStmt // for a label further on, in the order of the source
}

// atGoto reports whether a goto statement starts here. Anywhere else goto is an ordinary name, as in Lua 5.1.
func (p *parser) atGoto() bool {
	ahead := p.lexer
	return p.token.source == "goto" && ahead.next().kind == kindName
}

func (p *parser) gotoStatement() stmt {
	s := &gotoStmt{line: p.advance().line, offset: p.lexer.at}
	name := p.name()
	if s.target = p.labels.visible[name]; s.target == nil {
		if p.labels.waiting == nil {
			p.labels.waiting = map[string][]*gotoStmt{}
		}
		p.labels.waiting[name] = append(p.labels.waiting[name], s)
	}
	return s
}

// voidStatements parses labels and empty statements, in a block that began at
// the given offset of the source and with so many variables visible.
func (p *parser) voidStatements(start, variables int) (found []*label) {
	for {
		if p.accept(";") {
			continue
		}
		if !p.accept("::") {
			break
		}
		found = append(found, p.label())
	}
	if !p.atBlockEnd() || p.token.kind == "until" { // at a block's end, its variables' scopes are over
		variables = len(p.visible)
	}
	for _, l := range found {
		p.place(l, p.visible[p.firstLocal:variables], start)
	}
	return found
}

func (p *parser) label() *label {
	l := &label{line: p.token.line, name: p.name(), pc: -1}
	p.expect("::")
	if earlier := p.labels.visible[l.name]; earlier != nil {
		failAt(l.line, fmt.Sprintf("label '%s' already defined on line %d", l.name, earlier.line))
	}
	if p.labels.visible == nil {
		p.labels.visible = map[string]*label{}
	}
	p.labels.visible[l.name] = l
	return l
}

// place tells a label which variables are in scope at it, and aims at it the gotos of its block that wait for it.
func (p *parser) place(l *label, scope []*local, blockStart int) {
	if len(scope) > 0 {
		l.innermost = scope[len(scope)-1]
	}
	waiting := p.labels.waiting[l.name]
	for len(waiting) > 0 && waiting[len(waiting)-1].offset > blockStart {
		s := waiting[len(waiting)-1]
		if i := slices.IndexFunc(scope, func(v *local) bool { return v.offset > s.offset }); i >= 0 {
			failAt(l.line, fmt.Sprintf("<goto %s> at line %d jumps into the scope of local '%s'", l.name, s.line, scope[i].name))
		}
		s.target, waiting = l, waiting[:len(waiting)-1]
		p.labels.waiting[l.name] = waiting
	}
}

// checkGotos refuses the first goto that has found no label by the end of its function.
func (p *parser) checkGotos() {
	var first *gotoStmt
	var wanted string
	for name, waiting := range p.labels.waiting {
		if len(waiting) > 0 && (first == nil || waiting[0].offset < first.offset) {
			first, wanted = waiting[0], name
		}
	}
	if first != nil {
		failAt(first.line, fmt.Sprintf("no visible label '%s' for goto", wanted))
	}
}

package compile

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

func (p *parser) statement() stmt {
	opening := p.token
	switch {
	case p.accept("if"):
		return p.conditional(opening)
	case p.accept("while"):
		condition := p.expression()
		return &whileLoop{condition, p.loopBody(opening)}
	case p.accept("do"):
		body := p.block()
		p.expectClosing("end", opening)
		return &doBlock{body}
	case p.accept("for"):
		return p.forLoop(opening)
	case p.accept("repeat"):
		return p.repeatLoop(opening)
	case p.accept("function"):
		return p.functionStatement(opening)
	case p.accept("local"):
		return p.declaration()
	case p.accept("return"):
		var values []expr
		if !p.atBlockEnd() && p.token.kind != ";" {
			values = p.expressions()
		}
		return &returnStmt{values, p.lastLine}
	case p.accept("break"):
		if !p.inLoop { // not p.fail, because further input could not mend it
			failNear(p.token.line, "no loop to break", cmp.Or(p.token.source, kindEOF))
		}
		return &breakStmt{}
	case p.atGoto():
		return p.gotoStatement()
	}
	return p.callOrAssignment()
}

func (p *parser) conditional(opening token) stmt {
	s := &conditional{}
	for more := true; more; more = p.accept("elseif") {
		condition := p.expression()
		p.expect("then")
		s.clauses = append(s.clauses, clause{condition, p.block()})
	}
	if p.accept("else") {
		s.otherwise = p.block()
	}
	p.expectClosing("end", opening)
	return s
}

func (p *parser) loopBody(opening token, variables ...*local) []stmt {
	p.expect("do")
	wasInLoop := p.inLoop
	p.inLoop = true
	body := p.block(variables...)
	p.inLoop = wasInLoop
	p.expectClosing("end", opening)
	return body
}

func (p *parser) repeatLoop(opening token) stmt {
	outer, wasInLoop := len(p.visible), p.inLoop
	p.inLoop = true
	body := p.statements()
	p.expectClosing("until", opening)
	condition := p.expression() // it sees the body's locals
	p.visible, p.inLoop = p.visible[:outer], wasInLoop
	return &repeatLoop{condition, body}
}

func (p *parser) forLoop(opening token) stmt {
	variables := p.localNames()
	if len(variables) == 1 && p.accept("=") {
		s := &numericFor{variable: variables[0], line: opening.line}
		s.bounds[0] = p.expression()
		p.expect(",")
		s.bounds[1] = p.expression()
		s.bounds[2] = &literal{lua.LNumber(1)}
		if p.accept(",") {
			s.bounds[2] = p.expression()
		}
		s.body = p.loopBody(opening, s.variable)
		return s
	}
	if len(variables) == 1 && p.token.kind != "in" {
		p.fail("'=' or 'in' expected")
	}
	p.expect("in")
	values := p.expressions()
	return &genericFor{variables, values, p.loopBody(opening, variables...), opening.line}
}

func (p *parser) localNames() []*local {
	var locals []*local
	for more := true; more; more = p.accept(",") {
		locals = append(locals, p.newLocal(p.name()))
	}
	return locals
}

func (p *parser) functionStatement(opening token) stmt {
	target := p.variable(p.name())
	if p.token.kind == "(" {
		p.assignable(target)
	}
	outer := p.chain
	for p.accept(".") {
		p.lengthen()
		target = &index{target, text(p.name()), p.lastLine}
	}
	p.chain = outer
	isMethod := p.accept(":")
	if isMethod {
		target = &index{target, text(p.name()), p.lastLine}
	}
	return &assignment{[]expr{target}, []expr{p.functionBody(opening, isMethod)}, opening.line}
}

func (p *parser) declaration() stmt {
	outlivesChunk := p.job.Interactive && p.nesting == 1
	if opening := p.token; p.accept("function") {
		name := p.name()
		if outlivesChunk {
			return &assignment{[]expr{&global{name, opening.line}}, []expr{p.functionBody(opening, false)}, opening.line}
		}
		l := p.newLocal(name)
		p.declare(l)
		return &localFunction{l, p.functionBody(opening, false)}
	}
	var locals []*local
	for more := true; more; more = p.accept(",") {
		l := p.newLocal(p.name())
		l.constant = p.isConstant()
		locals = append(locals, l)
	}
	var values []expr
	if p.accept("=") {
		values = p.expressions()
	}
	if !outlivesChunk {
		p.declare(locals...)
		return &declaration{locals, values, p.lastLine}
	}
	s := &assignment{values: values, line: p.lastLine}
	for _, l := range locals {
		s.targets = append(s.targets, &global{l.name, p.lastLine})
	}
	return s
}

// isConstant parses the attribute that may follow the name of a local.
func (p *parser) isConstant() bool {
	if !p.accept("<") {
		return false
	}
	attribute := p.name()
	p.expect(">")
	if attribute == "close" {
		failAt(p.lastLine, "<close> is not supported; close the value yourself")
	}
	if attribute != "const" {
		failAt(p.lastLine, "unknown attribute '"+attribute+"'")
	}
	return true
}

func (p *parser) callOrAssignment() stmt {
	first := p.suffixed()
	if c, ok := first.(*call); ok {
		return c
	}
	targets := []expr{p.assignable(first)}
	for p.accept(",") {
		targets = append(targets, p.assignable(p.suffixed()))
	}
	p.expect("=")
	values := p.expressions()
	return &assignment{targets, values, p.lastLine}
}

func (p *parser) assignable(e expr) expr {
	switch e := e.(type) {
	case *local:
		if e.constant {
			failAt(p.lastLine, "attempt to assign to const variable '"+e.name+"'")
		}
	case *global, *index:
	default:
		p.fail("syntax error")
	}
	return e
}

func (p *parser) functionBody(opening token, isMethod bool) *function {
	f := &function{line: opening.line}
	outer, firstLocal, wasInLoop, outerLabels := p.function, p.firstLocal, p.inLoop, p.labels
	p.function, p.firstLocal, p.inLoop, p.labels = f, len(p.visible), false, labels{}

	if isMethod {
		f.params = append(f.params, p.newLocal("self"))
	}
	start := p.lexer.at - len(p.token.source)
	p.expect("(")
	for more := p.token.kind != ")"; more; more = !f.isVararg && p.accept(",") {
		switch {
		case p.accept("..."):
			f.isVararg, f.arg = true, p.newLocal("arg")
		case p.token.kind == kindName:
			f.params = append(f.params, p.newLocal(p.name()))
		default:
			p.fail("<name> or '...' expected")
		}
	}
	p.expect(")")
	f.body = p.block(f.entryLocals()...)
	f.lastLine, f.source = p.token.line, p.lexer.source[start:p.lexer.at]
	p.expectClosing("end", opening)
	p.checkGotos()

	p.function, p.firstLocal, p.inLoop, p.labels = outer, firstLocal, wasInLoop, outerLabels
	return f
}

// entryLocals lists the variables that the VM fills in before the first instruction.
func (f *function) entryLocals() []*local {
	if f.arg == nil {
		return f.params
	}
	return append(slices.Clip(f.params), f.arg)
}

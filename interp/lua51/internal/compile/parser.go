package compile

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// parser builds the tree by recursive descent, and resolves names as it goes.
type parser struct {
	job      *job
	lexer    lexer
	token    token
	lastLine int // of the token before

	function   *function
	visible    []*local // innermost last, across all enclosing functions
	firstLocal int      // where those of the present function start in visible
	inLoop     bool
	nesting    int
	chain      int // operators and suffixes above this point of the tree
}

func (p *parser) advance() token {
	p.job.step()
	passed := p.token
	p.lastLine = passed.line
	p.token = p.lexer.next()
	return passed
}

func (p *parser) fail(cause string) {
	if p.token.kind == kindEOF {
		failAtEnd(p.token.line, cause)
	}
	failNear(p.token.line, cause, p.token.source)
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string) token {
	if p.token.kind != kind {
		p.fail("'" + kind + "' expected")
	}
	return p.advance()
}

// expectClosing is expect for a token that matches an earlier one, which the error names if it is far away.
func (p *parser) expectClosing(kind string, opening token) {
	if p.token.kind != kind && p.token.line != opening.line {
		p.fail(fmt.Sprintf("'%s' expected (to close '%s' at line %d)", kind, opening.kind, opening.line))
	}
	p.expect(kind)
}

func (p *parser) name() string { return p.expect(kindName).source }

// descend counts one more level of recursion; the caller undoes it.
func (p *parser) descend() {
	if p.nesting++; p.nesting > maxNesting {
		failAt(p.token.line, "chunk has too many syntax levels")
	}
}

func (p *parser) newLocal(name string) *local { return &local{name: name, owner: p.function} }

func (p *parser) declare(locals ...*local) {
	p.visible = append(p.visible, locals...)
	if len(p.visible)-p.firstLocal > maxLocals {
		failAt(p.token.line, overLimit(p.function, maxLocals, "local variables"))
	}
}

func (p *parser) variable(name string) expr {
	for _, l := range slices.Backward(p.visible) {
		if l.name == name {
			l.used = true
			l.captured = l.captured || l.owner != p.function
			return l
		}
	}
	return &global{name, p.lastLine}
}

func (p *parser) chunk() *function {
	p.function = &function{isVararg: true, source: p.lexer.source}
	p.advance()
	p.function.body = p.block()
	p.function.lastLine = p.lastLine
	p.expect(kindEOF)
	return p.function
}

// block parses statements in a new scope that starts with the given variables.
func (p *parser) block(locals ...*local) []stmt {
	outer := len(p.visible)
	p.declare(locals...)
	body := p.statements()
	p.visible = p.visible[:outer]
	return body
}

func (p *parser) atBlockEnd() bool {
	switch p.token.kind {
	case "else", "elseif", "end", "until", kindEOF:
		return true
	}
	return false
}

func (p *parser) statements() []stmt {
	p.descend()
	var body []stmt
	for last := false; !last && !p.atBlockEnd(); {
		last = p.token.kind == "return" || p.token.kind == "break"
		body = append(body, p.statement())
		p.accept(";")
	}
	p.nesting--
	return body
}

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
	}
	p.refuseGoto()
	return p.callOrAssignment()
}

// refuseGoto explains Lua 5.2's goto and labels. In 5.1 goto is an ordinary name.
func (p *parser) refuseGoto() {
	switch ahead := p.lexer; {
	case p.token.source == "goto" && ahead.next().kind == kindName:
		p.fail("Lua 5.1 has no goto statement")
	case p.token.kind == ":" && p.lexer.peek(0) == ':':
		failNear(p.token.line, "Lua 5.1 has no goto labels", "::")
	}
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
	locals := p.localNames()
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
	switch e.(type) {
	case *local, *global, *index:
	default:
		p.fail("syntax error")
	}
	return e
}

func (p *parser) functionBody(opening token, isMethod bool) *function {
	f := &function{line: opening.line}
	outer, firstLocal, wasInLoop := p.function, p.firstLocal, p.inLoop
	p.function, p.firstLocal, p.inLoop = f, len(p.visible), false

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

	p.function, p.firstLocal, p.inLoop = outer, firstLocal, wasInLoop
	return f
}

// entryLocals lists the variables that the VM fills in before the first instruction.
func (f *function) entryLocals() []*local {
	if f.arg == nil {
		return f.params
	}
	return append(slices.Clip(f.params), f.arg)
}

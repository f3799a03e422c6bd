package compile

import lua "github.com/yuin/gopher-lua"

const unaryPrecedence = 11

// precedence is 0 for what is not a binary operator.
func precedence(kind string) int {
	switch kind {
	case "or":
		return 1
	case "and":
		return 2
	case "<", ">", "<=", ">=", "==", "~=":
		return 3
	case "|":
		return 4
	case "~":
		return 5
	case "&":
		return 6
	case "<<", ">>":
		return 7
	case "..":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "//", "%":
		return 10
	case "^":
		return 12
	}
	return 0
}

func (p *parser) expressions() []expr {
	list := []expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() expr { return p.operation(1) }

// lengthen counts a link of a chain such as a+b+c, which the parser loops over but the generator recurses into.
func (p *parser) lengthen() {
	if p.chain++; p.chain > maxChain {
		failAt(p.token.line, tooComplex)
	}
}

// operation parses an expression whose operators have at least the given precedence.
func (p *parser) operation(least int) expr {
	p.descend()
	outer := p.chain
	var e expr
	if op := p.token.kind; op == "not" || op == "-" || op == "#" || op == "~" {
		p.advance()
		operand := p.operation(unaryPrecedence)
		e = &unary{op, operand, p.lastLine}
		if x, ok := numeral(operand); ok && op == "-" {
			e = &literal{-x}
		}
	} else {
		e = p.operand()
	}
	for precedence(p.token.kind) >= least {
		p.lengthen()
		op := p.advance().kind
		if op == "//" {
			p.divisionLine = p.lastLine
		}
		tighter := precedence(op) + 1
		if op == ".." || op == "^" { // these group from the right
			tighter--
		}
		right := p.operation(tighter)
		e = &binary{op, e, right, p.lastLine}
	}
	p.chain = outer
	p.nesting--
	return e
}

func numeral(e expr) (lua.LNumber, bool) {
	if l, ok := e.(*literal); ok {
		x, ok := l.value.(lua.LNumber)
		return x, ok
	}
	return 0, false
}

func (p *parser) operand() expr {
	switch t := p.token; {
	case p.accept(kindNumber):
		return &literal{lua.LNumber(t.number)}
	case p.accept(kindString):
		return text(t.text)
	case p.accept("nil"):
		return &literal{lua.LNil}
	case p.accept("true"), p.accept("false"):
		return &literal{lua.LBool(t.kind == "true")}
	case p.accept("function"):
		return p.functionBody(t, false)
	case t.kind == "{":
		return p.constructor()
	case t.kind == "...":
		if !p.function.isVararg {
			p.fail("cannot use '...' outside a vararg function")
		}
		p.advance()
		p.function.usesVararg = true
		return &vararg{}
	}
	return p.suffixed()
}

func (p *parser) prefix() expr {
	opening := p.token
	if p.accept(kindName) {
		return p.variable(opening.source)
	}
	if !p.accept("(") {
		p.fail("unexpected symbol")
	}
	e := p.expression()
	p.expectClosing(")", opening)
	switch e.(type) {
	case *call, *vararg, *local, *global, *index:
		return &single{e}
	}
	return e
}

func (p *parser) suffixed() expr {
	e := p.prefix()
	for outer := p.chain; ; p.lengthen() {
		switch kind := p.token.kind; {
		case p.accept("."):
			key := text(p.name())
			e = &index{e, key, p.lastLine}
		case p.accept("["):
			key := p.expression()
			p.expect("]")
			e = &index{e, key, p.lastLine}
		case p.accept(":"):
			e = p.call(e, p.name())
		case kind == "(" || kind == "{" || kind == kindString:
			e = p.call(e, "")
		default:
			p.chain = outer
			return e
		}
	}
}

func (p *parser) call(callee expr, method string) expr {
	opening := p.token
	c := &call{callee: callee, method: method, line: opening.line}
	switch opening.kind {
	case kindString:
		c.args = []expr{text(p.advance().text)}
	case "{":
		c.args = []expr{p.constructor()}
	case "(":
		if opening.line != p.lastLine {
			p.fail("ambiguous syntax (function call x new statement)")
		}
		p.advance()
		if p.token.kind != ")" {
			c.args = p.expressions()
		}
		p.expectClosing(")", opening)
	default:
		p.fail("function arguments expected")
	}
	return c
}

func (p *parser) constructor() expr {
	opening := p.advance()
	c := &constructor{}
	for more := true; more && p.token.kind != "}"; more = p.accept(",") || p.accept(";") {
		var key expr
		if ahead := p.lexer; p.token.kind == kindName && ahead.next().kind == "=" {
			key = text(p.name())
			p.advance()
		} else if p.accept("[") {
			key = p.expression()
			p.expect("]")
			p.expect("=")
		}
		value := p.expression()
		c.fields = append(c.fields, field{key, value, p.lastLine})
	}
	p.expectClosing("}", opening)
	return c
}

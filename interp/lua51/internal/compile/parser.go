package compile

import (
	"cmp"
	"fmt"
	"slices"
)

// parser builds the tree by recursive descent, and resolves names as it goes.
type parser struct {
	job          *job
	lexer        lexer
	token        token
	lastLine     int // of the token before
	divisionLine int // of the latest //

	function   *function
	visible    []*local // innermost last, across all enclosing functions
	firstLocal int      // where those of the present function start in visible
	inLoop     bool
	labels     labels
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
	if hint := p.hint(cause); hint != "" {
		failAt(p.token.line, cause+quoteNear(cmp.Or(p.token.source, kindEOF))+"; "+hint)
	}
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

func (p *parser) newLocal(name string) *local {
	return &local{name: name, owner: p.function, offset: p.lexer.at}
}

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
	p.checkGotos()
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
	var own []*label
	start, variables := p.lexer.at, len(p.visible)
	for {
		for _, l := range p.voidStatements(start, variables) {
			body, own = append(body, l), append(own, l)
		}
		if p.atBlockEnd() {
			break
		}
		isLast := p.token.kind == "return"
		body = append(body, p.statement())
		if isLast {
			p.accept(";")
			break
		}
	}
	for _, l := range own {
		delete(p.labels.visible, l.name)
	}
	p.nesting--
	return body
}

package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// The names of the hidden variables that drive loops.
const (
	forIndex     = "(for index)"
	forLimit     = "(for limit)"
	forStep      = "(for step)"
	forGenerator = "(for generator)"
	forState     = "(for state)"
	forControl   = "(for control)"
)

type loop struct {
	outer  *loop
	first  int // the first register that belongs to one turn of the loop
	breaks jumps
}

func (g *generator) statements(body []stmt) {
	for _, s := range body {
		s.generate(g)
		g.free = len(g.active)
	}
}

// block emits a scope that starts with the given variables, which the machine has set.
func (g *generator) block(body []stmt, variables ...*local) {
	first := g.reserve(len(variables))
	g.activate(variables...)
	g.statements(body)
	g.closeUpvalues(first)
	g.deactivate(first)
}

func (g *generator) enterLoop() { g.loop = &loop{outer: g.loop, first: len(g.active)} }

func (g *generator) leaveLoop() {
	g.land(g.loop.breaks)
	g.loop = g.loop.outer
}

func (s *doBlock) generate(g *generator) { g.block(s.body) }

func (c *call) generate(g *generator) { g.call(c, lua.OP_CALL, 0) }

func (s *declaration) generate(g *generator) {
	g.line = s.line
	g.pushExactly(s.values, len(s.locals))
	g.activate(s.locals...)
}

func (s *localFunction) generate(g *generator) {
	g.reserve(1)
	g.activate(s.name)
	g.into(s.body, s.name.register)
}

// place is the target of an assignment, with its table and key evaluated.
type place struct {
	target     expr
	table, key int
}

// generate evaluates the targets' tables and keys, then the values, and stores from right to left.
func (s *assignment) generate(g *generator) {
	g.line = s.line
	if len(s.targets) == 1 && len(s.values) == 1 {
		s.generateSingle(g)
		return
	}
	places := make([]place, len(s.targets))
	for i, target := range s.targets {
		places[i] = s.place(g, target)
	}
	first := g.pushExactly(s.values, len(places))
	g.line = s.line
	for i, p := range slices.Backward(places) {
		g.store(p, first+i)
	}
}

func (s *assignment) generateSingle(g *generator) {
	target, value := s.targets[0], s.values[0]
	if register, ok := g.registerOf(target); ok {
		g.into(value, register)
		return
	}
	p := s.place(g, target)
	evaluate := g.inRegister
	if _, ok := target.(*index); ok {
		evaluate = g.operand
	}
	from := evaluate(value)
	g.line = s.line
	g.store(p, from)
}

func (s *assignment) place(g *generator, target expr) place {
	i, ok := target.(*index)
	if !ok {
		return place{target: target}
	}
	// In t[i], i = 1, 2 the old i is meant, so a local that is also a target is copied first.
	steady := func(e expr, evaluate func(expr) int) int {
		if slices.Contains(s.targets, bare(e)) {
			return g.push(e)
		}
		return evaluate(e)
	}
	table := steady(i.object, g.inRegister)
	return place{target, table, steady(i.key, g.operand)}
}

func (g *generator) store(p place, from int) {
	switch target := p.target.(type) {
	case *global:
		g.emit(lua.OP_SETGLOBAL, from, g.constant(lua.LString(target.name)), 0)
	case *index:
		g.setField(p.table, target.key, p.key, from)
	case *local:
		if target.owner == g.function {
			g.move(target.register, from)
		} else {
			g.emit(lua.OP_SETUPVAL, from, g.upvalue(target), 0)
		}
	}
}

func (g *generator) setField(table int, key expr, keyOperand, from int) {
	op := lua.OP_SETTABLE
	if _, ok := textOf(key); ok {
		op = lua.OP_SETTABLEKS
	}
	g.emit(op, table, keyOperand, from)
}

func (s *conditional) generate(g *generator) {
	var done jumps
	for i, c := range s.clauses {
		skip := g.branch(c.condition, false)
		g.block(c.body)
		if i < len(s.clauses)-1 || len(s.otherwise) > 0 {
			done = append(done, g.jump(lua.OP_JMP, 0)...)
		}
		g.land(skip)
	}
	g.block(s.otherwise)
	g.land(done)
}

func (s *whileLoop) generate(g *generator) {
	g.enterLoop()
	start := g.here()
	g.loop.breaks = g.branch(s.condition, false)
	g.block(s.body)
	g.aim(g.jump(lua.OP_JMP, 0), start)
	g.leaveLoop()
}

func (s *repeatLoop) generate(g *generator) {
	g.enterLoop()
	start, first := g.here(), len(g.active)
	g.statements(s.body)
	again := g.branch(s.condition, false)
	if g.anyCaptured(first) { // both ways out must close the body's variables
		(&breakStmt{}).generate(g)
		g.land(again)
		g.closeUpvalues(first)
		again = g.jump(lua.OP_JMP, 0)
	}
	g.aim(again, start)
	g.deactivate(first)
	g.leaveLoop()
}

func (s *numericFor) generate(g *generator) {
	first := g.free
	for _, bound := range s.bounds {
		g.push(bound)
	}
	g.activate(&local{name: forIndex}, &local{name: forLimit}, &local{name: forStep})
	g.line = s.line
	for i, bound := range s.bounds {
		if !surelyNumber(bound) { // the machine's loops refuse "10", but its arithmetic converts it
			g.emit(lua.OP_MUL, first+i, first+i, g.operand(&literal{lua.LNumber(1)}))
			g.free = len(g.active)
		}
	}
	g.enterLoop()
	toTest := g.jump(lua.OP_FORPREP, first)
	start := g.here()
	g.block(s.body, s.variable)
	g.land(toTest)
	g.line = s.line
	g.aim(g.jump(lua.OP_FORLOOP, first), start)
	g.leaveLoop()
	g.deactivate(first)
}

// surelyNumber reports whether e gives a number, unless a metamethod says otherwise.
func surelyNumber(e expr) bool {
	switch e := e.(type) {
	case *unary:
		return e.op != "not"
	case *binary:
		return precedence(e.op) >= precedence("+")
	}
	_, ok := numeral(e)
	return ok
}

func (s *genericFor) generate(g *generator) {
	first := g.pushExactly(s.values, 3)
	g.activate(&local{name: forGenerator}, &local{name: forState}, &local{name: forControl})
	g.free = g.reserve(3) // the machine calls the generator from copies of those three
	g.enterLoop()
	toTest := g.jump(lua.OP_JMP, 0)
	start := g.here()
	g.block(s.body, s.variables...)
	g.land(toTest)
	g.line = s.line
	g.emit(lua.OP_TFORLOOP, first, 0, len(s.variables))
	g.aim(g.jump(lua.OP_JMP, 0), start)
	g.leaveLoop()
	g.deactivate(first)
}

func (*breakStmt) generate(g *generator) {
	g.closeUpvalues(g.loop.first)
	g.loop.breaks = append(g.loop.breaks, g.jump(lua.OP_JMP, 0)...)
}

func (s *gotoStmt) generate(g *generator) {
	first := 0
	if s.target.innermost != nil {
		first = s.target.innermost.register + 1
	}
	g.line = s.line
	g.closeUpvalues(first)
	if jump := g.jump(lua.OP_JMP, 0); s.target.pc >= 0 {
		g.aim(jump, s.target.pc)
	} else {
		s.target.arrivals = append(s.target.arrivals, jump...)
	}
}

func (l *label) generate(g *generator) {
	l.pc = g.here()
	g.land(l.arrivals)
}

func (s *returnStmt) generate(g *generator) {
	g.line = s.line
	first := g.free
	if len(s.values) == 1 {
		if c, ok := s.values[0].(*call); ok {
			g.call(c, lua.OP_TAILCALL, lua.MultRet)
			return
		}
		if register, ok := g.registerOf(s.values[0]); ok {
			g.emit(lua.OP_RETURN, register, 2, 0)
			return
		}
	}
	count := g.pushAll(s.values)
	g.emit(lua.OP_RETURN, first, count+1, 0)
}

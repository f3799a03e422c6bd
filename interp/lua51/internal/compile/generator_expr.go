package compile

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/yield"
)

// listBatch is how many items of a constructor one instruction stores.
const listBatch = 50

// bare strips the parentheses from e.
func bare(e expr) expr {
	if s, ok := e.(*single); ok {
		return s.inner
	}
	return e
}

func textOf(e expr) (string, bool) {
	if l, ok := e.(*literal); ok {
		s, ok := l.value.(lua.LString)
		return string(s), ok
	}
	return "", false
}

// registerOf finds e when it is a local of this function.
func (g *generator) registerOf(e expr) (int, bool) {
	if l, ok := bare(e).(*local); ok && l.owner == g.function {
		return l.register, true
	}
	return 0, false
}

// push evaluates e into a new register.
func (g *generator) push(e expr) int {
	g.into(e, g.free)
	return g.reserve(1)
}

// inRegister is push, except that a local stays where it is.
func (g *generator) inRegister(e expr) int {
	if register, ok := g.registerOf(e); ok {
		return register
	}
	return g.push(e)
}

// operand is inRegister for a field of an instruction that can also name a constant.
func (g *generator) operand(e expr) int {
	if l, ok := e.(*literal); ok {
		if n := g.constant(l.value); n < ConstantBit {
			return n | ConstantBit
		}
	}
	return g.inRegister(e)
}

// pushAll pushes a list of values. It gives their number, or lua.MultRet if the last one spreads.
func (g *generator) pushAll(values []expr) int {
	for i, e := range values {
		if i == len(values)-1 && spreads(e) {
			g.spread(e, lua.MultRet)
			return lua.MultRet
		}
		g.push(e)
	}
	return len(values)
}

// pushExactly pushes a list of values, cut or padded with nil to count, and gives the first register.
func (g *generator) pushExactly(values []expr, count int) int {
	first := g.free
	for i, e := range values {
		if i == len(values)-1 && spreads(e) && i < count {
			g.spread(e, count-i)
			g.reserve(count - i)
		} else {
			g.push(e)
		}
	}
	if missing := first + count - g.free; missing > 0 {
		g.emit(lua.OP_LOADNIL, g.reserve(missing), first+count-1, 0)
	}
	g.free = first + count
	return first
}

// spread leaves count values of a call or of ... from the first free register up, without reserving them.
func (g *generator) spread(e expr, count int) {
	if c, ok := e.(*call); ok {
		g.call(c, lua.OP_CALL, count)
	} else {
		g.emit(lua.OP_VARARG, g.free, count+1, 0)
	}
}

func (g *generator) call(c *call, op, results int) {
	yield.Stack()
	base := g.free
	name := c.method
	if c.method == "" {
		name = calleeName(c.callee)
		g.push(c.callee)
	} else {
		receiver := g.inRegister(c.callee)
		key := g.operand(text(c.method))
		g.line = c.line
		g.emit(lua.OP_SELF, base, receiver, key)
		g.free = base
		g.reserve(2)
	}
	size := 0 // up to the top of the stack
	if g.pushAll(c.args) != lua.MultRet {
		size = g.free - base
	}
	g.line = c.line
	if name != "" {
		g.proto.DbgCalls = append(g.proto.DbgCalls, lua.DbgCall{Name: name, Pc: g.here()})
	}
	g.emit(op, base, size, results+1)
	g.free = base
}

// calleeName is what gopher-lua's own argument checks call the function.
func calleeName(callee expr) string {
	switch e := callee.(type) {
	case *global:
		return e.name
	case *local:
		return e.name
	case *index:
		name, _ := textOf(e.key)
		return name
	}
	return ""
}

// callRuntime evaluates one of the functions in Runtime.
func (g *generator) callRuntime(fn *lua.LFunction, to, line int, args ...expr) {
	if last := len(args) - 1; spreads(args[last]) {
		args[last] = &single{args[last]}
	}
	g.into(&call{callee: &literal{fn}, args: args, line: line}, to)
}

// into evaluates e into a register, which is the first free one or a local's.
// A local is written only by the last step, since the steps before may read it.
func (g *generator) into(e expr, to int) {
	yield.Stack()
	free := g.free
	switch e := bare(e).(type) {
	case *literal:
		g.load(e.value, to)
	case *local:
		if e.owner == g.function {
			g.move(to, e.register)
		} else {
			g.emit(lua.OP_GETUPVAL, to, g.upvalue(e), 0)
		}
	case *global:
		g.line = e.line
		g.emit(lua.OP_GETGLOBAL, to, g.constant(lua.LString(e.name)), 0)
	case *index:
		op := lua.OP_GETTABLE
		if _, ok := textOf(e.key); ok {
			op = lua.OP_GETTABLEKS
		}
		object := g.inRegister(e.object)
		key := g.operand(e.key)
		g.line = e.line
		g.emit(op, to, object, key)
	case *call, *vararg:
		g.spread(e, 1)
		g.move(to, free)
	case *constructor:
		g.construct(e)
		g.move(to, free)
	case *function:
		g.closure(e, to)
	case *unary:
		g.unary(e, to)
	case *binary:
		g.binary(e, to)
	}
	g.free = free
}

func (g *generator) load(value lua.LValue, to int) {
	if value == lua.LNil {
		g.emit(lua.OP_LOADNIL, to, to, 0)
	} else {
		g.emit(lua.OP_LOADK, to, g.constant(value), 0)
	}
}

func (g *generator) closure(f *function, to int) {
	inner := generate(f, g.job)
	g.line = f.lastLine
	if len(g.proto.FunctionPrototypes) > maxBx {
		failAt(g.line, overLimit(g.function, maxBx, "functions"))
	}
	g.emit(lua.OP_CLOSURE, to, len(g.proto.FunctionPrototypes), 0)
	g.proto.FunctionPrototypes = append(g.proto.FunctionPrototypes, inner.proto)
	for _, l := range inner.upvalues { // not run, but read by the instruction above
		if l.owner == g.function {
			g.emit(lua.OP_MOVE, 0, l.register, 0)
		} else {
			g.emit(lua.OP_GETUPVAL, 0, g.upvalue(l), 0)
		}
	}
}

// construct leaves a new table in the first free register.
func (g *generator) construct(c *constructor) {
	fields := c.fields
	var tail expr
	if last := len(fields) - 1; last >= 0 && fields[last].key == nil && spreads(fields[last].value) {
		fields, tail = fields[:last], fields[last].value
		g.push(&literal{g.job.Runtime.Spread})
	}
	items, named := 0, flag(len(c.fields) == 0) // with no hint, the first name stored takes room for 32
	for _, f := range fields {
		items += flag(f.key == nil)
		named += flag(f.key != nil)
	}
	table := g.reserve(1)
	g.emit(lua.OP_NEWTABLE, table, min(items, maxBC), min(named, maxBC))

	seen := 0
	for _, f := range fields {
		if f.key == nil {
			g.push(f.value)
			if seen++; seen%listBatch == 0 {
				g.storeBatch(table, seen)
			}
			continue
		}
		free := g.free
		key := g.operand(f.key)
		value := g.operand(f.value)
		g.line = f.line
		g.setField(table, f.key, key, value)
		g.free = free
	}
	if seen%listBatch != 0 {
		g.storeBatch(table, seen)
	}
	if tail != nil {
		g.pushAll([]expr{&literal{lua.LNumber(items)}, tail})
		g.emit(lua.OP_CALL, table-1, 0, 2)
	}
}

// storeBatch stores the items that wait above the table, of which the last has the given index.
func (g *generator) storeBatch(table, last int) {
	count, batch := g.free-table-1, (last+listBatch-1)/listBatch
	if batch <= maxBC {
		g.emit(lua.OP_SETLIST, table, count, batch)
	} else {
		g.emit(lua.OP_SETLIST, table, count, 0)
		g.emit(0, 0, batch, 0) // a bare number, which the instruction above reads
	}
	g.free = table + 1
}

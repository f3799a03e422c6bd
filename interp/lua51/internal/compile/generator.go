package compile

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// generator emits the code of one function.
//
// Registers are a stack: first the active locals, then temporaries, and free is the first unused
// one. The machine wipes everything above the results of a call or of ..., so those always land
// on top of this stack and are moved from there.
type generator struct {
	job      *job
	function *function
	proto    *lua.FunctionProto
	line     int // given to the instructions that follow

	constants map[constantKey]int
	upvalues  []*local
	active    []*local // by register
	free      int
	loop      *loop

	movesStart, movesEnd int // the latest run of moves
}

// constantKey tells numbers apart by their bits, so that 0 and -0 stay distinct.
type constantKey struct {
	value lua.LValue
	bits  uint64
}

// jumps lists jump instructions that wait for the same destination.
type jumps []int

func generate(f *function, j *job) *generator {
	g := &generator{
		job: j, function: f, line: max(f.line, 1), movesEnd: -1,
		constants: map[constantKey]int{},
		proto:     &lua.FunctionProto{SourceName: j.Name, LineDefined: f.line, NumParameters: uint8(len(f.params))},
	}
	if f.line > 0 {
		g.proto.LastLineDefined = f.lastLine
	}
	if f.isVararg {
		g.proto.IsVarArg = lua.VarArgIsVarArg
	}
	if f.arg != nil && f.arg.used && !f.usesVararg {
		g.proto.IsVarArg |= lua.VarArgHasArg | lua.VarArgNeedsArg
	}
	g.reserve(len(f.entryLocals()))
	g.activate(f.entryLocals()...)
	g.statements(f.body)
	g.line = max(f.lastLine, 1)
	g.emit(lua.OP_RETURN, 0, 1, 0)
	g.deactivate(0)

	g.proto.NumUpvalues = uint8(len(g.upvalues))
	for _, l := range g.upvalues {
		g.proto.DbgUpvalues = append(g.proto.DbgUpvalues, l.name)
	}
	peek.Finish(g.proto, f.source)
	return g
}

func (g *generator) here() int { return len(g.proto.Code) }

func (g *generator) emit(op, a, b, c int) {
	g.job.step()
	g.proto.Code = append(g.proto.Code, encode(op, a, b, c))
	g.proto.DbgSourcePositions = append(g.proto.DbgSourcePositions, g.line)
}

// move copies a register. The first of a run of moves does them all in one step of the machine.
func (g *generator) move(to, from int) {
	if to == from {
		return
	}
	if g.movesEnd == g.here() && g.here()-g.movesStart <= maxBC {
		first := Instruction(g.proto.Code[g.movesStart])
		g.proto.Code[g.movesStart] = encode(lua.OP_MOVEN, first.A(), first.B(), g.here()-g.movesStart)
	} else {
		g.movesStart = g.here()
	}
	g.emit(lua.OP_MOVE, to, from, 0)
	g.movesEnd = g.here()
}

// jump emits an instruction whose destination is filled in later.
func (g *generator) jump(op, a int) jumps {
	g.emit(op, a, 0, 0)
	return jumps{g.here() - 1}
}

func (g *generator) aim(list jumps, destination int) {
	for _, pc := range list {
		distance := destination - pc - 1
		if distance > jumpBias || distance < -jumpBias {
			failAt(g.line, "control structure too long")
		}
		g.proto.Code[pc] |= uint32(distance + jumpBias)
	}
}

func (g *generator) land(list jumps) { g.aim(list, g.here()) }

// reserve takes the next n registers and gives the first.
func (g *generator) reserve(n int) int {
	first := g.free
	if g.free += n; g.free > maxRegisters {
		failAt(g.line, tooComplex)
	}
	// One to spare, because the machine drops the last register of a function entered by a tail call.
	g.proto.NumUsedRegisters = max(g.proto.NumUsedRegisters, uint8(g.free+1))
	return first
}

func (g *generator) constant(value lua.LValue) int {
	key := constantKey{value: value}
	if x, ok := value.(lua.LNumber); ok {
		key = constantKey{bits: math.Float64bits(float64(x))}
	}
	n, ok := g.constants[key]
	if !ok {
		if n = len(g.proto.Constants); n == maxBx {
			failAt(g.line, overLimit(g.function, maxBx, "constants"))
		}
		g.constants[key] = n
		g.proto.Constants = append(g.proto.Constants, value)
	}
	return n
}

func (g *generator) upvalue(l *local) int {
	if n := slices.Index(g.upvalues, l); n >= 0 {
		return n
	}
	if len(g.upvalues) == maxUpvalues {
		failAt(g.line, overLimit(g.function, maxUpvalues, "upvalues"))
	}
	g.upvalues = append(g.upvalues, l)
	return len(g.upvalues) - 1
}

// activate names the registers that follow the active locals, which already hold their values.
func (g *generator) activate(locals ...*local) {
	for _, l := range locals {
		l.register = len(g.active)
		l.debug = &lua.DbgLocalInfo{Name: l.name, StartPc: g.here()}
		g.active = append(g.active, l)
		g.proto.DbgLocals = append(g.proto.DbgLocals, l.debug)
	}
}

// deactivate ends the locals from the given register up.
func (g *generator) deactivate(first int) {
	for _, l := range g.active[first:] {
		l.debug.EndPc = g.here()
	}
	g.active, g.free = g.active[:first], first
}

func (g *generator) anyCaptured(first int) bool {
	return slices.ContainsFunc(g.active[first:], func(l *local) bool { return l.captured })
}

// closeUpvalues gives closures their own copies of the locals from the given register up.
func (g *generator) closeUpvalues(first int) {
	if g.anyCaptured(first) {
		g.emit(lua.OP_CLOSE, first, 0, 0)
	}
}

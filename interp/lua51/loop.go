package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// The main loop has two paths. The fast one, in loop_fast.go, runs the cases that can neither fail
// nor need a Go function's frame, for as long as they follow one another. The general one runs a single instruction
// of any kind, mostly with gopher-lua's handler. Both count as gopher-lua's own loop does, which
// the tests keep as an oracle: what a bot can do with its budget must never change.
//
// gopher-lua moves the top of the value stack with every store. The fast path leaves it stale,
// except after a call or ... that gives all its values, so the general path first puts it right.

func mainLoop(L *lua.LState, base *peek.Frame) { threadOf(L).run(base) }

// run carries on with the innermost call until base has returned, or the thread yields.
func (t *thread) run(base *peek.Frame) {
	yield.Stack()
	if frame := t.Frame(); frame.Fn.IsG {
		t.finishGo(frame, frame.Fn.GFunction(t.LState))
		return
	}
	for !t.runFast(base) {
		frame := t.Frame()
		i := compile.Instruction(frame.Fn.Proto.Code[frame.Pc])
		frame.Pc++
		if !i.TakesAll() {
			t.Registry.Top = frameTop(frame)
		}
		if t.untilTick <= 0 && t.shared.budget.left > overshoot { // only the tick stood in the way
			t.tick()
			frame.Pc--
			continue
		}
		if t.count() {
			t.tick()
		}
		if t.runGeneral(frame, i, base) {
			return
		}
	}
}

// overshoot is how far the fast path may run past its allowance: it takes a test and its jump together.
const overshoot = 1

// allowance is how many instructions the fast path may run.
func (t *thread) allowance() int64 { return min(t.shared.budget.left-overshoot, t.untilTick) }

// decline puts back the instruction that runFast has just fetched. Inline, it would slow down every other.
//
//go:noinline
func (t *thread) decline(frame *peek.Frame, pc int, used int64) {
	frame.Pc = pc - 1
	t.spend(used - 1)
}

func frameTop(frame *peek.Frame) int { return frame.LocalBase + int(frame.Fn.Proto.NumUsedRegisters) }

// runGeneral runs one instruction, and reports whether the main loop must return.
// gopher-lua's handlers know nothing of sparse tables, so they never see a key that could be a number.
func (t *thread) runGeneral(frame *peek.Frame, i compile.Instruction, base *peek.Frame) bool {
	a := frame.LocalBase + i.A()
	registers, proto := t.Registry.Array[frame.LocalBase:], frame.Fn.Proto
	switch i.Op() {
	case lua.OP_CALL:
		if callee := t.enterGo(frame, i); callee != nil {
			return t.finishGo(callee, callee.Fn.GFunction(t.LState))
		}
	case lua.OP_TAILCALL:
		if frame.Parent == nil { // the end of a thread takes more
			break
		}
		if callee := t.enterGo(frame, i); callee != nil {
			return t.tailCallGo(frame, callee) || frame == base || t.Frame().Fn.IsG
		}
	case lua.OP_GETTABLE:
		value := t.index(registers[i.B()], operand(registers, proto, i.C()))
		t.Registry.Array[a] = value
		return false
	case lua.OP_SETTABLE:
		t.assign(registers[i.A()], operand(registers, proto, i.B()), operand(registers, proto, i.C()))
		return false
	case lua.OP_SETLIST:
		storeBatch(frame, i, registers[i.A():])
		return false
	case compile.OpFloorDivide:
		value := t.floorDivide(frame)
		t.Registry.Array[a] = value
		return false
	}
	if i.Op() >= compile.OpAnd {
		value := t.bitwiseOnAny(frame, i)
		t.Registry.Array[a] = value
		return false
	}
	return t.Execute(uint32(i), base)
}

// storeBatch stores the items of a constructor, which follow its table in the registers.
func storeBatch(frame *peek.Frame, i compile.Instruction, registers []lua.LValue) {
	batch := i.C()
	if batch == 0 {
		batch = int(frame.Fn.Proto.Code[frame.Pc])
		frame.Pc++
	}
	table, stored := registers[0].(*lua.LTable), (batch-1)*lua.FieldsPerFlush
	for n := 1; n <= i.B(); n++ {
		tables.SetItem(table, stored+n, registers[n])
	}
}

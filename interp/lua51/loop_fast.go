package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// overshoot is how far the fast path may run past its allowance: it takes a test and its jump together.
const overshoot = 1

// runFast runs instructions until a tick is due or the next needs the general path.
// It reports whether base has returned. A case that breaks out of the switch has changed nothing.
//
// It is one function so that its variables stay in the processor's registers.
func (t *thread) runFast(base *peek.Frame) bool {
	allowed := min(t.shared.budget.left-overshoot, t.untilTick)
	fuel := allowed
calls:
	for {
		frame := t.Frame()
		code, constants, pc := frame.Fn.Proto.Code, frame.Fn.Proto.Constants, frame.Pc
		r := t.Registry.Array[frame.LocalBase:]
		for fuel > 0 {
			i := compile.Instruction(code[pc])
			a := i.A()
			pc++
			fuel--
			var jumps bool // whether a test takes the jump that follows it
			switch i.Op() {
			case lua.OP_MOVE:
				r[a] = r[i.B()]
				continue
			case lua.OP_MOVEN:
				r[a] = r[i.B()]
				for end := pc + i.C(); pc < end; pc++ {
					move := compile.Instruction(code[pc])
					r[move.A()] = r[move.B()]
				}
				continue
			case lua.OP_LOADK:
				r[a] = constants[i.Bx()]
				continue
			case lua.OP_LOADBOOL:
				r[a] = lua.LBool(i.B() != 0)
				pc += i.C()
				continue
			case lua.OP_LOADNIL:
				for ; a <= i.B(); a++ {
					r[a] = lua.LNil
				}
				continue
			case lua.OP_GETUPVAL:
				r[a] = frame.Fn.Upvalues[i.B()].Value()
				continue
			case lua.OP_SETUPVAL:
				peek.SetUpvalue(frame.Fn.Upvalues[i.B()], r[a])
				continue

			case lua.OP_GETGLOBAL:
				if value := t.field(frame.Fn.Env, constants[i.Bx()]); value != nil {
					r[a] = value
					continue
				}
			case lua.OP_GETTABLE:
				object, key := r[i.B()], operand(r, constants, i.C())
				if place := arrayPlace(object, key); place != nil && !isNil(*place) {
					r[a] = *place
					continue
				}
				if value, _ := t.find(object, key); value != nil {
					r[a] = value
					continue
				}
			case lua.OP_GETTABLEKS:
				if value := t.field(r[i.B()], operand(r, constants, i.C())); value != nil {
					r[a] = value
					continue
				}
			case lua.OP_SELF:
				object := r[i.B()]
				if value := t.field(object, operand(r, constants, i.C())); value != nil {
					r[a], r[a+1] = value, object
					continue
				}
			case lua.OP_SETGLOBAL:
				if t.store(frame.Fn.Env, constants[i.Bx()], r[a]) {
					continue
				}
			case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
				key, value := operand(r, constants, i.B()), operand(r, constants, i.C())
				if place := arrayPlace(r[a], key); place != nil && !isNil(*place) {
					*place = value
					continue
				}
				if t.store(r[a], key, value) {
					continue
				}
			case lua.OP_NEWTABLE:
				r[a] = t.CreateTable(i.B(), i.C())
				continue

			case lua.OP_ADD:
				if x, y, ok := numbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
					r[a] = t.Box(x + y)
					continue
				}
			case lua.OP_SUB:
				if x, y, ok := numbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
					r[a] = t.Box(x - y)
					continue
				}
			case lua.OP_MUL:
				if x, y, ok := numbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
					r[a] = t.Box(x * y)
					continue
				}
			case lua.OP_DIV:
				if x, y, ok := numbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
					r[a] = t.Box(x / y)
					continue
				}
			case lua.OP_POW:
				if x, y, ok := numbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
					r[a] = t.Box(math.Pow(x, y))
					continue
				}
			case lua.OP_UNM:
				if x, ok := r[i.B()].(lua.LNumber); ok && x != 0 { // Box would lose the sign of -0
					r[a] = t.Box(float64(-x))
					continue
				}
			case lua.OP_NOT:
				r[a] = lua.LBool(!isTrue(r[i.B()]))
				continue

			case lua.OP_JMP:
				pc += i.Jump()
				continue
			case lua.OP_EQ:
				left, right := operand(r, constants, i.B()), operand(r, constants, i.C())
				if x, y, ok := numbers(left, right); ok {
					jumps = (x == y) == (a != 0)
					goto tested
				}
				if same := left == right; same || !hasMetatable(left) || !hasMetatable(right) {
					jumps = same == (a != 0)
					goto tested
				}
			case lua.OP_LT:
				if x, y, ok := numbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
					jumps = (x < y) == (a != 0)
					goto tested
				}
			case lua.OP_LE:
				if x, y, ok := numbers(operand(r, constants, i.B()), operand(r, constants, i.C())); ok {
					jumps = (x <= y) == (a != 0)
					goto tested
				}
			case lua.OP_TEST:
				jumps = isTrue(r[a]) == (i.C() != 0)
				goto tested
			case lua.OP_TESTSET:
				jumps = isTrue(r[i.B()]) == (i.C() != 0)
				if jumps {
					r[a] = r[i.B()]
				}
				goto tested

			case lua.OP_FORPREP:
				if first, step, ok := numbers(r[a], r[a+2]); ok {
					r[a] = t.Box(first - step)
					pc += i.Jump()
					continue
				}
			case lua.OP_FORLOOP:
				x, step, ok := numbers(r[a], r[a+2])
				if limit, isNumber := r[a+1].(lua.LNumber); ok && isNumber {
					x += step
					if step > 0 && x <= float64(limit) || step <= 0 && x >= float64(limit) {
						value := t.Box(x)
						r[a], r[a+3] = value, value
						pc += i.Jump()
					}
					continue
				}
			case lua.OP_TFORLOOP:
				if t.iterate(r[a : a+3+i.C()]) {
					if !isNil(r[a+3]) {
						pc += compile.Instruction(code[pc]).Jump()
					}
					pc++
					continue
				}

			case lua.OP_CALL:
				fn, _ := r[a].(*lua.LFunction)
				if fn == nil {
					break
				}
				if !fn.IsG {
					at := frame.LocalBase + a
					frame.Pc = pc
					if t.enter(fn, at, t.counted(i.B(), at+1), i.C()-1, frameTop(frame)) != nil {
						continue calls
					}
				} else if fn == runtimeFunctions.Modulo {
					if x, y, ok := numbers(r[a+1], r[a+2]); ok {
						r[a] = t.Box(floorMod(x, y))
						continue
					}
				} else if fn == runtimeFunctions.Length {
					if table, ok := r[a+1].(*lua.LTable); ok {
						r[a] = t.boxInt(tables.Length(table))
						continue
					}
				}
			case lua.OP_TAILCALL:
				at := frame.LocalBase + a
				if fn, ok := r[a].(*lua.LFunction); ok && !fn.IsG && t.replace(frame, fn, at, t.counted(i.B(), at+1)) {
					continue calls
				}
			case lua.OP_RETURN:
				if frame.Parent == nil || frame.ReturnBase+frame.NRet > len(t.Registry.Array) {
					break
				}
				first := frame.LocalBase + a
				count := t.counted(i.B(), first)
				t.closeFrame(frame)
				t.leave(frame, first, count, max(frameTop(frame), first+count))
				if frame != base && !frame.Parent.Fn.IsG {
					continue calls
				}
				t.spend(allowed - fuel)
				return true
			}
			pc--
			fuel++
			break

		tested:
			if jumps {
				pc += compile.Instruction(code[pc]).Jump()
				fuel--
			}
			pc++
		}
		frame.Pc = pc
		t.spend(allowed - fuel)
		return false
	}
}

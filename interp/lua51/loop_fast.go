package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// runFast runs instructions until a tick is due or the next needs the general path.
// It reports whether base has returned. A case that breaks out of the switch has changed nothing.
//
// It is one function so that its variables stay in the processor's registers.
func (t *thread) runFast(base *peek.Frame) bool {
	allowed := t.allowance()
	fuel := allowed
	frame := t.Frame()
calls:
	for {
		proto, pc := frame.Fn.Proto, frame.Pc
		code, r := proto.Code, t.Registry.Array[frame.LocalBase:]
		for fuel > 0 {
			i := compile.Instruction(code[pc])
			pc++
			fuel--
			var jumps bool // whether a test takes the jump that follows it
			switch i.Op() {
			case lua.OP_MOVE:
				r[i.A()] = r[i.B()]
				continue
			case lua.OP_MOVEN:
				r[i.A()] = r[i.B()]
				for end := pc + i.C(); pc < end; pc++ {
					move := compile.Instruction(code[pc])
					r[move.A()] = r[move.B()]
				}
				continue
			case lua.OP_LOADK:
				r[i.A()] = proto.Constants[i.Bx()]
				continue
			case lua.OP_LOADBOOL:
				r[i.A()] = lua.LBool(i.B() != 0)
				pc += i.C()
				continue
			case lua.OP_LOADNIL:
				for n := i.A(); n <= i.B(); n++ {
					r[n] = lua.LNil
				}
				continue
			case lua.OP_GETUPVAL:
				r[i.A()] = frame.Fn.Upvalues[i.B()].Value()
				continue
			case lua.OP_SETUPVAL:
				peek.SetUpvalue(frame.Fn.Upvalues[i.B()], r[i.A()])
				continue

			case lua.OP_GETGLOBAL:
				if value := t.field(frame.Fn.Env, proto.Constants[i.Bx()]); value != nil {
					r[i.A()] = value
					continue
				}
			case lua.OP_GETTABLE:
				object, key := r[i.B()], operand(r, proto, i.C())
				if place := arrayPlace(object, key); place != nil && !isNil(*place) {
					r[i.A()] = *place
					continue
				}
				if value, _ := t.find(object, key); value != nil {
					r[i.A()] = value
					continue
				}
			case lua.OP_GETTABLEKS:
				if value := t.field(r[i.B()], operand(r, proto, i.C())); value != nil {
					r[i.A()] = value
					continue
				}
			case lua.OP_SELF:
				object := r[i.B()]
				if value := t.field(object, operand(r, proto, i.C())); value != nil {
					r[i.A()], r[i.A()+1] = value, object
					continue
				}
			case lua.OP_SETGLOBAL:
				if t.store(frame.Fn.Env, proto.Constants[i.Bx()], r[i.A()]) {
					continue
				}
			case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
				key, value := operand(r, proto, i.B()), operand(r, proto, i.C())
				if place := arrayPlace(r[i.A()], key); place != nil && !isNil(*place) {
					*place = value
					continue
				}
				if t.store(r[i.A()], key, value) {
					continue
				}
			case lua.OP_SETLIST:
				if i.C() != 0 {
					storeBatch(frame, i, r[i.A():])
					continue
				}
			case lua.OP_NEWTABLE:
				r[i.A()] = t.CreateTable(i.B(), i.C())
				continue

			case lua.OP_ADD:
				if x, y, ok := numbers(operand(r, proto, i.B()), operand(r, proto, i.C())); ok {
					r[i.A()] = t.Box(x + y)
					continue
				}
			case lua.OP_SUB:
				if x, y, ok := numbers(operand(r, proto, i.B()), operand(r, proto, i.C())); ok {
					r[i.A()] = t.Box(x - y)
					continue
				}
			case lua.OP_MUL:
				if x, y, ok := numbers(operand(r, proto, i.B()), operand(r, proto, i.C())); ok {
					r[i.A()] = t.Box(x * y)
					continue
				}
			case lua.OP_DIV:
				if x, y, ok := numbers(operand(r, proto, i.B()), operand(r, proto, i.C())); ok {
					r[i.A()] = t.Box(x / y)
					continue
				}
			case compile.OpFloorDivide:
				if x, y, ok := numbers(operand(r, proto, i.B()), operand(r, proto, i.C())); ok {
					r[i.A()] = t.Box(math.Floor(x / y))
					continue
				}
			case lua.OP_POW:
				if x, y, ok := numbers(operand(r, proto, i.B()), operand(r, proto, i.C())); ok {
					r[i.A()] = t.Box(math.Pow(x, y))
					continue
				}
			case lua.OP_UNM:
				if x, ok := r[i.B()].(lua.LNumber); ok && x != 0 { // Box would lose the sign of -0
					r[i.A()] = t.Box(float64(-x))
					continue
				}
			case lua.OP_NOT:
				r[i.A()] = lua.LBool(!isTrue(r[i.B()]))
				continue

			case lua.OP_JMP:
				pc += i.Jump()
				continue
			case lua.OP_EQ:
				left, right := operand(r, proto, i.B()), operand(r, proto, i.C())
				if x, y, ok := numbers(left, right); ok {
					jumps = (x == y) == (i.A() != 0)
					goto tested
				}
				if same := left == right; same || !hasMetatable(left) || !hasMetatable(right) {
					jumps = same == (i.A() != 0)
					goto tested
				}
			case lua.OP_LT:
				left, right := operand(r, proto, i.B()), operand(r, proto, i.C())
				if x, y, ok := numbers(left, right); ok {
					jumps = (x < y) == (i.A() != 0)
					goto tested
				}
				if x, y, ok := texts(left, right); ok {
					jumps = (x < y) == (i.A() != 0)
					goto tested
				}
			case lua.OP_LE:
				if x, y, ok := numbers(operand(r, proto, i.B()), operand(r, proto, i.C())); ok {
					jumps = (x <= y) == (i.A() != 0)
					goto tested
				}
			case lua.OP_TEST:
				jumps = isTrue(r[i.A()]) == (i.C() != 0)
				goto tested
			case lua.OP_TESTSET:
				jumps = isTrue(r[i.B()]) == (i.C() != 0)
				if jumps {
					r[i.A()] = r[i.B()]
				}
				goto tested

			case lua.OP_FORPREP:
				if first, step, ok := numbers(r[i.A()], r[i.A()+2]); ok {
					r[i.A()] = t.Box(first - step)
					pc += i.Jump()
					continue
				}
			case lua.OP_FORLOOP:
				x, step, ok := numbers(r[i.A()], r[i.A()+2])
				if limit, isNumber := r[i.A()+1].(lua.LNumber); ok && isNumber {
					x += step
					if step > 0 && x <= float64(limit) || step <= 0 && x >= float64(limit) {
						value := t.Box(x)
						r[i.A()], r[i.A()+3] = value, value
						pc += i.Jump()
					}
					continue
				}
			case lua.OP_TFORLOOP:
				if t.iterate(r[i.A() : i.A()+3+i.C()]) {
					if !isNil(r[i.A()+3]) {
						pc += compile.Instruction(code[pc]).Jump()
					}
					pc++
					continue
				}

			case lua.OP_CALL:
				fn, _ := r[i.A()].(*lua.LFunction)
				if fn == runtimeFunctions.Modulo {
					if x, y, ok := numbers(r[i.A()+1], r[i.A()+2]); ok {
						r[i.A()] = t.Box(floorMod(x, y))
						continue
					}
				}
				if fn == nil {
					break
				}
				frame.Pc = pc
				if fn.IsG {
					quick := shortcutOf(fn)
					if quick == nil {
						break
					}
					t.spend(allowed - fuel) // the function may look at the budget, or charge it
					taken := t.takeShortcut(frame, quick, i)
					allowed = t.allowance()
					fuel = allowed
					if taken {
						continue
					}
					break
				}
				at, callee, next := frame.LocalBase+i.A(), fn.Proto, t.FrameAbove(frame)
				end := i.A() + 1 + int(callee.NumUsedRegisters)
				if next != nil && i.B()-1 == int(callee.NumParameters) && callee.IsVarArg == 0 && end <= len(r) { // enter's usual case
					t.PushFrame(next, fn, at, i.B()-1, i.C()-1)
					wipe(r, end, int(proto.NumUsedRegisters))
				} else {
					next = t.enter(fn, at, t.counted(i.B(), at+1), i.C()-1, frameTop(frame))
				}
				if next != nil {
					frame = next
					continue calls
				}
			case lua.OP_TAILCALL:
				if t.replace(frame, i) {
					continue calls
				}
			case lua.OP_RETURN:
				caller := frame.Parent
				if caller == nil { // the end of a thread takes more
					break
				}
				if i.B() == 2 && frame.NRet == 1 && proto.FunctionPrototypes == nil { // giveBack's usual case
					t.Registry.Array[frame.ReturnBase], t.Registry.Top = r[i.A()], frame.ReturnBase+1
					clear(t.Registry.Array[frame.ReturnBase+1 : frame.LocalBase+int(proto.NumUsedRegisters)])
					t.PopFrame()
				} else if !t.giveBack(frame, i) {
					break
				}
				if frame == base || caller.Fn.IsG {
					t.spend(allowed - fuel)
					return true
				}
				frame = caller
				continue calls

			default:
				if i.Op() < compile.OpAnd {
					break
				}
				if value := t.bitwise(i, operand(r, proto, i.B()), operand(r, proto, i.C())); value != nil {
					r[i.A()] = value
					continue
				}
			}
			t.decline(frame, pc, allowed-fuel)
			return false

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

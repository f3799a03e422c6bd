package compile

import lua "github.com/yuin/gopher-lua"

// Action is what an instruction does with its operands, as far as an error message cares.
type Action int

// The actions that can fail because of an operand's type.
const (
	Other Action = iota
	Indexing
	Calling
	Iterating // calling the generator of a for loop
	Arithmetic
	Comparing
)

// Operand is a register or a constant that an instruction reads.
type Operand struct {
	Register int
	Constant lua.LValue // nil for a register
}

// ActionAt tells what the instruction at pc does.
func ActionAt(p *lua.FunctionProto, pc int) Action {
	switch Instruction(p.Code[pc]).Op() {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF, lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		return Indexing
	case lua.OP_CALL, lua.OP_TAILCALL:
		return Calling
	case lua.OP_TFORLOOP:
		return Iterating
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_POW, lua.OP_UNM:
		return Arithmetic
	case lua.OP_LT, lua.OP_LE:
		return Comparing
	}
	return Other
}

// OperandsAt gives what the instruction at pc acts on. With one operand, both results are that one.
func OperandsAt(p *lua.FunctionProto, pc int) (first, second Operand) {
	decode := func(field int) Operand {
		if field&ConstantBit != 0 {
			return Operand{Constant: p.Constants[field&^ConstantBit]}
		}
		return Operand{Register: field}
	}
	switch i := Instruction(p.Code[pc]); i.Op() {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF, lua.OP_UNM:
		return decode(i.B()), decode(i.B())
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS, lua.OP_CALL, lua.OP_TAILCALL, lua.OP_TFORLOOP:
		return decode(i.A()), decode(i.A())
	default:
		return decode(i.B()), decode(i.C())
	}
}

// LocalName gives the name of the variable that lives in a register at pc, or "".
func LocalName(p *lua.FunctionProto, pc, register int) string {
	for _, l := range p.DbgLocals {
		if l.StartPc <= pc && pc < l.EndPc {
			if register == 0 {
				return l.Name
			}
			register--
		}
	}
	return ""
}

// LoopBound gives Lua's word for the part of a numeric for that a hidden variable holds, or "".
func LoopBound(localName string) string {
	switch localName {
	case forIndex:
		return "initial value"
	case forLimit:
		return "limit"
	case forStep:
		return "step"
	}
	return ""
}

// Describe tells where the value in a register at pc came from: kind is "local", "global",
// "upvalue", "field" or "method", or "" when the value has no name.
func Describe(p *lua.FunctionProto, pc, register int) (kind, name string) {
	if name := LocalName(p, pc, register); name != "" {
		return "local", name
	}
	at := lastWrite(p, pc, register)
	if at < 0 {
		return "", ""
	}
	switch i := Instruction(p.Code[at]); i.Op() {
	case lua.OP_MOVE, lua.OP_MOVEN:
		if i.B() < i.A() {
			return Describe(p, at, i.B())
		}
	case lua.OP_GETGLOBAL:
		return "global", p.Constants[i.Bx()].String()
	case lua.OP_GETUPVAL:
		return "upvalue", p.DbgUpvalues[i.B()]
	case lua.OP_GETTABLE:
		return "field", "?"
	case lua.OP_GETTABLEKS:
		return "field", keyName(p, at)
	case lua.OP_SELF:
		return "method", keyName(p, at)
	}
	return "", ""
}

// keyName gives the constant key of the instruction at pc. One too far down the list was loaded just before.
func keyName(p *lua.FunctionProto, pc int) string {
	if c := Instruction(p.Code[pc]).C(); c&ConstantBit != 0 {
		return p.Constants[c&^ConstantBit].String()
	}
	return p.Constants[Instruction(p.Code[pc-1]).Bx()].String()
}

// lastWrite finds the instruction that gave a temporary the value it has at end, or -1 if that depends on the path taken.
func lastWrite(p *lua.FunctionProto, end, register int) int {
	found, joined := -1, 0 // paths meet again at joined
	for pc := 0; pc < end; pc++ {
		i := Instruction(p.Code[pc])
		switch i.Op() {
		case lua.OP_JMP:
			if destination := pc + 1 + i.Jump(); destination <= end {
				joined = max(joined, destination)
			}
		case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_SETTABLE, lua.OP_SETTABLEKS,
			lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_CLOSE, lua.OP_RETURN:
		case lua.OP_SETLIST:
			pc += flag(i.C() == 0)
		default:
			if i.A() == register {
				if found = pc; pc < joined {
					found = -1
				}
			}
			if i.Op() == lua.OP_CLOSURE {
				pc += int(p.FunctionPrototypes[i.Bx()].NumUpvalues)
			}
		}
	}
	return found
}

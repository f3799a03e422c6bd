package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/yield"
)

func (g *generator) unary(e *unary, to int) {
	if e.op == "#" {
		g.callRuntime(g.job.Runtime.Length, to, e.line, e.operand)
		return
	}
	if e.op == "~" {
		g.bitwise(e, to, 0)
		return
	}
	op := lua.OP_NOT
	if e.op == "-" {
		op = lua.OP_UNM
	}
	operand := g.inRegister(e.operand)
	g.line = e.line
	g.emit(op, to, operand, 0)
}

func (g *generator) binary(e *binary, to int) {
	switch e.op {
	case "+":
		g.operate(lua.OP_ADD, to, e, false)
	case "-":
		g.operate(lua.OP_SUB, to, e, false)
	case "*":
		g.operate(lua.OP_MUL, to, e, false)
	case "/":
		g.operate(lua.OP_DIV, to, e, false)
	case "^":
		g.operate(lua.OP_POW, to, e, false)
	case "//":
		if fn := g.job.Runtime.FloorDivide; fn != nil {
			g.callRuntime(fn, to, e.line, e.left, e.right)
		} else {
			g.operate(OpFloorDivide, to, e, false)
		}
	case "&", "|", "~", "<<", ">>":
		g.bitwise(e, to, 0)
	case "%":
		g.callRuntime(g.job.Runtime.Modulo, to, e.line, e.left, e.right)
	case "..":
		g.callRuntime(g.job.Runtime.Concat, to, e.line, concatenated(e)...)
	case "and", "or":
		done := g.yieldIf(e.left, e.op == "or", to)
		g.into(e.right, to)
		g.land(done)
	default:
		holds := g.branch(e, true)
		g.emit(lua.OP_LOADBOOL, to, 0, 1)
		g.land(holds)
		g.emit(lua.OP_LOADBOOL, to, 1, 0)
	}
}

// bitwiseOp gives the instruction for e if it is a bitwise operation, and otherwise 0.
func bitwiseOp(e expr) int {
	if u, ok := e.(*unary); ok && u.op == "~" {
		return OpNot
	}
	if b, ok := e.(*binary); ok {
		if i := slices.Index([]string{"&", "|", "~", "<<", ">>"}, b.op); i >= 0 {
			return OpAnd + i
		}
	}
	return 0
}

// bitwise evaluates a bitwise operation, with the given amount added to its instruction.
func (g *generator) bitwise(e expr, to, variant int) {
	yield.Stack()
	var left, right int
	switch e := e.(type) {
	case *unary:
		left = g.bits(e.operand)
		right, g.line = left, e.line
	case *binary:
		left = g.bits(e.left)
		right = g.bits(e.right)
		g.line = e.line
	}
	g.emit(bitwiseOp(e)+variant, to, left, right)
}

// bits is operand for a bitwise operator, which can take all 64 bits from another.
func (g *generator) bits(e expr) int {
	if bitwiseOp(e) == 0 {
		return g.operand(e)
	}
	free := g.free
	g.bitwise(e, free, inner)
	g.free = free
	return g.reserve(1)
}

// concatenated lists the operands of a .. b .. c.
func concatenated(e expr) []expr {
	var parts []expr
	for b, ok := e.(*binary); ok && b.op == ".."; b, ok = e.(*binary) {
		parts, e = append(parts, b.left), b.right
	}
	return append(parts, e)
}

// operate emits an instruction on the two operands of e, which are always evaluated left first.
func (g *generator) operate(op, a int, e *binary, swapped bool) {
	left := g.operand(e.left)
	right := g.operand(e.right)
	if swapped {
		left, right = right, left
	}
	g.line = e.line
	g.emit(op, a, left, right)
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}

// logical finds whether e is an and or an or, and which truth of its left side decides it.
func logical(e expr) (b *binary, decisive, ok bool) {
	b, ok = e.(*binary)
	if !ok || b.op != "and" && b.op != "or" {
		return nil, false, false
	}
	return b, b.op == "or", true
}

// shortCircuit emits the jumps taken when an and or an or has the given truth. Either side is left
// to test when it can settle the matter; a left side that can only rule the jump out skips the right.
func (g *generator) shortCircuit(e *binary, decisive, truth bool, test func(expr) jumps) jumps {
	yield.Stack()
	if decisive == truth {
		taken := test(e.left)
		return append(taken, test(e.right)...)
	}
	skip := g.branch(e.left, decisive)
	taken := test(e.right)
	g.land(skip)
	return taken
}

// yieldIf jumps, with the value of e in register to, when e has the given truth. Otherwise it falls through.
func (g *generator) yieldIf(e expr, truth bool, to int) jumps {
	if b, decisive, ok := logical(e); ok {
		return g.shortCircuit(b, decisive, truth, func(side expr) jumps { return g.yieldIf(side, truth, to) })
	}
	free := g.free
	if from := g.inRegister(e); from == to {
		g.emit(lua.OP_TEST, to, 0, flag(truth))
	} else {
		g.emit(lua.OP_TESTSET, to, from, flag(truth))
	}
	g.free = free
	return g.jump(lua.OP_JMP, 0)
}

// branch jumps when e has the given truth, and otherwise falls through.
func (g *generator) branch(e expr, truth bool) jumps {
	if b, decisive, ok := logical(e); ok {
		return g.shortCircuit(b, decisive, truth, func(side expr) jumps { return g.branch(side, truth) })
	}
	if u, ok := e.(*unary); ok && u.op == "not" {
		return g.branch(u.operand, !truth)
	}
	if l, ok := e.(*literal); ok && lua.LVAsBool(l.value) != truth {
		return nil
	}
	free := g.free
	if b, ok := e.(*binary); ok && precedence(b.op) == precedence("==") {
		g.compare(b, truth)
	} else {
		g.emit(lua.OP_TEST, g.inRegister(e), 0, flag(truth))
	}
	g.free = free
	return g.jump(lua.OP_JMP, 0)
}

func (g *generator) compare(e *binary, truth bool) {
	switch e.op {
	case "==", "~=":
		g.operate(lua.OP_EQ, flag(truth == (e.op == "==")), e, false)
	case "<", ">":
		g.operate(lua.OP_LT, flag(truth), e, e.op == ">")
	default:
		g.operate(lua.OP_LE, flag(truth), e, e.op == ">=")
	}
}

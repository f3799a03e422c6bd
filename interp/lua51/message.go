package lua51

import (
	"cmp"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// explain turns a panic into a Lua error, worded as Lua 5.1 would. The failed call is still on the stack.
func (t *thread) explain(raised any) *Error {
	if failure, ok := raised.(*Error); ok {
		return failure
	}
	frame := t.Frame()
	inMachine := frame != nil && !frame.Fn.IsG
	blamed := nearestLua(frame)
	if refusal, ok := raised.(shortage); ok {
		return (&Error{Cause: refusal.Error(), short: true}).at(blamed)
	}
	if failure, ok := raised.(*lua.ApiError); ok {
		message, ok := failure.Object.(lua.LString)
		if !ok || t.shared.halt != nil {
			return &Error{Value: failure.Object}
		}
		where := cmp.Or(position(blamed), " ") // gopher-lua puts a space when it has no position
		cause, ok := strings.CutPrefix(string(message), where)
		switch {
		case !ok:
			return &Error{Value: message}
		case cause == "registry overflow":
			cause = "stack overflow"
		case inMachine:
			return t.reword(frame, cause).at(frame)
		}
		return errorAt(blamed, cause)
	}
	// A tail call that overflows the value stack has no position yet, and gopher-lua trips over that.
	if raised == "lua callstack overflow" || inMachine && frame.Pc == 0 {
		return errorAt(blamed, "stack overflow")
	}
	cause, _, _ := strings.Cut(fmt.Sprint(raised), "\n")
	return errorAt(blamed, "internal error: "+cause)
}

// reword gives Lua 5.1's message for one that the virtual machine has raised in frame.
func (t *thread) reword(frame *peek.Frame, cause string) *Error {
	proto, pc := frame.Fn.Proto, frame.Pc-1
	action := compile.ActionAt(proto, pc)
	if rest, ok := strings.CutPrefix(cause, "attempt to index a non-table object("); ok {
		typeName, _, _ := strings.Cut(rest, ")")
		if action == compile.Indexing {
			if object, _ := compile.OperandsAt(proto, pc); t.valueOf(frame, object).Type().String() == typeName {
				return t.operandFault("index", frame, object)
			}
		}
		return &Error{Cause: typeFault("index", typeName, "", "")} // an __index led to it
	}
	switch {
	case cause == "attempt to call a non-function object" && action == compile.Calling:
		callee, _ := compile.OperandsAt(proto, pc)
		return t.operandFault("call", frame, callee)
	case cause == "attempt to call a non-function object" && action == compile.Iterating:
		callee, _ := compile.OperandsAt(proto, pc)
		return &Error{Cause: typeFault("call", t.valueOf(frame, callee).Type().String(), "", "")}
	case action == compile.Arithmetic:
		return t.arithmeticFault(frame)
	case action == compile.Comparing:
		left, right := compile.OperandsAt(proto, pc)
		return &Error{Cause: orderFault(t.valueOf(frame, left), t.valueOf(frame, right))}
	}
	return &Error{Cause: strings.NewReplacer(
		"for statement init", "'for' initial value",
		"for statement limit", "'for' limit",
		"for statement step", "'for' step",
		"too many recursions in", "loop in",
	).Replace(cause)}
}

func (t *thread) valueOf(frame *peek.Frame, operand compile.Operand) lua.LValue {
	if operand.Constant != nil {
		return operand.Constant
	}
	return t.Values()[frame.LocalBase+operand.Register]
}

func typeFault(verb, typeName, kind, name string) string {
	if kind == "" {
		return fmt.Sprintf("attempt to %s a %s value", verb, typeName)
	}
	return fmt.Sprintf("attempt to %s %s '%s' (a %s value)", verb, kind, name, typeName)
}

func orderFault(a, b lua.LValue) string {
	if a.Type() == b.Type() {
		return fmt.Sprintf("attempt to compare two %s values", a.Type())
	}
	return fmt.Sprintf("attempt to compare %s with %s", a.Type(), b.Type())
}

const doArithmetic = "perform arithmetic on"

// operandFault blames an operand of the instruction that frame is running.
func (t *thread) operandFault(verb string, frame *peek.Frame, operand compile.Operand) *Error {
	var kind, name string
	if operand.Constant == nil {
		kind, name = compile.Describe(frame.Fn.Proto, frame.Pc-1, operand.Register)
	}
	if bound := compile.LoopBound(name); bound != "" && kind == "local" {
		return &Error{Cause: "'for' " + bound + " must be a number"}
	}
	value := t.valueOf(frame, operand)
	failure := &Error{Cause: typeFault(verb, value.Type().String(), kind, name)}
	if kind == "global" && value == lua.LNil {
		failure.Global = name
	}
	return failure
}

func (t *thread) arithmeticFault(frame *peek.Frame) *Error {
	culprit, right := compile.OperandsAt(frame.Fn.Proto, frame.Pc-1)
	if _, ok := asNumber(t.valueOf(frame, culprit)); ok {
		culprit = right
	}
	return t.operandFault(doArithmetic, frame, culprit)
}

// failOperand blames argument n of a function that stands in for an instruction.
func (t *thread) failOperand(verb string, n int) {
	frame := t.Frame()
	register := frame.LocalBase + n - 1 - frame.Parent.LocalBase
	panic(t.operandFault(verb, frame.Parent, compile.Operand{Register: register}).at(frame.Parent))
}

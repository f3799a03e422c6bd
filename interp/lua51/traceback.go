package lua51

import (
	"fmt"
	"strings"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// frameAt finds the call at one of Lua's stack levels, where 0 is the running function.
// A level that a tail call has replaced exists but has no frame.
func (t *thread) frameAt(level int) (frame *peek.Frame, exists bool) {
	for frame := t.Frame(); frame != nil && level >= 0; frame = frame.Parent {
		if isOperator(frame.Fn) {
			continue
		}
		if level == 0 {
			return frame, true
		}
		if level -= 1 + frame.TailCall; level < 0 {
			return nil, true
		}
	}
	return nil, false
}

func nearestLua(frame *peek.Frame) *peek.Frame {
	for frame != nil && frame.Fn.IsG {
		frame = frame.Parent
	}
	return frame
}

func currentLine(frame *peek.Frame) int {
	return frame.Fn.Proto.DbgSourcePositions[max(frame.Pc-1, 0)]
}

// position gives "file:line: " for a Lua function's frame, and "" for any other.
func position(frame *peek.Frame) string {
	if frame == nil || frame.Fn.IsG {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", frame.Fn.Proto.SourceName, currentLine(frame))
}

// calledAs tells by what name the function in frame was called, as compile.Describe does.
func calledAs(frame *peek.Frame) (kind, name string) {
	caller := frame.Parent
	if frame.TailCall > 0 || caller == nil || caller.Fn.IsG {
		return "", ""
	}
	proto, pc := caller.Fn.Proto, caller.Pc-1
	if action := compile.ActionAt(proto, pc); action != compile.Calling && action != compile.Iterating {
		return "", ""
	}
	callee, _ := compile.OperandsAt(proto, pc)
	return compile.Describe(proto, pc, callee.Register)
}

// traceback lists the Lua functions on the stacks of threads, innermost first, from a level of the first.
// Of a long list it shows only the two ends.
func traceback(level int, threads ...*thread) string {
	const head, tail = 7, 3
	var frames []*peek.Frame
	for _, t := range threads {
		for frame := t.Frame(); frame != nil; frame = frame.Parent {
			if level <= 0 && !frame.Fn.IsG {
				frames = append(frames, frame)
			}
			if !isOperator(frame.Fn) {
				level -= 1 + frame.TailCall
			}
		}
	}
	if len(frames) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(tracebackHeading)
	for i := 0; i < len(frames); i++ {
		if left := len(frames) - tail - i; i == head && left > 1 {
			fmt.Fprintf(&text, "\n\t... (%d more calls)", left)
			i += left
		}
		text.WriteString("\n\t" + position(frames[i]) + "in " + functionTitle(frames[i]))
	}
	return text.String()
}

const tracebackHeading = "stack traceback:"

func functionTitle(frame *peek.Frame) string {
	proto := frame.Fn.Proto
	if proto.LineDefined == 0 {
		return "main chunk"
	}
	if _, name := calledAs(frame); name != "" && name != "?" {
		return "function '" + name + "'"
	}
	return fmt.Sprintf("function <%s:%d>", proto.SourceName, proto.LineDefined)
}

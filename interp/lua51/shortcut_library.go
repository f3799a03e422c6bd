package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// The shortcuts of the standard libraries. TestShortcutsAgree compares each with its function.

func quickLength(t *thread, args []lua.LValue) (first, second lua.LValue) {
	switch v := args[0].(type) {
	case *lua.LTable:
		return t.boxInt(tables.Length(v)), nil
	case lua.LString:
		return t.boxInt(len(v)), nil
	case *lua.LUserData:
		if method, ok := t.metamethod(v, "__len").(*lua.LFunction); ok && shortcutOf(method) != nil {
			first, _ = shortcutOf(method)(t, args)
		}
	}
	return first, nil
}

func quickType(_ *thread, args []lua.LValue) (first, second lua.LValue) {
	if len(args) == 1 {
		first = typeNames[args[0].Type()]
	}
	return first, nil
}

func quickSetmetatable(_ *thread, args []lua.LValue) (first, second lua.LValue) {
	if len(args) != 2 {
		return nil, nil
	}
	table, isTable := args[0].(*lua.LTable)
	if _, ok := args[1].(*lua.LTable); !ok || !isTable || !isNil(table.Metatable) {
		return nil, nil
	}
	table.Metatable = args[1]
	return table, nil
}

func quickPush(_ *thread, args []lua.LValue) (first, second lua.LValue) {
	if len(args) != 2 {
		return nil, nil
	}
	if table, ok := args[0].(*lua.LTable); ok {
		tables.SetItem(table, tables.Length(table)+1, args[1])
		first = nothing{}
	}
	return first, nil
}

func quickPop(_ *thread, args []lua.LValue) (first, second lua.LValue) {
	if len(args) != 1 {
		return nil, nil
	}
	if table, ok := args[0].(*lua.LTable); ok {
		if last := tables.Length(table); last > 0 {
			first = tables.Item(table, last)
			tables.SetItem(table, last, lua.LNil)
		}
	}
	return first, nil
}

// quickUnary is the shortcut of a function of one number.
func quickUnary(f func(float64) float64) shortcut {
	return func(t *thread, args []lua.LValue) (first, second lua.LValue) {
		if len(args) == 1 {
			if x, ok := args[0].(lua.LNumber); ok {
				first = t.Box(f(float64(x)))
			}
		}
		return first, nil
	}
}

// quickBinary is the shortcut of a function of two numbers.
func quickBinary(f func(x, y float64) float64) shortcut {
	return func(t *thread, args []lua.LValue) (first, second lua.LValue) {
		if len(args) == 2 {
			if x, y, ok := numbers(args[0], args[1]); ok {
				first = t.Box(f(x, y))
			}
		}
		return first, nil
	}
}

func quickByte(t *thread, args []lua.LValue) (first, second lua.LValue) {
	if len(args) != 2 {
		return nil, nil
	}
	s, _ := args[0].(lua.LString)
	if at, _ := args[1].(lua.LNumber); at >= 1 && at <= lua.LNumber(len(s)) {
		first = t.Box(float64(s[int(at)-1]))
	}
	return first, nil
}

func quickSub(_ *thread, args []lua.LValue) (first, second lua.LValue) {
	if len(args) != 3 {
		return nil, nil
	}
	s, isString := args[0].(lua.LString)
	if from, to, ok := numbers(args[1], args[2]); ok && isString {
		first = lua.LString(between(string(s), truncate(from), truncate(to)))
	}
	return first, nil
}

// quickConcat joins strings and numbers that make a short string.
func quickConcat(t *thread, args []lua.LValue) (first, second lua.LValue) {
	var room [128]byte
	text := room[:0]
	for _, part := range args {
		switch part := part.(type) {
		case lua.LString:
			if len(text)+len(part) > len(room) {
				return nil, nil
			}
			text = append(text, part...)
		case lua.LNumber:
			text = t.shared.appendNumber(text, float64(part))
		default:
			return nil, nil
		}
	}
	return lua.LString(text), nil
}

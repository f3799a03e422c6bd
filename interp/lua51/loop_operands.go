package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// operand reads the register or constant that a field of an instruction names.
func operand(registers []lua.LValue, proto *lua.FunctionProto, field int) lua.LValue {
	if field >= compile.ConstantBit {
		return proto.Constants[field-compile.ConstantBit]
	}
	return registers[field]
}

func numbers(a, b lua.LValue) (x, y float64, ok bool) {
	if x, ok := a.(lua.LNumber); ok {
		if y, ok := b.(lua.LNumber); ok {
			return float64(x), float64(y), true
		}
	}
	return 0, 0, false
}

func texts(a, b lua.LValue) (x, y lua.LString, ok bool) {
	x, isString := a.(lua.LString)
	y, ok = b.(lua.LString)
	return x, y, ok && isString
}

func isTrue(v lua.LValue) bool {
	if b, ok := v.(lua.LBool); ok {
		return bool(b)
	}
	return !isNil(v)
}

// hasMetatable reports whether v could have an __eq.
func hasMetatable(v lua.LValue) bool {
	if table, ok := v.(*lua.LTable); ok {
		return !isNil(table.Metatable)
	}
	_, ok := v.(*lua.LUserData)
	return ok
}

// arrayPlace finds object[key] if it lies in a table's array.
func arrayPlace(object, key lua.LValue) *lua.LValue {
	if table, ok := object.(*lua.LTable); ok {
		if n, ok := key.(lua.LNumber); ok {
			array, i := peek.Inside(table).Array, int(n)
			if uint(i-1) < uint(len(array)) && lua.LNumber(i) == n {
				return &array[i-1]
			}
		}
	}
	return nil
}

// field is find for a key that is a string, with the usual chains written out.
func (t *thread) field(object, key lua.LValue) lua.LValue {
	name, _ := key.(lua.LString)
	var metatable lua.LValue
	switch object := object.(type) {
	case *lua.LTable:
		if value := peek.Inside(object).Strdict[string(name)]; value != nil {
			return value
		}
		metatable = object.Metatable
		if isNil(metatable) {
			return lua.LNil
		}
	case *lua.LUserData:
		if methods := t.shared.methodCache.methodsOf(object); methods != nil {
			if value := peek.Inside(methods).Strdict[string(name)]; value != nil {
				return value
			}
		}
	}
	if table, ok := metatable.(*lua.LTable); ok {
		if class, ok := peek.Inside(table).Strdict["__index"].(*lua.LTable); ok {
			if value := peek.Inside(class).Strdict[string(name)]; value != nil {
				return value
			}
		}
	}
	value, _ := t.find(object, key)
	return value
}

// iterate takes a step of a loop over pairs or ipairs without a call, and reports whether it could.
// The registers hold the generator, its state and its control value, and then the loop's variables.
func (t *thread) iterate(registers []lua.LValue) bool {
	generator, _ := registers[0].(*lua.LFunction)
	table, ok := registers[1].(*lua.LTable)
	if !ok {
		return false
	}
	var value lua.LValue
	key := registers[2]
	switch generator {
	case t.shared.nextItem:
		n, ok := key.(lua.LNumber)
		if !ok || lua.LNumber(int32(n)) != n {
			return false
		}
		key, value = lua.LNil, tables.Item(table, int(n)+1)
		if !isNil(value) {
			key = t.Box(float64(n) + 1)
		}
	case t.shared.next:
		if isNil(key) && !isNil(table.Metatable) { // it may have lazy fields
			return false
		}
		if key, value = tables.Next(table, key, &t.Boxer); key == nil {
			return false
		}
	default:
		return false
	}
	registers[2], registers[3] = key, key
	for n := 4; n < len(registers); n++ {
		registers[n], value = value, lua.LNil
	}
	return true
}

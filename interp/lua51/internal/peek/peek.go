// Package peek reaches the private parts of gopher-lua that cannot be done without.
//
// gopher-lua's public interface cannot catch an error without detaching the upvalues of
// functions that are still running, cannot tell which instruction failed or how many values
// a yield expects, cannot finish a prototype that was compiled elsewhere, and has no place for
// another main loop. The types here repeat the layout of its structures. This is the only use of
// unsafe in the interpreter, and TestLayouts compares every field with the original, so an
// upgrade that moves one fails there.
package peek

import (
	"bytes"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Table is the inside of a lua.LTable.
type Table struct {
	Metatable lua.LValue
	Array     []lua.LValue // the keys from 1 up; holes are lua.LNil
	Dict      map[lua.LValue]lua.LValue
	Strdict   map[string]lua.LValue
	Keys      []lua.LValue       // every key that the two maps have ever had, in order of arrival
	K2i       map[lua.LValue]int // the place of each in Keys; nil only if that is
}

// Inside opens a table.
func Inside(t *lua.LTable) *Table { return (*Table)(unsafe.Pointer(t)) }

// Identical compares values bit for bit, which is quicker than ==, and tells 0 from -0.
func Identical(a, b []lua.LValue) bool {
	raw := func(values []lua.LValue) []byte {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
	}
	return bytes.Equal(raw(a), raw(b))
}

// Finish builds the second copy of a prototype's string constants that the VM reads.
// After them, where no instruction looks, it keeps the function's source.
func Finish(p *lua.FunctionProto, source string) {
	texts := make([]string, len(p.Constants)+1)
	texts[len(p.Constants)] = source
	for i, c := range p.Constants {
		if s, ok := c.(lua.LString); ok {
			texts[i] = string(s)
		}
	}
	field(p, "stringConstants").Set(reflect.ValueOf(texts))
}

// Source gives what Finish was given, or "" for a prototype from another compiler.
func Source(p *lua.FunctionProto) string {
	if texts := field(p, "stringConstants"); texts.Len() > len(p.Constants) {
		return texts.Index(len(p.Constants)).String()
	}
	return ""
}

// field opens a private field of the structure that owner points to.
func field(owner any, name string) reflect.Value {
	f := reflect.ValueOf(owner).Elem().FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

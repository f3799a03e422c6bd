package api

import (
	lua "github.com/yuin/gopher-lua"
)

// computedKey is where a record's metatable keeps the value that its drawn field was given.
const computedKey = "__computed"

// A drawnField is a lazy field that a record's picture shows. The picture is made from the Go value, so a script
// that sets the field is told that this has no effect on it.
type drawnField struct {
	name, advice string
	assign       *lua.LFunction // the records' __newindex
}

// Drawn says that a lazy field is part of the picture of the type's records. A script that replaces it gets a warning,
// which ends with the advice.
func (t Type[T]) Drawn(name, advice string) {
	class := t.class
	rawset := class.registry.L.G.Global.RawGetString("rawset").(*lua.LFunction).GFunction
	class.drawn = &drawnField{name, advice, class.registry.L.NewFunction(func(L *lua.LState) int {
		if L.Get(2) == lua.LString(name) {
			class.warnOfDrawn()
		}
		return rawset(L)
	})}
}

func (class *Class) warnOfDrawn() {
	c := Call{Registry: class.registry}
	c.Warnf("setting the %s of %s does not change its picture; %s", class.drawn.name, withArticle(class.Name), class.drawn.advice)
}

// checkDrawn warns, once, if the drawn field was read and then replaced, which __newindex does not see.
func (class *Class) checkDrawn(record, metatable *lua.LTable) {
	computed := metatable.RawGetString(computedKey)
	if computed != lua.LNil && computed != record.RawGetString(class.drawn.name) {
		metatable.RawSetString(computedKey, lua.LNil)
		class.warnOfDrawn()
	}
}

package peek

import (
	"reflect"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestLayouts(t *testing.T) {
	original := reflect.TypeFor[lua.LState]()
	target := func(name string) reflect.Type {
		f, ok := original.FieldByName(name)
		if !ok {
			t.Fatalf("LState has no field %s", name)
		}
		return f.Type.Elem()
	}
	stack := field(lua.NewState(lua.Options{MinimizeStackMemory: true}), "stack").Elem().Elem()
	if segment := stack.Field(0).Type().Elem().Elem(); segment.Size() != reflect.TypeFor[[lua.FramesPerSegment]Frame]().Size() {
		t.Errorf("a segment of frames is a %v", segment)
	}
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[state]():    original,
		reflect.TypeFor[Frame]():    target("currentFrame"),
		reflect.TypeFor[Registry](): target("reg"),
		reflect.TypeFor[upvalue]():  target("uvcache"),
		reflect.TypeFor[Table]():    reflect.TypeFor[lua.LTable](),
		reflect.TypeFor[frames]():   stack.Type(),
	} {
		for i := range ours.NumField() {
			a, b := ours.Field(i), theirs.Field(i)
			sameKind := a.Type.Kind() == b.Type.Kind() || a.Type.Kind() == reflect.UnsafePointer
			if !strings.EqualFold(a.Name, b.Name) || a.Offset != b.Offset || a.Type.Size() != b.Type.Size() || !sameKind {
				t.Errorf("%v has %s %v at %d, but %v has %s %v at %d", ours, a.Name, a.Type, a.Offset, theirs, b.Name, b.Type, b.Offset)
			}
		}
	}
}

package api

import "reflect"

// A view is a second Go type for the objects of a class.
type view struct {
	goType reflect.Type
	open   func(any) (any, error)
	wrap   func(any) any // leaves a value of the class's own type as it is
}

// ViewAs lets other libraries treat the objects of t as values of type U: As, Object and TypeOf then work with U too.
// open gives an object's U, or the reason why it has none, with which a call is refused. wrap makes a T of a U.
func ViewAs[T, U any](t Type[T], open func(T) (U, error), wrap func(U) T) {
	t.class.view = &view{
		goType: reflect.TypeFor[U](),
		open:   func(value any) (any, error) { return open(value.(T)) },
		wrap: func(value any) any {
			if viewed, ok := value.(U); ok {
				return wrap(viewed)
			}
			return value
		},
	}
	t.class.registry.byGoType[t.class.view.goType] = t.class
}

// valueAs returns the Go value of one of a class's objects as a T, or ErrKind if it is of another type altogether.
func valueAs[T any](class *Class, value any) (T, error) {
	typed, ok := value.(T)
	if ok {
		return typed, nil
	}
	if class.view == nil || class.view.goType != reflect.TypeFor[T]() {
		return typed, ErrKind
	}
	viewed, err := class.view.open(value)
	if err != nil {
		return typed, err
	}
	return viewed.(T), nil
}

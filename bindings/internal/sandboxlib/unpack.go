package sandboxlib

import (
	"encoding/binary"
	"errors"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

var errDamaged = errors.New("the values were damaged on their way")

type unpacker struct {
	call    *api.Call
	rest    []byte
	tables  []*lua.LTable
	objects []object
}

// unpack makes the values of a message, and lists its objects after those that were known to pack.
func unpack(c *api.Call, message []byte, known []object) ([]lua.LValue, []object, error) {
	u := &unpacker{call: c, rest: message, objects: known}
	var values []lua.LValue
	for !u.atEnd() {
		v, err := u.value()
		if err != nil {
			return nil, nil, err
		}
		values = append(values, v)
	}
	for i := 0; i < len(u.tables); i++ { //nolint:intrange // the list grows as it is walked
		if err := u.fill(u.tables[i]); err != nil {
			return nil, nil, err
		}
	}
	return values, u.objects, nil
}

// atEnd takes the end of a list, if that is next.
func (u *unpacker) atEnd() bool {
	if len(u.rest) == 0 || u.rest[0] != endTag {
		return false
	}
	u.rest = u.rest[1:]
	return true
}

func (u *unpacker) fill(table *lua.LTable) error {
	for !u.atEnd() {
		key, err := u.value()
		if err != nil {
			return err
		}
		if n, isNumber := key.(lua.LNumber); key == lua.LNil || isNumber && math.IsNaN(float64(n)) {
			return errDamaged
		}
		value, err := u.value()
		if err == nil {
			err = u.call.Poll()
		}
		if err != nil {
			return err
		}
		lua51.Set(table, key, value)
	}
	return nil
}

func (u *unpacker) value() (lua.LValue, error) {
	tag, err := u.take(1)
	if err != nil {
		return nil, err
	}
	switch tag[0] {
	case nilTag:
		return lua.LNil, nil
	case falseTag, trueTag:
		return lua.LBool(tag[0] == trueTag), nil
	case numberTag:
		bits, err := u.take(8)
		if err != nil {
			return nil, err
		}
		return lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64(bits))), nil
	case stringTag:
		text, err := u.sized()
		return lua.LString(text), err
	case newTableTag:
		u.tables = append(u.tables, lua51.NewTable(0, 2))
		return u.tables[len(u.tables)-1], nil
	case oldTableTag:
		return earlier(u, u.tables)
	case newObjectTag:
		return u.object()
	case oldObjectTag:
		o, err := earlier(u, u.objects)
		return o.value, err
	}
	return nil, errDamaged
}

func (u *unpacker) take(n uint64) ([]byte, error) {
	if n > uint64(len(u.rest)) {
		return nil, errDamaged
	}
	taken := u.rest[:n]
	u.rest = u.rest[n:]
	return taken, nil
}

func (u *unpacker) count() (uint64, error) {
	n, size := binary.Uvarint(u.rest)
	if size <= 0 {
		return 0, errDamaged
	}
	u.rest = u.rest[size:]
	return n, nil
}

func (u *unpacker) sized() ([]byte, error) {
	n, err := u.count()
	if err != nil {
		return nil, err
	}
	return u.take(n)
}

// earlier reads the number of one of the things that have been met.
func earlier[T any](u *unpacker, met []T) (thing T, err error) {
	number, err := u.count()
	if err != nil || number >= uint64(len(met)) {
		return thing, errDamaged
	}
	return met[number], nil
}

func (u *unpacker) object() (lua.LValue, error) {
	kind, err := u.take(1)
	if err != nil || int(kind[0]) >= len(codecs) {
		return nil, errDamaged
	}
	packed, err := u.sized()
	if err != nil {
		return nil, err
	}
	v, err := codecs[kind[0]].unpack(u.call, packed)
	u.objects = append(u.objects, object{v, int(kind[0]), packed})
	return v, err
}

package sandboxlib

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A message is Lua values on their way to another process: the values, and then
// the keys and values of each table in the order in which the tables were first
// met. Each of those lists ends with endTag. A table or an object that is met
// again is written as its number, so what is shared or cyclic stays so, and depth
// costs no stack.
const (
	endTag = iota
	nilTag
	falseTag
	trueTag
	numberTag    // and 8 bytes
	stringTag    // and its length and bytes
	newTableTag  // whose entries come later
	oldTableTag  // and its number
	newObjectTag // and its place in codecs, and the length and bytes that the codec gave
	oldObjectTag // and its number
)

const numberSize = 9

// The limits on a message keep a submission from filling its caller's memory.
const (
	largestMessage = 64 << 20
	mostTables     = 1 << 20
)

// An object has been packed or unpacked.
type object struct {
	value  lua.LValue
	kind   int
	packed []byte
}

type packer struct {
	call    *api.Call
	data    []byte
	numbers map[lua.LValue]int
	tables  []*lua.LTable
	objects []object
}

// pack makes a message, and lists the objects in it. Those that the other side
// holds already are known, and only their numbers are sent.
func pack(c *api.Call, values []lua.LValue, known []object) ([]byte, []object, error) {
	p := &packer{call: c, numbers: map[lua.LValue]int{}, objects: known}
	for i, o := range known {
		if codecs[o.kind].update != nil { // any other may have been changed, and is sent anew
			p.numbers[o.value] = i
		}
	}
	for _, v := range values {
		if err := p.value(v); err != nil {
			return nil, nil, err
		}
	}
	p.data = append(p.data, endTag)
	for i := 0; i < len(p.tables); i++ { //nolint:intrange // the list grows as it is walked
		if err := p.entries(p.tables[i]); err != nil {
			return nil, nil, err
		}
	}
	return p.data, p.objects, nil
}

func (p *packer) entries(table *lua.LTable) error {
	if api.ClassOf(table) != nil { // a result, such as a route, goes as its fields
		lua51.Complete(p.call.L, table)
	}
	for key, value := range lua51.Pairs(table) {
		if err := p.value(key); err != nil {
			return err
		}
		if err := p.value(value); err != nil {
			if name, ok := key.(lua.LString); ok {
				err = fmt.Errorf("%w (in the field %s)", err, api.Quote(string(name)))
			}
			return err
		}
	}
	p.data = append(p.data, endTag)
	return p.call.Poll()
}

func (p *packer) value(v lua.LValue) error {
	switch v := v.(type) {
	case *lua.LNilType:
		p.data = append(p.data, nilTag)
	case lua.LBool:
		p.data = append(p.data, falseTag)
		if v {
			p.data[len(p.data)-1] = trueTag
		}
	case lua.LNumber:
		p.data = binary.LittleEndian.AppendUint64(append(p.data, numberTag), math.Float64bits(float64(v)))
	case lua.LString:
		p.data = append(p.data, stringTag)
		return appendSized(p, string(v))
	case *lua.LTable:
		return p.table(v)
	default:
		return p.object(v)
	}
	return p.checkRoom(numberSize)
}

func (p *packer) checkRoom(more int) error {
	if len(p.data)+more > largestMessage {
		return fmt.Errorf("more than %s of values cannot be copied", api.FormatBytes(largestMessage))
	}
	if size := len(p.data) + more; size > cap(p.data) {
		lua51.Claim(p.call.L, 2*size)
		p.data = slices.Grow(p.data, 2*size-len(p.data))
	}
	return nil
}

func appendSized[T string | []byte](p *packer, data T) error {
	if err := p.checkRoom(len(data) + 2*numberSize); err != nil {
		return err
	}
	p.data = append(binary.AppendUvarint(p.data, uint64(len(data))), data...)
	return nil
}

func (p *packer) table(table *lua.LTable) error {
	if number, met := p.numbers[table]; met {
		p.data = binary.AppendUvarint(append(p.data, oldTableTag), uint64(number))
		return nil
	}
	if len(p.tables) == mostTables {
		return fmt.Errorf("more than %d tables cannot be copied", mostTables)
	}
	p.numbers[table], p.tables = len(p.tables), append(p.tables, table)
	p.data = append(p.data, newTableTag)
	return nil
}

func (p *packer) object(v lua.LValue) error {
	if number, met := p.numbers[v]; met {
		p.data = binary.AppendUvarint(append(p.data, oldObjectTag), uint64(number))
		return nil
	}
	for kind, codec := range codecs {
		packed, err := codec.pack(p.call, v)
		if err != nil {
			return err
		}
		if len(packed) > 0 {
			p.numbers[v], p.objects = len(p.objects), append(p.objects, object{v, kind, packed})
			p.data = append(p.data, newObjectTag, byte(kind))
			return appendSized(p, packed)
		}
	}
	return fmt.Errorf("%s cannot be copied", api.Describe(v))
}

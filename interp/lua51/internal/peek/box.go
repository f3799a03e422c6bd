package peek

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// boxed is the layout of a lua.LValue that holds a number.
type boxed struct {
	kind  unsafe.Pointer
	value *float64
}

const pageSize = 32

var (
	numberKind unsafe.Pointer
	small      [1024]float64 // each is its own index
)

func init() {
	var v lua.LValue = lua.LNumber(0)
	numberKind = (*boxed)(unsafe.Pointer(&v)).kind
	for i := range small {
		small[i] = float64(i)
	}
}

// Boxer makes values of numbers, with one allocation for many.
type Boxer struct {
	page *[pageSize]float64
	free uint
}

// Box turns -0 into 0, as gopher-lua's arithmetic does.
func (b *Boxer) Box(x float64) (v lua.LValue) {
	var place *float64
	if i := uint(int(x)) % uint(len(small)); small[i] == x {
		place = &small[i]
	} else {
		if b.free == 0 {
			b.page, b.free = new([pageSize]float64), pageSize
		}
		b.free--
		place = &b.page[b.free%pageSize]
		*place = x
	}
	*(*boxed)(unsafe.Pointer(&v)) = boxed{numberKind, place}
	return v
}

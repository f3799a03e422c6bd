package api

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Bytes is the kind of an amount of memory: a number of bytes, or a string
// with a unit. MB and GB are powers of ten; MiB and GiB are powers of two, and
// so are a bare M and G, as for ulimit and Slurm.
var Bytes = NewKind(`a number of bytes, or a string such as "256MB" or "2GiB"`, "integer|string", toBytes)

// leastBytes is too little for any real work, so a smaller number was meant in some other unit.
const leastBytes = 1 << 20

// byteUnits runs from the largest.
var byteUnits = [...]struct {
	name string
	size int64
}{
	{"TiB", 1 << 40}, {"TB", 1e12}, {"GiB", 1 << 30}, {"GB", 1e9}, {"MiB", 1 << 20}, {"MB", 1e6}, {"KiB", 1 << 10}, {"kB", 1e3},
}

func toBytes(_ *Call, v lua.LValue) (int64, error) {
	amount, unit := 0.0, int64(0)
	switch v := v.(type) {
	case lua.LNumber:
		amount, unit = float64(v), 1
	case lua.LString:
		amount, unit = splitUnit(string(v))
	}
	switch bytes := amount * float64(unit); {
	case !(bytes > 0 && bytes <= maxExact):
		return 0, ErrKind
	case bytes >= leastBytes:
		return int64(bytes), nil
	case unit == 1 && amount >= 2:
		return 0, fmt.Errorf("%s bytes is too little memory, the least being 1 MiB; did you mean '%[1]sMB'?", FormatNumber(amount))
	}
	return 0, fmt.Errorf("%s is too little memory, the least being 1 MiB", FormatBytes(int64(amount*float64(unit))))
}

// splitUnit gives a unit of 0 for text that is no amount.
func splitUnit(text string) (amount float64, unit int64) {
	text = strings.TrimSpace(text)
	end := strings.LastIndexAny(text, "0123456789") + 1
	amount, err := strconv.ParseFloat(text[:end], 64)
	if err != nil {
		return 0, 0
	}
	name := strings.TrimSpace(text[end:])
	if name == "" || strings.EqualFold(name, "B") {
		return amount, 1
	}
	for _, u := range byteUnits {
		if strings.EqualFold(name, u.name) || strings.EqualFold(name+"iB", u.name) {
			return amount, u.size
		}
	}
	return 0, 0
}

// FormatBytes writes an amount of memory exactly, in the unit that makes it shortest.
func FormatBytes(n int64) string {
	if n == 1 {
		return "1 byte"
	}
	for _, u := range byteUnits {
		if n >= u.size && n%u.size == 0 {
			return fmt.Sprintf("%d %s", n/u.size, u.name)
		}
	}
	return fmt.Sprintf("%d bytes", n)
}

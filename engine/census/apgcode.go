package census

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/cellset"
)

const (
	digits      = "0123456789abcdefghijklmnopqrstuvwxyz"
	stripHeight = 5
	longestGap  = 4 + len(digits) - 1 // "yz"
)

// IsCode reports whether text begins as an apgcode does, so that it is for
// Decode to say what is wrong with the rest.
func IsCode(text string) bool {
	prefix, _, found := strings.Cut(text, "_")
	if !found || len(prefix) < 2 {
		return false
	}
	if prefix == "ov" || prefix == "zz" {
		return true
	}
	return len(prefix) > 2 && strings.Trim(prefix[2:], digits[:10]) == "" &&
		slices.Contains([]string{"xs", "xp", "xq", "yl"}, prefix[:2])
}

// Decode returns the x and y of each live cell of an apgcode. A still life's
// population is checked; a period is not, since it depends on the rule.
func Decode(code string) (iter.Seq2[int64, int64], error) {
	if !IsCode(code) {
		return nil, errors.New("an apgcode begins with xs, xp or xq, a number and an underscore")
	}
	prefix, body, _ := strings.Cut(code, "_")
	if prefix[0] != 'x' {
		return nil, fmt.Errorf("an apgcode that begins with %s does not hold its cells; only xs, xp and xq do", prefix[:2])
	}
	if body == "" {
		return nil, errors.New("the apgcode has nothing after its underscore")
	}
	population := 0
	err := readColumns(body, func(_, _ int64, column uint) bool {
		population += bits.OnesCount(column)
		return true
	})
	if err != nil {
		return nil, err
	}
	switch number, err := strconv.Atoi(prefix[2:]); {
	case err != nil:
		return nil, errors.New("the number in the apgcode is too large")
	case prefix[1] == 's' && number != population:
		return nil, fmt.Errorf("the apgcode promises %d cells but holds %d", number, population)
	case prefix[1] != 's' && number == 0:
		return nil, errors.New("the period in an apgcode cannot be 0")
	}
	return func(yield func(x, y int64) bool) {
		_ = readColumns(body, func(x, top int64, column uint) bool { // checked above
			for ; column != 0; column &= column - 1 {
				if !yield(x, top+int64(bits.TrailingZeros(column))) {
					return false
				}
			}
			return true
		})
	}, nil
}

// readColumns visits each written column of an apgcode's body, until visit returns false.
func readColumns(body string, visit func(x, top int64, column uint) bool) error {
	var x, top int64
	inGap := false
	for _, c := range body {
		value := strings.IndexRune(digits, c)
		switch {
		case value < 0:
			return fmt.Errorf("an apgcode cannot hold %q; after the underscore it has only 0-9 and a-z", c)
		case inGap:
			x, inGap = x+4+int64(value), false
		case c == 'w':
			x += 2
		case c == 'x':
			x += 3
		case c == 'y':
			inGap = true
		case c == 'z':
			x, top = 0, top+stripHeight
		case !visit(x, top, uint(value)):
			return nil
		default:
			x++
		}
	}
	if inGap {
		return errors.New("the apgcode ends in y, which needs a digit after it")
	}
	return nil
}

// widestCode bounds the sides of an object that gets a full apgcode.
const widestCode = 1 << 12

// encode returns the body of the apgcode for cells as they stand, which must
// fit in a square of side 2*widestCode.
func encode(cells []point) string {
	corner := cellset.Bounds(cells).Min
	keys := make([]uint32, len(cells)) // strip, column and row within the strip
	for i, c := range cells {
		x, y := uint32(c.X-corner.X), uint32(c.Y-corner.Y)
		keys[i] = y/stripHeight<<18 | x<<3 | y%stripHeight
	}
	slices.Sort(keys)
	var body []byte
	var strip, next int
	for len(keys) > 0 {
		place, column := int(keys[0]>>3), 0
		for ; len(keys) > 0 && int(keys[0]>>3) == place; keys = keys[1:] {
			column |= 1 << (keys[0] & 7)
		}
		for ; strip < place>>15; strip++ {
			body, next = append(body, 'z'), 0
		}
		x := place & (1<<15 - 1)
		body, next = append(appendGap(body, x-next), digits[column]), x+1
	}
	return string(body)
}

// appendGap writes n empty columns.
func appendGap(body []byte, n int) []byte {
	for ; n > longestGap; n -= longestGap {
		body = append(body, "yz"...)
	}
	if n >= 4 {
		return append(body, 'y', digits[n-4])
	}
	return append(body, [...]string{"", "0", "w", "x"}[n]...)
}

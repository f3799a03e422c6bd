// Package number converts between Lua 5.1's numbers and text.
package number

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Blanks are the bytes that C counts as white space.
const Blanks = " \t\n\v\f\r"

// Append adds x to text as C's "%.14g" would. Every NaN is "nan", since its sign depends on the processor.
func Append(text []byte, x float64) []byte {
	switch {
	case math.Abs(x) < 1e14 && x == math.Trunc(x) && (x != 0 || !math.Signbit(x)):
		return strconv.AppendInt(text, int64(x), 10)
	case math.IsNaN(x):
		return append(text, "nan"...)
	case math.IsInf(x, 1):
		return append(text, "inf"...)
	case math.IsInf(x, -1):
		return append(text, "-inf"...)
	}
	return strconv.AppendFloat(text, x, 'g', 14, 64)
}

// Parse reads a decimal or hexadecimal number, with blanks allowed around it, as C's strtod would.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, Blanks)
	if strings.Contains(text, "_") {
		return 0, false
	}
	_, digits := cutSign(text)
	if strings.EqualFold(digits, "nan") {
		return math.NaN(), true
	}
	if hasHexPrefix(digits) && !strings.ContainsAny(digits, "pP") {
		text += "p0" // Go insists on an exponent
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// ParseBase reads a whole number in a base from 2 to 36, as C's strtoul would.
func ParseBase(text string, base int) (float64, bool) {
	negative, digits := cutSign(strings.Trim(text, Blanks))
	if base == 16 && hasHexPrefix(digits) {
		digits = digits[2:]
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err == nil && negative {
		n = -n
	}
	return float64(n), err == nil || errors.Is(err, strconv.ErrRange)
}

func cutSign(text string) (negative bool, rest string) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

func hasHexPrefix(text string) bool {
	return strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
}

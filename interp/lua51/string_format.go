package lua51

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// directive is one conversion of C's printf, such as %-8.3f.
type directive struct {
	flags     string
	width     int
	precision int // -1 when not given
	verb      byte
}

func (d *directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func stringFormat(t *thread) int {
	format := t.checkString(1)
	var result strings.Builder
	for n := 2; ; {
		plain, rest, found := strings.Cut(format, "%")
		t.write(&result, plain)
		if !found {
			return t.giveString(result.String())
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			t.write(&result, "%")
			continue
		}
		if n > t.GetTop() {
			t.failArgument(n, "no value")
		}
		var d directive
		d, format = t.parseDirective(rest)
		t.write(&result, t.convert(&d, n))
		n++
	}
}

func (t *thread) parseDirective(text string) (d directive, rest string) {
	const flags = "-+ #0"
	rest = strings.TrimLeft(text, flags)
	if d.flags = text[:len(text)-len(rest)]; len(d.flags) > len(flags) {
		t.fail("invalid format (repeated flags)")
	}
	digits := func() (n int) {
		for count := 1; rest != "" && '0' <= rest[0] && rest[0] <= '9'; count++ {
			if count > 2 {
				t.fail("invalid format (width or precision too long)")
			}
			n, rest = 10*n+int(rest[0]-'0'), rest[1:]
		}
		return n
	}
	d.width, d.precision = digits(), -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		d.precision = digits()
	}
	if rest == "" {
		t.fail("invalid option '%%' to 'format'")
	}
	d.verb = rest[0]
	return d, rest[1:]
}

// convert formats argument n.
func (t *thread) convert(d *directive, n int) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(t.checkInt(n))}), false)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		x := t.checkNumber(n)
		if t.shared.prefers54 && isInexact(x) {
			t.fail("%s", inexactCause("the number for %"+string(d.verb)))
		}
		return d.integer(x)
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(t.checkNumber(n))
	case 'q':
		return t.quote(t.checkString(n))
	case 's':
		if t.shared.prefers54 {
			t.Replace(n, t.tostring(t.Get(n)))
		}
		s := t.shownArgument(n)
		if d.precision >= 0 {
			s = s[:min(len(s), d.precision)]
		}
		return d.pad("", s, false)
	}
	t.fail("invalid option '%%%s' to 'format'", []byte{d.verb})
	return ""
}

// shownArgument is argument n as text. What is neither a string nor a number goes through tostring, as in Lua 5.4.
func (t *thread) shownArgument(n int) string {
	text, ok := asString(t.Get(n))
	if !ok {
		text, ok = asString(t.tostring(t.Get(n)))
	}
	if !ok {
		t.fail("'__tostring' must return a string")
	}
	return text
}

// pad brings a prefix and a body up to the width. Zeros go between the two.
func (d *directive) pad(prefix, body string, allowZeros bool) string {
	missing := d.width - len(prefix) - len(body)
	switch {
	case missing <= 0:
		return prefix + body
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", missing)
	case allowZeros && d.has('0'):
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d *directive) integer(x float64) string {
	signed := d.verb == 'd' || d.verb == 'i'
	bits := uint64(1 << 63) // what does not fit, as on amd64
	if math.Abs(x) < 1<<63 {
		bits = uint64(int64(x))
	} else if !signed && x > 0 && x < 1<<64 {
		bits = uint64(x)
	}
	prefix, base := "", 10
	switch {
	case signed:
		if prefix = d.sign(int64(bits) < 0); prefix == "-" {
			bits = -bits
		}
	case d.verb == 'o':
		base = 8
	case d.verb != 'u':
		if base = 16; d.has('#') && bits != 0 {
			prefix = "0" + string(d.verb)
		}
	}
	digits := ""
	if bits != 0 || d.precision != 0 {
		digits = strconv.FormatUint(bits, base)
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if d.verb == 'o' && d.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	if d.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return d.pad(prefix, digits, d.precision < 0)
}

func (d *directive) float(x float64) string {
	sign, size := d.sign(math.Signbit(x) && !math.IsNaN(x)), math.Abs(x)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		word := FormatNumber(size)
		if d.verb < 'a' {
			word = strings.ToUpper(word)
		}
		return d.pad(sign, word, false)
	}
	precision := d.precision
	if precision < 0 {
		precision = 6
	} else if precision == 0 && d.verb|0x20 == 'g' {
		precision = 1
	}
	if d.has('#') {
		return d.pad(sign, fmt.Sprintf("%#.*"+string(d.verb), precision, size), true)
	}
	return d.pad(sign, strconv.FormatFloat(size, d.verb, precision, 64), true)
}

// quote writes s as a string literal.
func (t *thread) quote(s string) string {
	var result strings.Builder
	result.WriteByte('"')
	for {
		at := strings.IndexAny(s, "\"\\\n\r\x00")
		if at < 0 {
			t.write(&result, s)
			return result.String() + `"`
		}
		t.write(&result, s[:at])
		switch s[at] {
		case '\r':
			result.WriteString(`\r`)
		case 0:
			result.WriteString(`\000`)
		default:
			result.WriteByte('\\')
			result.WriteByte(s[at])
		}
		s = s[at+1:]
	}
}

// Package npy reads and writes two-dimensional arrays of numbers in NumPy's format.
//
// The library npyio is not used: it links in a linear algebra package of 3 MB, and panics at a damaged header.
package npy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

const magic = "\x93NUMPY"

var errHeader = errors.New("the NumPy file's header is cut short or damaged")

// Is reports whether a file is NumPy's.
func Is(file []byte) bool { return bytes.HasPrefix(file, []byte(magic)) }

// Header returns what comes before the rows of an array, whose elements have a type such as "|u1".
func Header(dtype string, width, height int64) string {
	const alignment, prefix = 64, len(magic) + 4
	fields := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", dtype, height, width)
	fields += strings.Repeat(" ", -(prefix+len(fields)+1)&(alignment-1)) + "\n"
	return magic + "\x01\x00" + string(binary.LittleEndian.AppendUint16(nil, uint16(len(fields)))) + fields
}

// An Array is a file's elements, where they lie.
type Array struct {
	Width, Height int

	data         []byte
	across, down int // in bytes, from one element to the next
	element      func([]byte) float64
}

// At returns the element a[y, x].
func (a *Array) At(x, y int) float64 { return a.element(a.data[x*a.across+y*a.down:]) }

// Parse reads a file of booleans, integers or floats, in either order of bytes and of axes.
func Parse(file []byte) (*Array, error) {
	h, data, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	shape, dtype := h.shape, h.dtype
	if len(shape) != 2 {
		return nil, fmt.Errorf("the array has the shape %s, and a grid needs two dimensions", tuple(shape))
	}
	element, size := elementReader(dtype)
	if element == nil {
		return nil, fmt.Errorf("the array has the type %s, and a grid needs booleans, integers, float32 or float64", textutil.Quote(dtype))
	}
	a := &Array{Width: shape[1], Height: shape[0], data: data, across: size, down: size * shape[1], element: element}
	if h.fortran {
		a.across, a.down = size*shape[0], size
	}
	switch {
	case a.Width > 0 && a.Height > len(data)/size/a.Width:
		return nil, fmt.Errorf("the NumPy file is cut short: it has %d elements, too few for the shape %s", len(data)/size, tuple(shape))
	case len(data) > a.Width*a.Height*size:
		return nil, errors.New("the NumPy file goes on after its array; save each array in a file of its own")
	}
	return a, nil
}

type header struct {
	dtype   string
	fortran bool
	shape   []int
}

// readHeader reads the three fields of the Python dictionary that a file begins with, and returns what follows it.
func readHeader(file []byte) (h header, data []byte, err error) {
	const version, longest = len(magic), 1 << 16
	if len(file) < version+6 {
		return h, nil, errHeader
	}
	length, data := int(binary.LittleEndian.Uint32(file[version+2:])), file[version+6:]
	switch file[version] {
	case 1:
		length, data = length&0xffff, file[version+4:]
	case 2, 3:
	default:
		return h, nil, fmt.Errorf("this is version %d of NumPy's format, and gridsh reads 1 to 3", file[version])
	}
	if length > min(len(data), longest) {
		return h, nil, errHeader
	}
	field := func(name, value string) [][]byte {
		return regexp.MustCompile(`['"]` + name + `['"]\s*:\s*` + value).FindSubmatch(data[:length])
	}
	dtype, order, shape := field("descr", `('[^']*'|"[^"]*"|\[.*\])`), field("fortran_order", `(True|False)`), field("shape", `\((.*?)\)`)
	if dtype == nil || order == nil || shape == nil {
		return h, nil, errHeader
	}
	h.dtype, h.fortran = strings.Trim(string(dtype[1]), `'"`), string(order[1]) == "True"
	for word := range strings.FieldsSeq(strings.ReplaceAll(string(shape[1]), ",", " ")) {
		side, err := strconv.Atoi(strings.TrimSuffix(word, "L")) // as Python 2 wrote some integers
		if err != nil || side < 0 {
			return h, nil, errHeader
		}
		h.shape = append(h.shape, side)
	}
	return h, data[length:], nil
}

// tuple writes a shape as Python does.
func tuple(shape []int) string {
	sides := strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", ")
	if len(shape) == 1 {
		sides += ","
	}
	return "(" + textutil.Truncate(sides, 80) + ")"
}

// elementReader returns nil for a type that is not a plain number.
func elementReader(dtype string) (read func([]byte) float64, size int) {
	var order binary.ByteOrder = binary.LittleEndian
	if strings.HasPrefix(dtype, ">") {
		order = binary.BigEndian
	}
	switch strings.TrimLeft(dtype, "<>|=") {
	case "b1", "u1":
		return func(b []byte) float64 { return float64(b[0]) }, 1
	case "i1":
		return func(b []byte) float64 { return float64(int8(b[0])) }, 1
	case "u2":
		return func(b []byte) float64 { return float64(order.Uint16(b)) }, 2
	case "i2":
		return func(b []byte) float64 { return float64(int16(order.Uint16(b))) }, 2
	case "u4":
		return func(b []byte) float64 { return float64(order.Uint32(b)) }, 4
	case "i4":
		return func(b []byte) float64 { return float64(int32(order.Uint32(b))) }, 4
	case "u8":
		return func(b []byte) float64 { return float64(order.Uint64(b)) }, 8
	case "i8":
		return func(b []byte) float64 { return float64(int64(order.Uint64(b))) }, 8
	case "f4":
		return func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }, 4
	case "f8":
		return func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }, 8
	}
	return nil, 0
}

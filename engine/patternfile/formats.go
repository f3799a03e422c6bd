package patternfile

import (
	"bufio"
	"iter"
	"strings"
)

// A Format is one of the formats that can be written.
type Format int

// The formats. Each keeps a world whole: cells, position, rule, generation and
// comments, and a grid's size and border. What a format has no field for goes in
// a comment, which other programs ignore. Plaintext and Life106 hold only two states.
const (
	RLE Format = iota
	Plaintext
	Life106
	Macrocell
	numPy // only the states, of a grid or of a pattern's bounds
)

// A format is all that the package knows of one kind of file.
type format struct {
	name string

	// matches looks at a decoder that has read the preamble, and is on the first line of cells.
	matches func(*decoder) bool
	read    func(*decoder) error

	// These are for a format that is written too.
	id         Format
	extensions []string
	write      func(*encoder, *bufio.Writer) error
}

// formats lists the formats in the order in which they are tried.
var formats = []format{
	{
		name: "macrocell", matches: (*decoder).isMacrocell, read: (*decoder).readMacrocell,
		id: Macrocell, extensions: []string{".mc"}, write: (*encoder).writeMacrocell,
	},
	{name: "MCell", matches: (*decoder).isMCell, read: (*decoder).readMCell},
	{
		name: "RLE", matches: (*decoder).isRLE, read: (*decoder).readRLE,
		id: RLE, extensions: []string{".rle"}, write: (*encoder).writeRLE,
	},
	{
		name: "Life 1.06", matches: (*decoder).isLife106, read: (*decoder).readLife106,
		id: Life106, extensions: []string{".lif", ".life"}, write: (*encoder).writeLife106,
	},
	{name: "[WxH]bits", matches: (*decoder).isBits, read: (*decoder).readBits},
	{name: "Life 1.05", matches: (*decoder).isLife105, read: (*decoder).readLife105},
	{
		name: "plaintext", matches: (*decoder).isPlaintext, read: (*decoder).readPlaintext,
		id: Plaintext, extensions: []string{".cells"}, write: (*encoder).writePlaintext,
	},
}

// recognise returns the reader for the cells, or nil.
func (d *decoder) recognise() func(*decoder) error {
	for _, f := range formats {
		if f.matches(d) {
			return f.read
		}
	}
	return nil
}

func formatNames() string {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// writable returns the format that has an id, if there is one.
func writable(id Format) (format, bool) {
	if id == numPy { // it is not text, so Load knows it before it tries the formats
		return format{id: numPy, extensions: []string{".npy"}, write: (*encoder).writeNumPy}, true
	}
	for _, f := range formats {
		if f.write != nil && f.id == id {
			return f, true
		}
	}
	return format{}, false
}

// Extensions gives the extension, such as ".rle", of each kind of file that can be written, and its format.
func Extensions() iter.Seq2[string, Format] {
	return func(yield func(string, Format) bool) {
		for id := RLE; ; id++ {
			f, ok := writable(id)
			if !ok {
				return
			}
			for _, extension := range f.extensions {
				if !yield(extension, id) {
					return
				}
			}
		}
	}
}

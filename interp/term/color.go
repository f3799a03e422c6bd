package term

import (
	"os"
	"strings"
)

// ColorDepth is how many colours an output may use.
type ColorDepth uint8

// The depths.
const (
	NoColor ColorDepth = iota
	Color256
	TrueColor
)

// ColorModes lists what SetColor takes.
func ColorModes() []string { return []string{"auto", "always", "never"} }

// SetColor applies the user's wish about colour. The mode "auto", which is the
// default, means colour on a terminal unless NO_COLOR is set.
func (t *Terminal) SetColor(mode string) {
	t.Out.depth, t.Err.depth = colorDepth(mode, t.Out.terminal), colorDepth(mode, t.Err.terminal)
}

func colorDepth(mode string, terminal bool) ColorDepth {
	if mode == "never" || mode == "auto" && (!terminal || os.Getenv("NO_COLOR") != "") {
		return NoColor
	}
	if v := os.Getenv("COLORTERM"); v == "truecolor" || v == "24bit" || os.Getenv("WT_SESSION") != "" {
		return TrueColor
	}
	return Color256
}

// ColorDepth is how many colours may be written.
func (o *Output) ColorDepth() ColorDepth { return o.depth }

// Style is the parameters of an SGR escape sequence. The named ones come from
// the user's own palette, so they suit light and dark terminals alike.
type Style string

// The styles.
const (
	Plain      Style = ""
	Bold       Style = "1"
	Dim        Style = "2"
	Underlined Style = "4"
	Reverse    Style = "7"
	Red        Style = "31"
	Green      Style = "32"
	Yellow     Style = "33"
	Blue       Style = "34"
	Magenta    Style = "35"
	Cyan       Style = "36"
)

// Paint returns text in the style, or as it is if this output has no colour.
func (o *Output) Paint(style Style, text string) string {
	if o.depth == NoColor || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// StripEscapes removes CSI sequences, such as those that colour text or move the cursor.
func StripEscapes(text string) string {
	var plain strings.Builder
	for {
		before, sequence, found := strings.Cut(text, "\x1b[")
		plain.WriteString(before)
		end := strings.IndexFunc(sequence, endsSequence)
		if !found || end < 0 {
			return plain.String()
		}
		text = sequence[end+1:]
	}
}

func endsSequence(r rune) bool { return '@' <= r && r <= '~' }

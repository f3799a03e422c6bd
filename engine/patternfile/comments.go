package patternfile

import (
	"bufio"
	"bytes"
	"strings"

	"github.com/gridsh/gridsh/engine/machine"
)

// A world keeps its comments as RLE spells them: "#N " and the pattern's name, "#O " and its
// discoverer, or "#C " and any other remark. The other formats have one kind of comment, in which
// labels mark the first two, as in LifeWiki's plaintext files.
var labels = [...]struct{ tag, label string }{{"#N", "Name:"}, {"#O", "Author:"}}

// splitComment separates a line such as "#P 3 4" into "P" and "3 4".
func splitComment(line []byte) (tag string, value []byte) {
	end := 1
	for end < len(line) && isLetter(line[end]) {
		end++
	}
	return strings.ToUpper(string(line[1:end])), bytes.TrimLeftFunc(line[end:], isBlank)
}

// keepComment keeps a line that begins with # or !, or a line of prose.
func (d *decoder) keepComment(line []byte) {
	if line[0] != '#' && line[0] != '!' {
		d.keep("#C", string(line))
		return
	}
	if line[0] == '!' {
		d.keepLabelled(string(line[1:]))
		return
	}
	tag, _ := splitComment(line)
	text := strings.TrimPrefix(string(line[1+len(tag):]), " ")
	switch tag {
	case "N", "O", "C":
		d.keep("#"+tag, text)
	case "D":
		d.keepLabelled(text)
	case "":
		d.keep("#C", text)
	default:
		d.keep("#C", string(line[1:]))
	}
}

func (d *decoder) keepLabelled(text string) {
	for _, l := range labels {
		if value, found := strings.CutPrefix(text, l.label); found {
			d.keep(l.tag, strings.TrimPrefix(value, " "))
			return
		}
	}
	if looksLabelled(text) {
		text = text[1:]
	}
	d.keep("#C", text)
}

// looksLabelled reports whether a remark needs one more space in front, so as not to be taken for a name or an author.
func looksLabelled(text string) bool {
	text = strings.TrimLeft(text, " ")
	return strings.HasPrefix(text, labels[0].label) || strings.HasPrefix(text, labels[1].label)
}

func (d *decoder) keep(tag, text string) {
	if len(d.comments) == cap(d.comments) && len(d.comments) >= 1<<12 {
		machine.Claim(64 * int64(len(d.comments)))
	}
	d.comments = append(d.comments, strings.TrimRight(tag+" "+text, " "))
}

// maxCommentLine keeps a comment within the line that Golly reads; it would take the rest for cells.
const maxCommentLine = 9000

// writeComments writes the world's comments. opening begins each of them in a format that has one kind, and is "" in others.
func (e *encoder) writeComments(w *bufio.Writer, opening string) {
	for _, comment := range e.world.Comments() {
		tag, text := "#C", comment
		if first, rest, _ := strings.Cut(comment, " "); first == "#N" || first == "#O" || first == "#C" {
			tag, text = first, rest
		}
		for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r", "\n"), "\n") {
			for ; len(line) > maxCommentLine; line = line[maxCommentLine:] {
				writeComment(w, opening, tag, line[:maxCommentLine])
			}
			writeComment(w, opening, tag, line)
		}
	}
}

func writeComment(w *bufio.Writer, opening, tag, text string) {
	if _, isOurs := parseNote([]byte(text)); isOurs || opensRuleComment([]byte(text)) {
		text = `"` + text + `"` // or it would be obeyed
	}
	line := tag + " " + text
	if opening != "" {
		line = opening + text
		if looksLabelled(text) {
			line = opening + " " + text
		}
		for _, l := range labels {
			if l.tag == tag {
				line = opening + l.label + " " + text
			}
		}
	}
	_, _ = w.WriteString(strings.TrimRight(line, " ") + "\n")
}

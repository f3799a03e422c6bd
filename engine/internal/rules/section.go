package rules

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// Section returns the text of a .rule file that defines the rule, starting with
// its @RULE line. It is empty for a rule that its spelling defines.
func (r *Rule) Section() string {
	if !r.filed || r.source != "" {
		return r.source
	}
	var text strings.Builder
	fmt.Fprintf(&text, "@RULE %s\n\n@TREE\n", r.name)
	r.transition.Tree().write(&text)
	text.WriteString("\n@COLORS\n")
	for state, c := range r.colors {
		fmt.Fprintf(&text, "%d %d %d %d\n", state, c.R, c.G, c.B)
	}
	heading := "\n@NAMES\n"
	for state, name := range r.stateNames {
		if name != "" {
			fmt.Fprintf(&text, "%s%d %s\n", heading, state, textutil.Clean(strings.Join(strings.Fields(name), " ")))
			heading = ""
		}
	}
	return text.String()
}

// write lists the nodes level by level, from the bottom.
func (t *Tree) write(text *strings.Builder) {
	entries := 0
	for _, level := range t.Levels {
		entries += len(level)
	}
	fmt.Fprintf(text, "num_states=%d\nnum_neighbors=%d\nnum_nodes=%d\n", t.States, len(t.Levels)-1, entries/t.States)
	firstBelow, written := 0, 0
	for height := 1; height <= len(t.Levels); height++ {
		level := t.Levels[len(t.Levels)-height]
		for i, entry := range level {
			if i%t.States == 0 {
				text.WriteString(strconv.Itoa(height))
			}
			child := int(entry)
			if height > 1 {
				child = firstBelow + child/t.States
			}
			text.WriteByte(' ')
			text.WriteString(strconv.Itoa(child))
			if (i+1)%t.States == 0 {
				text.WriteByte('\n')
			}
		}
		firstBelow, written = written, written+len(level)/t.States
	}
}

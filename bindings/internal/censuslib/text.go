package censuslib

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/term"
)

type identity census.Identity

func (id identity) String() string {
	text := string(id.Kind)
	switch id.Kind {
	case census.Unknown, census.Empty:
		return text
	case census.Oscillator, census.Gun:
		text += fmt.Sprintf(" of period %d", id.Period)
	case census.Spaceship, census.Puffer, census.Rake:
		text += fmt.Sprintf(" of period %d, moving (%d, %d)", id.Period, id.DX, id.DY)
	}
	if id.Name != "" {
		text = id.Name + ": " + text
	}
	if id.Code != "" {
		text += ", " + id.Code
	}
	return text
}

func (id identity) Caption() string { return id.String() }

type fate census.Fate

func (f fate) Caption() string {
	if !f.Settled {
		return fmt.Sprintf("not settled after %s, with %s", textutil.Count(f.Generation, "generation"), textutil.Count(f.Population, "cell"))
	}
	return fmt.Sprintf("settles after %s, with %s and period %v", textutil.Count(f.Generation, "generation"), textutil.Count(f.Population, "cell"), f.Period)
}

func (f fate) String() string {
	var rows [][]string
	for _, o := range f.Objects {
		rows = append(rows, []string{strconv.FormatUint(o.Count, 10), label(o), o.Code})
	}
	text := f.Caption() + columns(rows)
	if f.Strays > 0 {
		text += "\n" + textutil.Count(f.Strays, "cell") + " in no object"
	}
	return text
}

func label(o census.Count) string {
	switch {
	case o.Name != "":
		return o.Name
	case o.Kind == census.StillLife:
		return string(o.Kind)
	}
	return fmt.Sprintf("period %d %s", o.Period, o.Kind)
}

func (r *report) objectCount() (n uint64) {
	for _, s := range r.tally.Objects {
		n += s.Count
	}
	return n
}

func (r *report) Caption() string {
	source := fmt.Sprintf("from the root '%s'", term.Clean(r.Root))
	if r.Own {
		source = "from a function"
	} else if r.Symmetry != "" {
		source = "in " + term.Clean(r.Symmetry) + " " + source
	}
	return fmt.Sprintf("%s of %v %s left %s of %s", textutil.Count(r.tally.Soups, "soup"), r.rule, source,
		textutil.Count(r.objectCount(), "object"), textutil.Count(len(r.tally.Objects), "kind"))
}

func (r *report) String() string {
	text, total := r.Caption(), float64(r.objectCount())
	objects, failures := r.tally.Rank(r.rule, r.Root)
	if r.explosive {
		text += fmt.Sprintf("\n%v is explosive: too many of its soups grow without settling, so the census stopped early", r.rule)
	}
	for _, f := range failures {
		text += fmt.Sprintf("\n%s did not settle (%s); the first is '%s'", textutil.Count(f.Count, "soup"), f.Kind, term.Clean(f.Soup))
	}
	if len(objects) == 0 {
		return text + r.longestText()
	}
	rows := [][]string{{"count", "   share", "object", "first soup", "apgcode"}}
	for _, o := range objects {
		share := fmt.Sprintf("%7.3f%%", 100*float64(o.Count)/total)
		rows = append(rows, []string{strconv.FormatUint(o.Count, 10), share, label(o), term.Clean(o.Soup), term.Clean(o.Code)})
	}
	return text + "\n" + columns(rows) + r.longestText()
}

func (r *report) longestText() string {
	if len(r.tally.Longest) == 0 {
		return ""
	}
	rows := [][]string{{"lifespan", "longest-lived soups"}}
	for _, l := range r.tally.Longest {
		rows = append(rows, []string{strconv.FormatInt(l.Generations, 10), term.Clean(r.soupName(l.Soup))})
	}
	return "\n" + columns(rows)
}

// columns lays out a table, each row after a line break, with its first column set to the right.
func columns(rows [][]string) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row[0]))
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintf(table, "\n%*s\t%s", width, row[0], strings.Join(row[1:], "\t"))
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String()
}

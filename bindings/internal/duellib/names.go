package duellib

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/interp/term"
)

// nameAll names each entrant by the shortest end of its path that tells it
// apart. Those that nothing tells apart are numbered: safe, safe#2.
func nameAll(entrants []*entrant) {
	choices := make([][]string, len(entrants))
	for i, e := range entrants {
		choices[i] = e.possibleNames()
	}
	taken := map[string]bool{}
	for i, e := range entrants {
		best := slices.IndexFunc(choices[i], func(name string) bool {
			return !slices.ContainsFunc(choices, func(other []string) bool {
				return slices.Contains(other, name) && !slices.Equal(other, choices[i])
			})
		})
		name := safeName(choices[i][max(best, 0)])
		e.name = name
		for n := 2; taken[e.name]; n++ {
			e.name = fmt.Sprintf("%s#%d", name, n)
		}
		taken[e.name] = true
	}
}

// possibleNames lists the ends of the path from the shortest: first without
// its extension, then with it.
func (e *entrant) possibleNames() []string {
	if e.path == "" {
		return []string{e.label}
	}
	parts := strings.Split(filepath.ToSlash(filepath.Clean(e.path)), "/")
	var bare, whole []string
	for i := range slices.Backward(parts) {
		end := strings.Join(parts[i:], "/")
		bare, whole = append(bare, strings.TrimSuffix(end, path.Ext(end))), append(whole, end)
	}
	return append(bare, whole...)
}

func safeName(name string) string {
	const columns = 80
	if name = term.Truncate(sandbox.OneLine(name), columns); !harmless(name) {
		name = "_" + name
	}
	return name
}

// harmless reports whether a name can go to a terminal, and to a spreadsheet,
// which would take one that begins with a sign for a formula.
func harmless(name string) bool {
	return name != "" && !strings.ContainsAny(name[:1], "=+-@") && !strings.ContainsAny(name, "\t\n") && term.Clean(name) == name
}

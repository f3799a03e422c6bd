package sandbox

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/interp/term"
)

// PathNames lists what a file may be called: the ends of its path from the
// shortest, first without its extension and then with it.
func PathNames(file string) []string {
	parts := strings.Split(filepath.ToSlash(filepath.Clean(file)), "/")
	var bare, whole []string
	for i := range slices.Backward(parts) {
		end := strings.Join(parts[i:], "/")
		bare, whole = append(bare, strings.TrimSuffix(end, path.Ext(end))), append(whole, end)
	}
	return append(bare, whole...)
}

// ChooseNames gives each of several entries the first of its choices that tells
// it apart. Those that nothing tells apart are numbered: safe, safe#2.
func ChooseNames(choices [][]string) []string {
	first, shared := map[string][]string{}, map[string]bool{}
	for _, own := range choices {
		for _, name := range own {
			if first[name] == nil {
				first[name] = own
			} else if !slices.Equal(first[name], own) {
				shared[name] = true
			}
		}
	}
	names, taken := make([]string, len(choices)), map[string]bool{}
	for i, own := range choices {
		best := slices.IndexFunc(own, func(name string) bool { return !shared[name] })
		name := SafeName(own[max(best, 0)])
		names[i] = name
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s#%d", name, n)
		}
		taken[names[i]] = true
	}
	return names
}

// SafeName makes an untrusted name short and Harmless.
func SafeName(name string) string {
	const columns = 80
	name = term.Truncate(OneLine(name), columns)
	if !Harmless(name) {
		name = "_" + name
	}
	return name
}

// Harmless reports whether a name can go to a terminal, and to a spreadsheet,
// which would take one that begins with a sign for a formula.
func Harmless(name string) bool {
	return name != "" && !strings.ContainsAny(name[:1], "=+-@") && !strings.ContainsAny(name, "\t\n") && term.Clean(name) == name
}

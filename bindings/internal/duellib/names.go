package duellib

import "github.com/gridsh/gridsh/bindings/internal/host/sandbox"

// nameAll names each entrant by its label, or by the shortest end of its path that tells it apart.
func nameAll(entrants []*entrant) {
	choices := make([][]string, len(entrants))
	for i, e := range entrants {
		choices[i] = []string{e.label}
		if e.path != "" {
			choices[i] = sandbox.PathNames(e.path)
		}
	}
	for i, name := range sandbox.ChooseNames(choices) {
		entrants[i].name = name
	}
}

func safeName(name string) string { return sandbox.SafeName(name) }

func harmless(name string) bool { return sandbox.Harmless(name) }

package duellib

import "github.com/gridsh/gridsh/bindings/internal/host/sandbox"

// nameAll names each entrant by its label, or by the shortest end of its path that tells it apart.
func nameAll(entrants []*entrant) {
	choices := make([][]string, len(entrants))
	for i, e := range entrants {
		choices[i] = e.possibleNames()
	}
	for i, name := range sandbox.ChooseNames(choices) {
		entrants[i].name = name
	}
}

func (e *entrant) possibleNames() []string {
	if e.path == "" {
		return []string{e.label}
	}
	names := sandbox.PathNames(e.path)
	if e.folder {
		return names[len(names)/2:] // what follows a dot is no extension
	}
	return names
}

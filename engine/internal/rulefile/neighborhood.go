package rulefile

// A neighborhood is one of the four in which a table can be written.
type neighborhood struct {
	name string
	size int

	// treeOrder has, for each neighbour in the order in which a tree asks for them, its place
	// in a transition, counted from 0 after the centre, or -1 if the table does not look at it.
	treeOrder []int

	symmetries []symmetry // besides none and permute
}

// A symmetry repeats each transition, turned and perhaps reflected. The orders are Golly's, since
// the first match wins.
type symmetry struct {
	name  string
	turns int
	// mirror is the place from which the first reflected copy takes its first neighbour, or -1 if there are no such copies.
	mirror int
}

var neighborhoods = []neighborhood{
	{"vonNeumann", 4, []int{0, 3, 1, 2}, []symmetry{
		{"rotate4", 4, -1}, {"rotate4reflect", 4, 3}, {"reflect_horizontal", 1, 0},
	}},
	{"Moore", 8, []int{7, 1, 5, 3, 0, 6, 2, 4}, []symmetry{
		{"rotate4", 4, -1}, {"rotate8", 8, -1}, {"rotate4reflect", 4, 0}, {"rotate8reflect", 8, 7}, {"reflect_horizontal", 1, 0},
	}},
	{"hexagonal", 6, []int{5, -1, -1, 2, 0, 4, 1, 3}, []symmetry{
		{"rotate2", 2, -1}, {"rotate3", 3, -1}, {"rotate6", 6, -1}, {"rotate6reflect", 6, 5},
	}},
	{"oneDimensional", 2, []int{-1, 0, 1, -1}, []symmetry{{"reflect", 2, -1}}},
}

// copies lists the copies of a transition. Each gives, for each neighbour, the place in the written line that describes it.
func (s symmetry) copies(size int) (copies [][]int) {
	add := func(first, direction int) {
		places := make([]int, size)
		for i := range places {
			places[i] = (first + direction*i + 2*size) % size
		}
		copies = append(copies, places)
	}
	for turn := range s.turns {
		add(turn*size/s.turns, 1)
	}
	for turn := 0; turn < s.turns && s.mirror >= 0; turn++ {
		add(s.mirror-turn*size/s.turns, -1)
	}
	return copies
}

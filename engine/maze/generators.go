package maze

import "github.com/gridsh/gridsh/engine/machine"

// backtracker digs on from the newest room, and backs up when it is stuck. It makes long winding corridors.
func (k *carver) backtracker() { k.grow(func(active int) int { return active - 1 }) }

// growingTree digs from the newest room half the time and from a random one otherwise.
func (k *carver) growingTree() {
	k.grow(func(active int) int {
		if k.coin() {
			return active - 1
		}
		return k.random.IntN(active)
	})
}

// grow digs from one of the active rooms, which choose picks, until none has a fresh neighbour.
func (k *carver) grow(choose func(active int) int) {
	for active := []cell{k.randomRoom()}; len(active) > 0 && k.going(); {
		i, last := choose(len(active)), len(active)-1
		if d, ok := k.freshNeighbour(active[i]); ok {
			active = append(active, k.join(active[i], d))
		} else {
			active[i], active = active[last], active[:last]
		}
	}
}

// prim joins a random room of the frontier at each turn. It makes many short dead ends.
func (k *carver) prim() {
	var frontier []cell
	known := k.newSet()
	room := k.randomRoom()
	k.dig(room)
	known.set(room)
	for k.going() {
		for d := north; d <= west; d++ {
			if next := k.beyond(room, d); k.rooms.has(next) && !known.has(next) {
				known.set(next)
				frontier = append(frontier, next)
			}
		}
		if len(frontier) == 0 {
			return
		}
		room = k.draw(&frontier)
		d, _ := k.joinedNeighbour(room)
		k.join(room, d)
	}
}

// kruskal takes the doors in random order, and opens each one whose two sides are not yet connected.
func (k *carver) kruskal() {
	// A door is listed as twice the number of its room, plus 1 if it leads south and not east.
	machine.Claim(12 * int64(k.columns*k.rows))
	doors := make([]cell, 0, 2*k.columns*k.rows)
	regions := make(unionFind, k.columns*k.rows)
	k.eachRoom(func(column, row int, _ cell) {
		number := cell(row*k.columns + column)
		if column < k.columns-1 {
			doors = append(doors, 2*number)
		}
		if row < k.rows-1 {
			doors = append(doors, 2*number+1)
		}
	})
	for len(doors) > 0 && k.going() {
		door := int(k.draw(&doors))
		number, d, other := door/2, east, door/2+1
		if door%2 == 1 {
			d, other = south, number+k.columns
		}
		if regions.union(number, other) {
			k.join(k.room(number%k.columns, number/k.columns), d)
		}
	}
}

// A unionFind holds disjoint sets of numbers. Each entry is the distance to a parent, so 0 marks a root.
type unionFind []int32

func (u unionFind) find(i int) int {
	for u[i] != 0 {
		u[i] += u[i+int(u[i])] // halving the path
		i += int(u[i])
	}
	return i
}

// union merges the sets of i and j, and reports whether they were apart.
func (u unionFind) union(i, j int) bool {
	i, j = u.find(i), u.find(j)
	u[max(i, j)] = int32(min(i, j) - max(i, j))
	return i != j
}

// aldousBroder wanders at random, and joins each room when it first comes to it. Every tree is equally likely.
func (k *carver) aldousBroder() {
	room := k.randomRoom()
	for left := k.columns*k.rows - 1; left > 0 && k.going(); {
		d := k.anyNeighbour(room)
		if !k.floor.has(k.beyond(room, d)) {
			k.join(room, d)
			left--
		}
		room = k.beyond(room, d)
	}
}

// wilson wanders from each fresh room until it meets the tree, and joins that walk without its loops. Remembering
// only the last way out of each room is what erases them. Every tree is equally likely.
func (k *carver) wilson() {
	machine.Claim(int64(k.span() / 2))
	wayOut := make([]direction, k.span()/2) // rooms are at least two cells apart
	k.dig(k.randomRoom())
	k.eachRoom(func(_, _ int, first cell) {
		for room := first; !k.floor.has(room) && k.going(); room = k.beyond(room, wayOut[room/2]) {
			wayOut[room/2] = k.anyNeighbour(room)
		}
		for room := first; !k.floor.has(room) && k.going(); room = k.beyond(room, wayOut[room/2]) {
			k.dig(room)
			k.dig(room + k.doors[wayOut[room/2]])
		}
	})
}

// huntAndKill digs until it is stuck, then hunts in reading order for a fresh room beside the maze. Since it
// begins at the top left, the first fresh room is always one, and the hunt never has to look back.
func (k *carver) huntAndKill() {
	k.eachRoom(func(_, _ int, room cell) {
		if k.floor.has(room) {
			return
		}
		if d, ok := k.joinedNeighbour(room); ok {
			k.join(room, d)
		}
		for d, ok := k.freshNeighbour(room); ok && k.going(); d, ok = k.freshNeighbour(room) {
			room = k.join(room, d)
		}
	})
}

// binaryTree opens each room to the north or to the east. It leaves a corridor along those two sides.
func (k *carver) binaryTree() {
	k.eachRoom(func(column, row int, room cell) {
		switch above, beside := row > 0, column < k.columns-1; {
		case above && (!beside || k.coin()):
			k.join(room, north)
		case beside:
			k.join(room, east)
		}
	})
}

// sidewinder cuts each row into runs, and opens one room of each run to the north.
func (k *carver) sidewinder() {
	run := 0
	k.eachRoom(func(column, row int, room cell) {
		run++
		if column < k.columns-1 && (row == 0 || k.coin()) {
			k.join(room, east)
			return
		}
		if row > 0 {
			k.join(k.room(column-k.random.IntN(run), row), north)
		}
		run = 0
	})
}

// eller works a row at a time, knowing only which rooms of that row are already connected. It joins some
// neighbours that are not, and then takes every group down to the next row at least once.
func (k *carver) eller() {
	groups, below := make(unionFind, k.columns), make(unionFind, k.columns)
	// By group: how many of its rooms have yet to choose, and 1 + the first column that went down.
	undecided, firstDown := make([]int32, k.columns), make([]int32, k.columns)
	for row := 0; row < k.rows && k.going(); row++ {
		last := row == k.rows-1
		for column := 0; column < k.columns-1 && k.going(); column++ {
			if (last || k.coin()) && groups.union(column, column+1) {
				k.join(k.room(column, row), east)
			}
		}
		if last {
			return
		}
		clear(below)
		clear(firstDown)
		for column := range k.columns {
			undecided[groups.find(column)]++
		}
		for column := 0; column < k.columns && k.going(); column++ {
			group := groups.find(column)
			if undecided[group]--; undecided[group] == 0 && firstDown[group] == 0 || k.coin() {
				k.join(k.room(column, row), south)
				if firstDown[group] == 0 {
					firstDown[group] = int32(column + 1)
				}
				below.union(int(firstDown[group]-1), column)
			}
		}
		groups, below = below, groups
	}
}

// division splits a chamber with a straight wall that has one door, and then each half in turn. All walls
// stand from the outset here, so a split is only the opening of its door.
func (k *carver) division() {
	type chamber struct{ column, row, columns, rows int }
	for stack := []chamber{{0, 0, k.columns, k.rows}}; len(stack) > 0 && k.going(); {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case c.columns == 1 && c.rows == 1:
		case c.columns > c.rows || c.columns == c.rows && k.coin():
			left := 1 + k.random.IntN(c.columns-1)
			k.join(k.room(c.column+left, c.row+k.random.IntN(c.rows)), west)
			stack = append(stack, chamber{c.column, c.row, left, c.rows}, chamber{c.column + left, c.row, c.columns - left, c.rows})
		default:
			above := 1 + k.random.IntN(c.rows-1)
			k.join(k.room(c.column+k.random.IntN(c.columns), c.row+above), north)
			stack = append(stack, chamber{c.column, c.row, c.columns, above}, chamber{c.column, c.row + above, c.columns, c.rows - above})
		}
	}
}

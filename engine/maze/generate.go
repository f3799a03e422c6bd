package maze

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/random"
)

// A Recipe says what maze to generate.
type Recipe struct {
	// Width and Height count cells of the map, walls included. They are odd, and at least 5.
	Width, Height int
	// Algorithm is one of Generators, or empty for the first.
	Algorithm string
	// Braid is the share of dead ends to open into loops, from 0 to 1.
	Braid float64
	// Terrain is the share of the floor that costs more than 1, from 0 to 1. It leaves the walls as they would be.
	Terrain float64
	// Trace makes the maze's picture play back its carving, until a wall is changed.
	Trace bool
}

type generator struct {
	name string
	run  func(*carver)
}

var generators = [...]generator{
	{"backtracker", (*carver).backtracker},
	{"kruskal", (*carver).kruskal},
	{"prim", (*carver).prim},
	{"wilson", (*carver).wilson},
	{"aldous_broder", (*carver).aldousBroder},
	{"eller", (*carver).eller},
	{"hunt_and_kill", (*carver).huntAndKill},
	{"growing_tree", (*carver).growingTree},
	{"binary_tree", (*carver).binaryTree},
	{"sidewinder", (*carver).sidewinder},
	{"division", (*carver).division},
}

// Generators returns the names that Recipe.Algorithm takes.
func Generators() []string {
	names := make([]string, len(generators))
	for i, g := range generators {
		names[i] = g.name
	}
	return names
}

// Generate makes a maze with its start at the top left of the outer wall and its goal at the bottom right.
// Unless it is braided, there is exactly one route between any two of its cells.
func Generate(ctx context.Context, r Recipe, source *random.Source) (*Maze, error) {
	i := slices.IndexFunc(generators[:], func(g generator) bool { return g.name == r.Algorithm || r.Algorithm == "" })
	if i < 0 {
		return nil, fmt.Errorf("unknown generator '%s'; the generators are %s", r.Algorithm, strings.Join(Generators(), ", "))
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	m, err := solid(r.Width, r.Height)
	if err != nil {
		return nil, err
	}
	k := newCarver(ctx, m, source)
	k.traced = r.Trace
	generators[i].run(k)
	m.start, m.goals = m.cellAt(1, 0), []cell{m.cellAt(m.width-2, m.height-1)}
	k.dig(m.start)
	k.dig(m.goals[0])
	if r.Braid > 0 {
		k.braid(r.Braid)
	}
	if r.Terrain > 0 {
		k.spreadTerrain(m, r.Terrain)
	}
	if k.err != nil {
		return nil, k.err
	}
	m.carving = k.carving
	return m, nil
}

func (r Recipe) check() error {
	for i, size := range [...]int{r.Width, r.Height} {
		name := [...]string{"width", "height"}[i]
		switch {
		case size < 5:
			return fmt.Errorf("the %s must be odd and at least 5, not %d", name, size)
		case size%2 == 0 && size <= maxCells:
			return fmt.Errorf("the %s must be odd, since it counts the walls too: try %d or %d, not %d", name, size-1, size+1, size)
		}
	}
	if !(r.Braid >= 0 && r.Braid <= 1) {
		return fmt.Errorf("braid must be from 0 to 1, not %g", r.Braid)
	}
	if !(r.Terrain >= 0 && r.Terrain <= 1) {
		return fmt.Errorf("terrain must be from 0 to 1, not %g", r.Terrain)
	}
	if r.Terrain > 0 {
		return checkWeightedSize(r.Width, r.Height)
	}
	return nil
}

// A carver digs a maze out of solid wall. The rooms are the cells whose x and y are both odd, and a generator
// joins them into a tree by opening doors, the cells between two rooms. A room not yet joined is still wall.
//
// Users keep seeds, so the order in which a generator draws its numbers must never change.
type carver struct {
	*floorPlan
	ctx           context.Context
	random        *random.Source
	columns, rows int     // of rooms
	rooms         cellSet // a room's neighbour off the map falls on the frame, which is not in this set
	doors         [4]cell // from a room to its door in each direction
	traced        bool
	carving       []cell // the cells dug, in order, if traced
	ticks         int
	err           error
}

func newCarver(ctx context.Context, m *Maze, source *random.Source) *carver {
	k := &carver{
		floorPlan: m.floorPlan, ctx: ctx, random: source,
		columns: m.width / 2, rows: m.height / 2, rooms: m.newSet(), doors: m.steps(),
	}
	k.eachRoom(func(_, _ int, room cell) { k.rooms.set(room) })
	return k
}

// going reports whether the maze is still wanted. Every loop asks it at every turn.
func (k *carver) going() bool {
	if k.ticks++; k.ticks%pollEvery == 0 {
		k.err = k.ctx.Err()
	}
	return k.err == nil
}

func (k *carver) room(column, row int) cell { return k.cellAt(2*column+1, 2*row+1) }

func (k *carver) randomRoom() cell { return k.room(k.random.IntN(k.columns), k.random.IntN(k.rows)) }

// eachRoom visits the rooms in reading order.
func (k *carver) eachRoom(visit func(column, row int, room cell)) {
	for row := 0; row < k.rows && k.err == nil; row++ {
		for column := 0; column < k.columns && k.going(); column++ {
			visit(column, row, k.room(column, row))
		}
	}
}

func (k *carver) beyond(room cell, d direction) cell { return room + 2*k.doors[d] }

// join opens a door and the rooms on both its sides, and returns the far one.
func (k *carver) join(room cell, d direction) cell {
	door := room + k.doors[d]
	far := door + k.doors[d]
	if k.traced {
		return k.digThrough(room, door, far)
	}
	floor := k.floor
	floor.set(room)
	floor.set(door)
	floor.set(far)
	return far
}

// digThrough is apart from join so that the usual case has nothing to keep across a call.
func (k *carver) digThrough(room, door, far cell) cell {
	k.dig(room)
	k.dig(door)
	k.dig(far)
	return far
}

// dig makes a cell floor.
func (k *carver) dig(c cell) {
	if k.traced && !k.floor.has(c) {
		k.carving = append(roomForOne(k.carving, 4), c)
	}
	k.floor.set(c)
}

// pick chooses at random among the neighbours of a room for which the cell at a given distance, 1 for the door
// or 2 for the neighbour, is open or is not.
func (k *carver) pick(room, distance cell, open bool) (direction, bool) {
	var choices [4]direction
	n := 0
	for d := north; d <= west; d++ {
		if k.rooms.has(k.beyond(room, d)) && k.floor.has(room+distance*k.doors[d]) == open {
			choices[n] = d
			n++
		}
	}
	if n <= 1 {
		return choices[0], n == 1
	}
	return choices[k.random.IntN(n)], true
}

func (k *carver) freshNeighbour(room cell) (direction, bool)  { return k.pick(room, 2, false) }
func (k *carver) joinedNeighbour(room cell) (direction, bool) { return k.pick(room, 2, true) }
func (k *carver) closedDoor(room cell) (direction, bool)      { return k.pick(room, 1, false) }

// anyNeighbour is one step of a random walk.
func (k *carver) anyNeighbour(room cell) direction {
	for {
		if d := direction(k.random.Uint64() >> 62); k.rooms.has(k.beyond(room, d)) {
			return d
		}
	}
}

func (k *carver) coin() bool { return k.random.Uint64()>>63 == 1 }

// draw removes a random cell from a list, whose order it does not keep.
func (k *carver) draw(list *[]cell) cell {
	cells := *list
	i, last := k.random.IntN(len(cells)), len(cells)-1
	drawn := cells[i]
	cells[i], *list = cells[last], cells[:last]
	return drawn
}

// braid opens dead ends, in random order, until the given share of them is gone.
func (k *carver) braid(share float64) {
	deadEnd := func(room cell) bool {
		exits := k.legalMoves(room) & 0xf
		return exits&(exits-1) == 0
	}
	var deadEnds []cell
	k.eachRoom(func(_, _ int, room cell) {
		if deadEnd(room) {
			deadEnds = append(deadEnds, room)
		}
	})
	for left := int(math.Round(share * float64(len(deadEnds)))); left > 0 && k.going(); {
		if room := k.draw(&deadEnds); deadEnd(room) {
			d, _ := k.closedDoor(room) // every room has two neighbours or more
			if left--; deadEnd(k.beyond(room, d)) {
				left--
			}
			k.join(room, d)
		}
	}
}

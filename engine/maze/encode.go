package maze

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/gridsh/gridsh/engine/machine"
)

// A wireForm is a maze, a trace or a walker as it passes between two processes.
type wireForm struct {
	Width, Height int
	Floor         cellSet
	Extra         []uint8
	Start         cell
	Goals         []cell

	Events []int32 // a cell and a tag for each
	Texts  []string
	Path   []image.Point
	Ended  bool
	Name   string

	Moves     []direction
	Facing    direction
	Sightings []int32 // a cell and a count of moves for each; none without fog
}

var errDamagedCopy = errors.New("the copy of a maze is damaged")

// Encode returns the JSON from which Decode makes a copy, in another process of the same program. It is not
// for keeping. A maze's carving is left out.
func Encode[T Maze | Trace | Walker](value *T) []byte {
	var p wireForm
	switch v := any(value).(type) {
	case *Maze:
		p.putMaze(v)
	case *Trace:
		p.putTrace(v)
	case *Walker:
		p.putWalker(v)
	}
	data, _ := json.Marshal(p) // It holds only whole numbers and text.
	return data
}

func (p *wireForm) putMaze(m *Maze) {
	const copies = 6 // as base64, in a buffer that doubles, and again in what is returned
	machine.Claim(copies * int64(len(m.floor)+len(m.extras())))
	p.Width, p.Height, p.Floor, p.Extra, p.Start, p.Goals = m.width, m.height, m.floor, m.extras(), m.start, m.goals
}

func (p *wireForm) putTrace(t *Trace) {
	p.putMaze(t.maze)
	p.Texts, p.Path, p.Ended, p.Name = t.texts, t.path, t.ended, t.name
	machine.Claim(32 * int64(len(t.events))) // as numbers, and then as text
	p.Events = make([]int32, 0, 2*len(t.events))
	for _, e := range t.events {
		p.Events = append(p.Events, int32(e.at), int32(e.tag))
	}
}

func (p *wireForm) putWalker(w *Walker) {
	p.putMaze(w.maze)
	p.Moves, p.Facing = w.moves, w.facing
	if w.fog != nil {
		for _, s := range w.fog.sightings {
			p.Sightings = append(p.Sightings, int32(s.at), s.moves)
		}
	}
}

// Decode returns the copy that Encode described. It builds it by the rules that hold for any other, so that no
// bytes can give a walker that has passed through a wall.
func Decode[T Maze | Trace | Walker](data []byte) (*T, error) {
	var p wireForm
	if err := json.Unmarshal(data, &p); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamagedCopy, err)
	}
	m, err := p.maze()
	if err != nil {
		return nil, err
	}
	var value *T
	switch v := any(&value).(type) {
	case **Maze:
		*v = m
	case **Trace:
		*v, err = p.trace(m)
	case **Walker:
		*v, err = p.walker(m)
	}
	return value, err
}

func (p *wireForm) maze() (*Maze, error) {
	if checkSize(p.Width, p.Height) != nil || len(p.Floor) < p.Width*p.Height/8 {
		return nil, errDamagedCopy
	}
	m := &Maze{floorPlan: newFloorPlan(p.Width, p.Height), start: p.Start, goals: p.Goals}
	if len(p.Floor) != len(m.floor) || p.Extra != nil && len(p.Extra) != m.span() {
		return nil, errDamagedCopy
	}
	for y := range m.height {
		for x := 0; x < m.width; x += 32 {
			c := m.cellAt(x, y)
			m.floor.add(c, p.Floor.from(c)&(1<<min(32, m.width-x)-1))
		}
	}
	onFloor := func(c cell) bool { return m.holds(c) && m.floor.has(c) }
	if m.start != nowhere && !onFloor(m.start) || !slices.IsSorted(m.goals) {
		return nil, errDamagedCopy
	}
	for _, goal := range m.goals {
		if !onFloor(goal) {
			return nil, errDamagedCopy
		}
	}
	for c, extra := range p.Extra {
		if extra == 0 {
			continue
		}
		if extra >= maxCost || !onFloor(cell(c)) {
			return nil, errDamagedCopy
		}
		m.putCost(cell(c), 1+int(extra))
	}
	return m, nil
}

func (p *wireForm) trace(m *Maze) (*Trace, error) {
	t := m.Trace()
	if len(p.Events)%2 != 0 || t.SetPath(p.Path) != nil {
		return nil, errDamagedCopy
	}
	t.texts, t.ended, t.name = p.Texts, p.Ended, p.Name
	for pair := range slices.Chunk(p.Events, 2) {
		c, g := cell(pair[0]), tag(pair[1])
		switch {
		case !m.holds(max(c, -c)) || -int(g) > len(t.texts):
			return nil, errDamagedCopy
		case c < 0:
			t.visit(-c, g)
		default:
			t.open(c, g)
		}
	}
	return t, nil
}

func (p *wireForm) walker(m *Maze) (*Walker, error) {
	w, err := m.Walker()
	if err != nil || len(p.Sightings)%2 != 0 {
		return nil, errDamagedCopy
	}
	for _, d := range p.Moves {
		w.facing = d & 3
		if w.Forward() != nil {
			return nil, errDamagedCopy
		}
	}
	w.facing = p.Facing & 3
	if p.Sightings != nil {
		w.fog = &fog{known: m.newSet()}
	}
	for pair := range slices.Chunk(p.Sightings, 2) {
		c := cell(pair[0])
		if c < margin || int(c) >= m.span() {
			return nil, errDamagedCopy
		}
		w.fog.known.set(c)
		w.fog.sightings = append(w.fog.sightings, sighting{c, pair[1]})
	}
	return w, nil
}

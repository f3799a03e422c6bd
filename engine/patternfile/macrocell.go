package patternfile

import (
	"errors"
	"math/big"
	"strconv"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/engine/world"
)

// A macrocell file lists the distinct squares of a quadtree, one on each line
// and numbered from 1, children before parents, the root last. "5 1 0 2 2" is
// a square of side 2^5 whose quarters are the squares 1, none, 2 and 2. The
// smallest squares are 8x8 pictures or, in files of rules with more than two
// states, 2x2 squares of level 1 whose quarters are states.
//
// Golly counts y upwards internally, which leaves the middle of the root
// between the rows 0 and 1, where ours is between -1 and 0.

// leafLevel is the level of an 8x8 picture, the smallest plane.Node.
const leafLevel = 3

// A square is a line of a macrocell file.
type square struct {
	level int
	line  int
	cells uint64 // up to leafLevel: bit 8*y+x
	node  int    // its number among the plane's nodes, if it is one
	used  bool   // a later square has it as a quarter
}

// A quadtree gathers the squares of a file.
type quadtree struct {
	*canvas
	squares []square // the first stands for an empty quarter
	nodes   []plane.Node
	lowest  int // the level of the smallest nodes: leafLevel, or 1 if they hold states
}

func (d *decoder) isMacrocell() bool { return d.stated == macrocell }

func (d *decoder) readMacrocell() error {
	d.left, d.top = new(big.Int), big.NewInt(1)
	c, err := d.newCanvas()
	if err != nil {
		return err
	}
	t := quadtree{canvas: c, squares: []square{{used: true}}, lowest: leafLevel}
	if c.rule.States() > 2 && len(d.line) > 0 && isDigit(d.line[0]) {
		t.lowest = 1
	}
	for ; !d.done; d.advance() {
		switch {
		case len(d.line) == 0:
		case d.line[0] == '#':
			d.keepComment(d.line)
		case isDigit(d.line[0]) || t.lowest == 1:
			err = t.readSquare()
		default:
			err = t.readLeaf()
		}
		if err != nil {
			return err
		}
	}
	if err := t.checkRoot(); err != nil {
		return err
	}
	p, err := t.pattern()
	if err != nil {
		return t.locate(err)
	}
	return c.finishWith(p)
}

// pattern puts the nodes on the plane, under a rule that has their states.
func (t *quadtree) pattern() (world.Pattern, error) {
	if t.lowest == 1 {
		return world.FromNodes(t.ctx, t.Store, rules.Inert(t.rule.States()), t.nodes)
	}
	p, err := t.Store.FromNodes(t.ctx, life.Conway(), t.nodes)
	if err != nil {
		return nil, err
	}
	return world.FromPattern(p), nil
}

// finishWith makes the file's world from a pattern that has its cells.
func (c *canvas) finishWith(p world.Pattern) error {
	if !c.isGrid && c.topology == (life.Topology{}) {
		if err := p.SetRule(c.runnableRule()); err != nil {
			return c.ruleFault(err)
		}
		return c.finish(p)
	}
	w, err := c.build(func() error { return nil })
	if err != nil {
		return err
	}
	if err := w.Place(c.ctx, p, big.NewInt(c.across.shift), big.NewInt(c.down.shift)); err != nil {
		return c.fault(err)
	}
	c.cutOff = p.Population().Cmp(w.Population()) > 0
	return c.finish(w)
}

// readLeaf reads an 8x8 picture such as "$.*$..*$***$".
func (t *quadtree) readLeaf() error {
	var cells uint64
	x, y := 0, 0
	for _, c := range t.line {
		switch {
		case c != '.' && c != '*' && c != '$':
			return t.errorf("want an 8x8 picture of . * and $, or five numbers, got %s", textutil.Quote(t.line))
		case c == '$':
			x, y = 0, y+1
		case x >= 8 || y >= 8:
			return t.errorf("the picture %s is larger than 8x8", textutil.Quote(t.line))
		case c == '*':
			cells |= 1 << (8*y + x)
			fallthrough
		default:
			x++
		}
	}
	t.append(square{level: leafLevel, cells: cells}, [4]int{})
	return nil
}

// readSquare reads a level and four quarters.
func (t *quadtree) readSquare() error {
	var numbers [5]int
	rest := t.line
	for i := range numbers {
		var word []byte
		word, rest = splitPoint(rest)
		n, err := strconv.ParseUint(string(word), 10, 31)
		if err != nil || i == len(numbers)-1 && len(rest) > 0 {
			return t.errorf("want five numbers, a level and four quarters, got %s", textutil.Quote(t.line))
		}
		numbers[i] = int(n)
	}
	s := square{level: numbers[0]}
	if s.level < 1 || s.level > plane.MaxLevel {
		return t.errorf("the level is %d, and must be from 1 to %d", s.level, plane.MaxLevel)
	}
	var children [4]int
	for i, number := range numbers[1:] {
		quarter, err := t.quarter(s.level, number)
		if err != nil {
			return err
		}
		children[i] = quarter.node
		if s.level <= leafLevel {
			half := 1 << (s.level - 1)
			s.cells |= quarter.cells << (i/2*8*half + i%2*half)
		}
	}
	t.append(s, children)
	return nil
}

// quarter returns what a number stands for in a square of the given level.
func (t *quadtree) quarter(level, number int) (square, error) {
	if level == 1 {
		state, err := t.state(number)
		return square{cells: uint64(min(state, 1)), node: int(state)}, err
	}
	own := len(t.squares)
	switch {
	case number == own:
		return square{}, t.errorf("node %d refers to itself", own)
	case number > own:
		return square{}, t.errorf("node %d refers to node %d, which does not come before it", own, number)
	case number > 0 && t.squares[number].level != level-1:
		return square{}, t.errorf("node %d of level %d refers to node %d of level %d, not %d",
			own, level, number, t.squares[number].level, level-1)
	}
	t.squares[number].used = true
	return t.squares[number], nil
}

func (t *quadtree) append(s square, children [4]int) {
	if len(t.squares) == cap(t.squares) {
		machine.Claim(128 * int64(len(t.squares)))
	}
	if s.level >= t.lowest {
		node := plane.Node{Level: s.level, Children: children}
		if s.level == leafLevel && t.lowest == leafLevel {
			node = plane.Node{Level: s.level, Cells: s.cells}
		}
		t.nodes = append(t.nodes, node)
		s.node = len(t.nodes)
	}
	s.line = t.number
	t.squares = append(t.squares, s)
}

// checkRoot makes sure that the last square is the whole pattern. The format
// has no end mark, so a file that is cut short shows only by a square that is
// no part of the last one although it is at least as large.
func (t *quadtree) checkRoot() error {
	last := len(t.squares) - 1
	root := t.squares[last]
	for number, s := range t.squares[:last] {
		if !s.used && s.level >= root.level {
			return t.errorf("the file is cut short: its last node does not contain node %d", number)
		}
	}
	if last > 0 && root.level < t.lowest {
		margin := (8 - 1<<root.level) / 2
		t.nodes = []plane.Node{{Level: leafLevel, Cells: root.cells << (8*margin + margin)}}
	}
	return nil
}

// locate gives the plane's complaint about a node the line of that node.
func (t *quadtree) locate(err error) error {
	if fault, ok := errors.AsType[*plane.NodeError](err); ok {
		for _, s := range t.squares {
			if s.node == fault.Number {
				return &textfile.Error{Line: s.line, Err: fault.Err}
			}
		}
	}
	return t.fault(err)
}

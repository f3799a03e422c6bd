package rules

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"

	"github.com/gridsh/gridsh/engine/textutil"
)

// maxCalls bounds the cases for which a function is asked.
const maxCalls = 1 << 22

// clockwise lists the neighbours of each neighbourhood, from north.
var clockwise = map[string][]int{
	"moore":      {north, northEast, east, southEast, south, southWest, west, northWest},
	"vonneumann": {north, east, south, west},
	"hexagonal":  {north, east, southEast, south, west, northWest},
}

// Define makes a rule by asking next about every case, once each. around is the
// number of neighbours in each state or, if ordered is set, their states
// clockwise from north. It is reused from call to call.
func Define(ctx context.Context, name string, states int, neighborhood string, ordered bool,
	next func(cell uint8, around []uint8) (uint8, error),
) (*Rule, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	if states < 2 || states > MaxStates {
		return nil, fmt.Errorf("a rule has from 2 to %d states, not %d", MaxStates, states)
	}
	places, ok := clockwise[textutil.Fold(neighborhood)]
	if !ok {
		return nil, fmt.Errorf("unknown neighborhood %s; want moore, von_neumann or hexagonal", textutil.Quote(neighborhood))
	}
	if err := checkCalls(states, len(places), ordered); err != nil {
		return nil, err
	}
	neighbors := 8
	if len(places) == 4 {
		neighbors = 4
	}
	d := definition{
		ctx: ctx, states: states, places: places, ordered: ordered, next: next,
		builder: NewTreeBuilder(states, neighbors), known: map[partial]int32{},
	}
	root, err := d.node(neighbors + 1)
	if err != nil {
		return nil, err
	}
	return FromTree(name, d.builder.Tree(root)), nil
}

// checkName accepts what can be both a file's name and a word in a file's header.
func checkName(name string) error {
	const longest = 200
	odd := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("-_+", c)
	}
	if name == "" || len(name) > longest || strings.ContainsFunc(name, odd) {
		return fmt.Errorf("a rule cannot be called %s: want up to %d letters, digits, -, _ and +", textutil.Quote(name), longest)
	}
	if known, err := Parse(name); !errors.Is(err, ErrUnknown) {
		return fmt.Errorf("a rule cannot be called %s, which already means %s", textutil.Quote(name), known)
	}
	return nil
}

func checkCalls(states, neighbors int, ordered bool) error {
	calls := new(big.Int).Binomial(int64(neighbors+states-1), int64(neighbors))
	if ordered {
		calls.Exp(big.NewInt(int64(states)), big.NewInt(int64(neighbors)), nil)
	}
	calls.Mul(calls, big.NewInt(int64(states)))
	if calls.Cmp(big.NewInt(maxCalls)) > 0 {
		return fmt.Errorf("%d states with %d neighbours would take %d calls of the function, and the limit is %d; "+
			"use fewer states or a smaller neighborhood", states, neighbors, calls, maxCalls)
	}
	return nil
}

// A definition is one call of Define.
type definition struct {
	ctx     context.Context
	states  int
	places  []int
	ordered bool
	next    func(cell uint8, around []uint8) (uint8, error)

	builder *TreeBuilder
	block   Block // the neighbours chosen so far; the rest are 0
	known   map[partial]int32
	around  []uint8
}

// A partial is the neighbours chosen above a level, sorted, as order plays no part in a count.
type partial struct {
	level  int
	chosen Block
}

// node returns the tree for the neighbours that are chosen above a level.
func (d *definition) node(level int) (int32, error) {
	if d.ordered {
		return d.newNode(level)
	}
	key := partial{level, d.block}
	slices.Sort(key.chosen[:])
	if id, ok := d.known[key]; ok {
		return id, nil
	}
	id, err := d.newNode(level)
	d.known[key] = id
	return id, err
}

func (d *definition) newNode(level int) (id int32, err error) {
	if err := d.ctx.Err(); err != nil {
		return 0, err
	}
	place, children := treeOrder[9-level], make([]int32, d.states)
	for state := range children {
		switch {
		case level == 1:
			children[state], err = d.ask(uint8(state))
		case state > 0 && !slices.Contains(d.places, place):
			children[state] = children[0]
		default:
			d.block[place] = uint8(state)
			children[state], err = d.node(level - 1)
		}
		if err != nil {
			return 0, err
		}
	}
	d.block[place] = 0
	return d.builder.Node(level, children)
}

func (d *definition) ask(cell uint8) (int32, error) {
	d.around = d.around[:0]
	if !d.ordered {
		d.around = append(d.around, make([]uint8, d.states)...)
	}
	for _, place := range d.places {
		if d.ordered {
			d.around = append(d.around, d.block[place])
		} else {
			d.around[d.block[place]]++
		}
	}
	result, err := d.next(cell, d.around)
	if err == nil && int(result) >= d.states {
		err = fmt.Errorf("the function gave %d for a cell in state %d, but the states are 0 to %d", result, cell, d.states-1)
	}
	return int32(result), err
}

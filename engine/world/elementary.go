package world

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridsh/gridsh/engine/life"
)

// Elementary returns the history of one of Wolfram's 256 rules, a row for each
// generation from 0. The grid shows the part of an endless row, otherwise dead at
// first, that firstRow fills. A nil firstRow is one live cell, with as many dead
// ones on either side as there are generations.
func Elementary(ctx context.Context, rule uint8, generations int, firstRow []bool) (Grid, error) {
	const mostGenerations = 1 << 20
	if generations < 0 || generations > mostGenerations {
		return nil, fmt.Errorf("the number of generations must be from 0 to %d", mostGenerations)
	}
	if firstRow == nil {
		firstRow = make([]bool, 2*generations+1)
		firstRow[generations] = true
	}
	if len(firstRow) == 0 {
		return nil, errors.New("the first row has no cells")
	}
	g, err := life.NewGrid(len(firstRow), generations+1)
	if err != nil {
		return nil, err
	}
	g.SetBorder(life.Open)

	// What goes wrong at the ends of the row has no time to cross these words.
	margin := generations/64 + 1
	row := make([]uint64, 2*margin+(len(firstRow)+63)/64)
	for x, alive := range firstRow {
		row[margin+x/64] |= uint64(stateOf(alive)) << (x % 64)
	}
	for y := range generations + 1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i, word := range row[margin : len(row)-margin] {
			g.OrWord(64*int64(i), int64(y), word)
		}
		stepRow(row, rule)
	}
	return FromGrid(g), nil
}

// stepRow gives each cell bit 4·left + 2·itself + right of the rule.
func stepRow(row []uint64, rule uint8) {
	choose := func(by, ifClear, ifSet uint64) uint64 { return ifClear ^ by&(ifClear^ifSet) }
	var outcomes [8]uint64
	for i := range outcomes {
		outcomes[i] = -uint64(rule >> i & 1)
	}
	var before uint64
	for i, word := range row {
		left, right := word<<1|before>>63, word>>1|row[min(i+1, len(row)-1)]<<63
		half := func(o []uint64) uint64 { return choose(word, choose(right, o[0], o[1]), choose(right, o[2], o[3])) }
		row[i], before = choose(left, half(outcomes[:4]), half(outcomes[4:])), word
	}
}

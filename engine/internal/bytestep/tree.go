package bytestep

import (
	"context"
	"math"

	"github.com/gridsh/gridsh/engine/internal/rules"
)

// newTreeKernel walks a tree with byte shuffles if its levels are small enough for them.
func newTreeKernel(tree *rules.Tree, v vectors) Kernel {
	if v.lookUp == nil {
		return newWalker(tree)
	}
	k := &shuffler{vectors: v, places: tree.Places}
	for _, level := range tree.Levels {
		if len(level) > tableBytes {
			return newGatherer(tree, v)
		}
		t := table{size: len(level)}
		for i, entry := range level {
			t.entries[i] = uint8(entry)
		}
		k.tables = append(k.tables, t)
	}
	return k
}

const tableBytes = 256

// A table is one level of a small tree. The layout is mirrored in engine/internal/asmgen/bytestep.
type table struct {
	entries [tableBytes]uint8
	size    int // of the entries in use
	offset  int // of the level's input in the source
}

// A shuffler looks up a vector of cells at a time.
type shuffler struct {
	vectors
	tables []table
	places []int
	stride int // for which the offsets are set
}

func (k *shuffler) Step(_ context.Context, dst, src []uint8, stride int, _ bool) {
	if stride != k.stride {
		k.stride = stride
		for i, place := range k.places {
			k.tables[i].offset = place/3*stride + place%3
		}
	}
	_, _ = dst[:len(dst)+Slack], src[:len(dst)+2*stride+2+Slack]
	k.lookUp(dst, src, &k.tables[0].entries[0], len(k.tables))
}

func (k *shuffler) Cost() (cost float64) {
	for i := range k.tables {
		cost += k.tableCost(k.tables[i].size)
	}
	return cost
}

// A byteMap replaces each state with a number.
type byteMap struct {
	vectors
	tables [1]table
}

func newByteMap(numbers *[rules.MaxStates]uint8, states int, v vectors) *byteMap {
	return &byteMap{v, [1]table{{entries: *numbers, size: states}}}
}

func (m *byteMap) apply(dst, src []uint8) {
	if m.lookUp != nil {
		_, _ = dst[:len(dst)+Slack], src[:len(dst)+Slack]
		m.lookUp(dst, src, &m.tables[0].entries[0], 1)
		return
	}
	for i, state := range src[:len(dst)] {
		dst[i] = m.tables[0].entries[state]
	}
}

// A gatherer takes a vector of cells through a large tree. Gathering is slow, so
// several levels are merged into one table where that stays small.
type gatherer struct {
	vectors
	inputs  []input
	places  []int
	states  int
	gathers int
	stride  int // for which the offsets are set
}

// An input is one level. The number so far is multiplied by the number of states,
// the level's cell is added, and if there is a table the sum is looked up in it.
type input = struct {
	table  *uint16
	offset int // of the cell in the source
}

const mostMergedEntries = 1 << 17

func newGatherer(tree *rules.Tree, v vectors) Kernel {
	k := &gatherer{vectors: v, inputs: make([]input, len(tree.Levels)), places: tree.Places, states: tree.States}
	var merged []int32 // the offset that each combination of the levels in hand leads to
	for i, level := range tree.Levels {
		if len(level)/tree.States > math.MaxUint16 {
			return newWalker(tree)
		}
		longer := level
		if merged != nil {
			longer = make([]int32, 0, len(merged)*tree.States)
			for _, at := range merged {
				longer = append(longer, level[at:][:tree.States]...)
			}
		}
		merged = longer
		unit := int32(tree.States) // offsets become numbers of nodes
		if i == len(tree.Levels)-1 {
			unit = 1
		} else if len(merged)*tree.States <= mostMergedEntries {
			continue
		}
		table := make([]uint16, len(merged)+1) // a gather reads two at a time
		for j, at := range merged {
			table[j] = uint16(at / unit)
		}
		k.inputs[i].table, k.gathers, merged = &table[0], k.gathers+1, nil
	}
	return k
}

func (k *gatherer) Step(_ context.Context, dst, src []uint8, stride int, _ bool) {
	if stride != k.stride {
		k.stride = stride
		for i, place := range k.places {
			k.inputs[i].offset = place/3*stride + place%3
		}
	}
	_, _ = dst[:len(dst)+Slack], src[:len(dst)+2*stride+2+Slack]
	k.gather(dst, src, k.inputs, k.states)
}

func (k *gatherer) Cost() float64 { return 0.1 + 0.35*float64(k.gathers) }

// A walker looks up one cell at a time.
type walker struct{ levels [][]int32 }

func newWalker(tree *rules.Tree) *walker { return &walker{tree.Levels} }

func (k *walker) Step(_ context.Context, dst, src []uint8, stride int, _ bool) {
	n := len(dst)
	above, row, below := src[:n+2], src[stride:][:n+2], src[2*stride:][:n+2]
	last := k.levels[len(k.levels)-5:]
	north, west, east, south, centre := last[0], last[1], last[2], last[3], last[4]
	for i := range dst {
		var at int32
		if len(k.levels) > len(last) {
			at = k.levels[0][above[i]]
			at = k.levels[1][at+int32(above[i+2])]
			at = k.levels[2][at+int32(below[i])]
			at = k.levels[3][at+int32(below[i+2])]
		}
		at = north[at+int32(above[i+1])]
		at = west[at+int32(row[i])]
		at = east[at+int32(row[i+2])]
		at = south[at+int32(below[i+1])]
		dst[i] = uint8(centre[at+int32(row[i+1])])
	}
}

func (k *walker) Cost() float64 { return 0.25 * float64(len(k.levels)) }

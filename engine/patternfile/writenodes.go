package patternfile

import (
	"bufio"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

func (e *encoder) writeMacrocell(w *bufio.Writer) error {
	fmt.Fprintf(w, "[M2] (gridsh)\n#R %s\n", e.rule)
	if e.generation.Sign() > 0 {
		fmt.Fprintf(w, "#G %d\n", e.generation)
	}
	e.writeComments(w, "")
	e.writeNote(w, "#C ")
	e.writeRuleFile(w, "#")
	p, err := e.inMacrocellCoordinates()
	if err != nil {
		return err
	}
	if rules.OnGrid(e.world.Rule()).Ranged != nil {
		e.warnings = append(e.warnings, "Golly reads no macrocell under a Larger than Life rule; for Golly, use .rle")
	}
	// Golly takes 8x8 pictures only under the rules of its two-state algorithms.
	if _, isLife := e.world.Rule().Life(); isLife {
		return p.Live().Nodes(e.ctx, func(node plane.Node) error { return writeNode(w, node, node.Level == leafLevel) })
	}
	return p.Nodes(e.ctx, func(node plane.Node) error { return writeNode(w, node, false) })
}

func (e *encoder) inMacrocellCoordinates() (world.Pattern, error) {
	up := big.NewInt(-1)
	g, isGrid := e.world.(world.Grid)
	if !isGrid {
		return e.movedOnPlane(e.world.(world.Pattern), new(big.Int), up)
	}
	p, err := g.Lift(e.ctx, plane.NewStore())
	if err != nil {
		return nil, err
	}
	return p.Moved(e.ctx, e.box.X, up.Add(up, e.box.Y))
}

func writeNode(w *bufio.Writer, node plane.Node, asPicture bool) error {
	line := w.AvailableBuffer()
	if asPicture {
		line = appendLeaf(line, node.Cells)
	} else {
		line = strconv.AppendInt(line, int64(node.Level), 10)
		for _, child := range node.Children {
			line = strconv.AppendInt(append(line, ' '), int64(child), 10)
		}
	}
	_, err := w.Write(append(line, '\n'))
	return err
}

func appendLeaf(line []byte, cells uint64) []byte {
	for {
		for x := range bits.Len8(uint8(cells)) {
			line = append(line, ".*"[cells>>x&1])
		}
		line = append(line, '$')
		cells >>= 8
		if cells == 0 {
			return line
		}
	}
}

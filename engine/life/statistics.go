package life

// Statistics describes a grid at one moment. On a grid of no cells the ratios are 0.
type Statistics struct {
	Rule          Rule
	Border        Border
	Width, Height int
	Cells         int64
	Generation    uint64
	Alive, Dead   int64

	// AliveRatio and DeadRatio are fractions of Cells.
	AliveRatio, DeadRatio float64

	// Tendency is births minus deaths per generation, averaged over the last 16
	// generations or as many as there have been. TendencyRatio is that over Cells.
	Tendency, TendencyRatio float64

	// Trend is + if the tendency is positive and otherwise -, followed by a mark
	// for how far the population moved, up or down, in an average one of those
	// generations: - under 0.01% of Cells, ~ under 0.1%, w under 1%, otherwise W.
	Trend string
}

// Statistics returns the grid's present figures.
func (g *Grid) Statistics() Statistics {
	s := Statistics{
		Rule: g.rule, Border: g.border, Width: g.Width(), Height: g.Height(),
		Cells: g.Size(), Generation: g.generation, Alive: g.Population(), Trend: "--",
	}
	s.Dead = s.Cells - s.Alive
	if s.Cells == 0 {
		return s
	}
	s.AliveRatio, s.DeadRatio = float64(s.Alive)/float64(s.Cells), float64(s.Dead)/float64(s.Cells)
	if generations := min(g.history.recorded, historyLength); generations > 0 {
		net, moved := g.history.sums()
		s.Tendency = float64(net) / float64(generations)
		s.TendencyRatio = s.Tendency / float64(s.Cells)
		s.Trend = trend(net, moved, s.Cells*int64(generations))
	}
	return s
}

// trend grades a net and a total movement of the population against the number
// of cell updates in which they happened.
func trend(net, moved, updates int64) string {
	direction := "-"
	if net > 0 {
		direction = "+"
	}
	switch {
	case moved*10_000 < updates:
		return direction + "-"
	case moved*1_000 < updates:
		return direction + "~"
	case moved*100 < updates:
		return direction + "w"
	}
	return direction + "W"
}

const historyLength = 16

// A history holds the change in population over each of the last generations.
// Cells set by hand between steps are neither births nor deaths.
type history struct {
	changes  [historyLength]int64
	recorded uint64
}

func (h *history) record(change int64) {
	h.changes[h.recorded%historyLength] = change
	h.recorded++
}

// sums adds up the changes with and without their signs.
func (h *history) sums() (net, moved int64) {
	for _, change := range h.changes {
		net += change
		moved += max(change, -change)
	}
	return net, moved
}

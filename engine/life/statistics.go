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
		Rule: g.rule, Border: g.topology.Border, Width: g.Width(), Height: g.Height(),
		Cells: g.Size(), Generation: g.generation, Alive: g.Population(), Trend: "--",
	}
	s.Dead = s.Cells - s.Alive
	if s.Cells == 0 {
		return s
	}
	s.AliveRatio, s.DeadRatio = float64(s.Alive)/float64(s.Cells), float64(s.Dead)/float64(s.Cells)
	s.Tendency, s.Trend = g.history.Summary(s.Cells)
	s.TendencyRatio = s.Tendency / float64(s.Cells)
	return s
}

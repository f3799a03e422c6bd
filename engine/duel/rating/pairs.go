package rating

// Pairs counts the pairs of games in which a side scored 0, ½, 1, 1½ and 2. The
// two games of a pair share a start, so their results are not independent, and
// this pentanomial model gives truer errors than a Score does.
type Pairs [5]int

func (p Pairs) outcomes() outcomes {
	o := outcomes{games: 2, counts: make([]float64, len(p))}
	for i, n := range p {
		o.counts[i] = float64(n)
	}
	return o
}

// Rating is as a Score's Rating and Superiority.
func (p Pairs) Rating() (r Rating, superiority float64) {
	o := p.outcomes()
	return o.rating(), o.superiority()
}

// WeighPairs applies the test to pairs of games.
func (t Test) WeighPairs(p Pairs) Evidence { return t.weigh(p.outcomes()) }

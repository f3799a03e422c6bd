// Package tendency measures how the population of a grid is moving.
package tendency

// Length is the number of generations that count.
const Length = 16

// A History holds the change in population over each of the last generations.
// Cells set by hand between steps are neither births nor deaths.
type History struct {
	changes  [Length]int64
	recorded uint64
}

// Record adds one generation's births minus deaths.
func (h *History) Record(change int64) {
	h.changes[h.recorded%Length] = change
	h.recorded++
}

// Summary returns the mean change, and the trend that life.Statistics describes,
// for a grid of so many cells.
func (h *History) Summary(cells int64) (mean float64, trend string) {
	generations := int64(min(h.recorded, Length))
	if generations == 0 || cells == 0 {
		return 0, "--"
	}
	var net, moved int64
	for _, change := range h.changes {
		net += change
		moved += max(change, -change)
	}
	return float64(net) / float64(generations), grade(net, moved, cells*generations)
}

// grade compares a net and a total movement of the population with the number
// of cell updates in which they happened.
func grade(net, moved, updates int64) string {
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

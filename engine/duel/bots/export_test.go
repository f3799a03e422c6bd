package bots

// NewHastySearch returns "search" with a tenth of its budget.
func NewHastySearch() Bot { return &searchBot{cellsPerMove: cellsPerMove / 10} }

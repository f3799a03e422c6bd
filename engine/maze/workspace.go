package maze

// A workspace is the memory of a search, kept from one query to the next.
type workspace struct{}

func (w *workspace) forgetWalls() {}

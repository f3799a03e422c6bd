package duel

// Tags are what a referee notes about a game besides its moves. They have no
// effect on play, and a clone keeps them.
type Tags struct {
	X      string `json:"x,omitempty"` // the players' names
	O      string `json:"o,omitempty"`
	Number int    `json:"number,omitempty"` // in its tournament, from 1
	Stderr string `json:"stderr,omitempty"` // the last output of a bot that forfeited
}

// Tags returns the game's tags, which are empty unless they were set.
func (g *Game) Tags() Tags {
	if g.tags == nil {
		return Tags{}
	}
	return *g.tags
}

// SetTags replaces the game's tags.
func (g *Game) SetTags(tags Tags) {
	if g.tags = nil; tags != (Tags{}) {
		g.tags = &tags
	}
}

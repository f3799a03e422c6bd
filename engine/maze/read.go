package maze

import "github.com/gridsh/gridsh/engine/textfile"

// Parse reads a maze in any known format, which it recognises by content.
func Parse(data []byte) (*Maze, error) {
	p := newPage(textfile.Tidy(data))
	if p.height == 0 {
		return nil, errEmpty
	}
	return parseText(p)
}

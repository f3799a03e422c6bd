package maze

import (
	"bytes"
	"context"
	"io"

	"github.com/gridsh/gridsh/engine/textfile"
)

// Read reads a maze in any known format, which it recognises by content: text, a Moving AI map, micromouse
// text or PNG, gzipped or not. A fault in a text is a *textfile.Error.
func Read(ctx context.Context, r io.Reader) (*Maze, error) {
	data, err := textfile.ReadRaw(ctx, r)
	if err != nil {
		return nil, err
	}
	return parse(ctx, data)
}

func parse(ctx context.Context, data []byte) (*Maze, error) {
	if bytes.HasPrefix(data, []byte(pngSignature)) {
		return parsePNG(ctx, data)
	}
	m, err := parsePage(newPage(ctx, textfile.Tidy(data)))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return m, err
}

func parsePage(p page) (*Maze, error) {
	first, _, _ := bytes.Cut(p.text, []byte("\n"))
	switch word := firstWord(first); {
	case p.height == 0:
		return nil, textfile.Errorf(1, 0, "there is no map, only blank space")
	case word == "type" || word == "height" || word == "width":
		return parseMovingAI(p)
	case word == "version":
		return nil, textfile.Errorf(p.firstLine, 0, "this is a file of scenarios, not a map")
	case isMicromouse(first):
		return parseMicromouse(p)
	}
	return parseText(p)
}

// firstWord returns the first word of a header line in lower case, cut short if it is too long to be a keyword.
func firstWord(line []byte) string {
	line = bytes.TrimLeft(line, blanks)
	line = line[:min(len(line), 16)]
	if end := bytes.IndexAny(line, blanks); end >= 0 {
		line = line[:end]
	}
	return string(bytes.ToLower(line))
}

package duel

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/textfile"
)

// Digits writes moves down as keys of the number pad: 8 is north, 9
// northeast, 6 east and so on.
func Digits(moves []Direction) string {
	var digits strings.Builder
	digits.Grow(len(moves))
	for _, d := range moves {
		digits.WriteByte(padKeys[d&7])
	}
	return digits.String()
}

// PlayDigits makes the moves that Digits wrote down, as far as they are legal.
func (g *Game) PlayDigits(digits string) error {
	for i, digit := range digits {
		d := strings.IndexRune(padKeys, digit)
		if d < 0 {
			return fmt.Errorf("move %d is %q, which is not a direction on the number pad", i+1, digit)
		}
		if err := g.Move(Direction(d)); err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return nil
}

// Version 2 adds cycles and starts. A game that has neither is saved as version
// 1, which every release reads.
const (
	fileFormat  = "gridsh duel"
	fileVersion = 2
)

// A savedGame holds no board, so a file cannot describe an impossible position.
type savedGame struct {
	Format  string  `json:"format"`
	Version int     `json:"version"`
	Options Options `json:"options"`
	History string  `json:"history"`
	Forfeit *string `json:"forfeit,omitempty"`
	Tags

	// Cycles has these, and no Forfeit.
	OLeads   bool              `json:"o_leads,omitempty"`  // as in the copy that O's bot is given
	Forfeits map[string]string `json:"forfeits,omitempty"` // by the player's letter
}

func (g *Game) saved() savedGame {
	saved := savedGame{Format: fileFormat, Version: 1, Options: g.Options(), History: Digits(g.history), Tags: g.Tags()}
	if g.cycles || g.starts != nil {
		saved.Version = 2
	}
	if !g.cycles {
		if g.forfeited[g.turn] {
			saved.Forfeit = &g.why[g.turn]
		}
		return saved
	}
	saved.OLeads, saved.Forfeits = g.leader == O, map[string]string{}
	for p := range Player(2) {
		if g.forfeited[p] {
			saved.Forfeits[p.String()] = g.why[p]
		}
	}
	return saved
}

func (saved *savedGame) restore() (*Game, error) {
	g, err := New(saved.Options)
	if err != nil {
		return nil, err
	}
	digits := []byte(saved.History)
	if saved.OLeads && g.cycles {
		g.Lead(O)
		for i := 1; i < len(digits); i += 2 {
			digits[i-1], digits[i] = digits[i], digits[i-1]
		}
	}
	if err := g.PlayDigits(string(digits)); err != nil {
		return nil, err
	}
	g.SetTags(saved.Tags)
	if saved.Forfeit != nil {
		g.Forfeit(*saved.Forfeit)
	}
	for p := range Player(2) {
		if why, forfeited := saved.Forfeits[p.String()]; forfeited && g.cycles {
			g.ForfeitBy(p, why)
		}
	}
	return g, nil
}

// Write saves the game as JSON, for Read.
func (g *Game) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(g.saved())
}

// Read loads a game that Write saved.
func Read(ctx context.Context, r io.Reader) (*Game, error) {
	data, err := textfile.Read(ctx, r)
	if err != nil {
		return nil, err
	}
	// The version comes first, since a later one may have other fields.
	var label struct {
		Format  string
		Version int
	}
	switch err := json.Unmarshal(data, &label); {
	case err != nil:
		return nil, malformed(data, err)
	case label.Format != fileFormat:
		return nil, fmt.Errorf("not a saved game: it lacks the format '%s'", fileFormat)
	case label.Version < 1 || label.Version > fileVersion:
		return nil, fmt.Errorf("the game was saved in version %d of the format, and this gridsh reads versions 1 to %d", label.Version, fileVersion)
	}
	const copies, bytesPerItem = 4, 64 // the decoder's buffer and strings; an item in a list that grows
	if err := memory.Check(int64(copies*len(data) + bytesPerItem*bytes.Count(data, []byte{','}))); err != nil {
		return nil, err
	}
	var saved savedGame
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&saved); err != nil {
		return nil, malformed(data, err)
	}
	return saved.restore()
}

// malformed restates a decoder's error without Go's names, and with its line.
func malformed(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte{'\n'}) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return textfile.Errorf(line(max(syntax.Offset-1, 0)), 0, "not a saved game: %v", syntax)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := mismatch.Field
		if field == "" {
			field = "the whole"
		}
		return textfile.Errorf(line(mismatch.Offset), 0, "not a saved game: %s has the wrong type (%s)", strings.ToLower(field), mismatch.Value)
	}
	return fmt.Errorf("not a saved game: %s", strings.NewReplacer("json: ", "", `"`, "'").Replace(err.Error()))
}

package census

import (
	"context"
	"crypto/sha256"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

const soupSide = 16

// A soupBlock holds a soup and its images, whose cells are from -soupSide to soupSide-1 both ways.
type soupBlock [2 * soupSide]uint32

// A soupMaker has, for each cell of a plain soup, the cells that it brings to life.
type soupMaker [soupSide * soupSide][]point

func newSoupMaker(symmetryName string) (*soupMaker, error) {
	s, err := findSymmetry(symmetryName)
	if err != nil {
		return nil, err
	}
	var maker soupMaker
	for i := range int64(len(maker)) {
		maker[i] = s.orbit(s.seeds(point{X: i % soupSide, Y: i / soupSide}))
	}
	return &maker, nil
}

// block returns Catagolue's soup of that name. The plain one is its SHA-256 hash, two bytes
// to a row, with the most significant bit leftmost.
func (m *soupMaker) block(name []byte) (block soupBlock) {
	for i, b := range sha256.Sum256(name) {
		for ; b != 0; b &= b - 1 {
			for _, cell := range m[8*i+7-bits.TrailingZeros8(b)] {
				block[cell.Y+soupSide] |= 1 << (cell.X + soupSide)
			}
		}
	}
	return block
}

// addTo puts the block where a plain soup is in the middle of a tile.
func (b *soupBlock) addTo(u *tiles.Universe) error { return u.Add(4-soupSide, 4-soupSide, b[:]) }

// Soup returns the 16x16 soup of that name.
func Soup(ctx context.Context, store *plane.Store, rule life.Rule, name string) (*plane.Pattern, error) {
	return SymmetricSoup(ctx, store, rule, name, "C1")
}

// SymmetricSoup returns the soup of that name with one of the Symmetries.
func SymmetricSoup(ctx context.Context, store *plane.Store, rule life.Rule, name, symmetry string) (*plane.Pattern, error) {
	maker, err := newSoupMaker(symmetry)
	if err != nil {
		return nil, err
	}
	builder := store.NewBuilder(ctx)
	for y, row := range maker.block([]byte(name)) {
		if err := builder.AddWord(-soupSide, int64(y-soupSide), uint64(row)); err != nil {
			return nil, err
		}
	}
	return builder.Pattern(rule)
}

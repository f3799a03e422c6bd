package tournament

import (
	"maps"

	"github.com/gridsh/gridsh/engine/duel"
)

// repeats counts the games that copy an earlier one, with the same bots in the
// same seats, in bounded memory.
//
// It keeps a hash of each distinct game until there are too many. It then keeps
// only those whose hash begins with a zero bit, then with two, and so on, and
// scales up what it sees among them (Gibbons's distinct sampling). All copies of
// a game share a hash, so they are in the sample or out of it together, and
// games that never repeat give exactly 0. The outcome does not depend on the
// order in which the games come.
type repeats struct {
	copies map[uint64]int // of each game in the sample
	zeros  int            // the leading zero bits of a hash in the sample
}

const mostSampled = 1 << 14

func (r *repeats) add(seated [2]int, beginning uint64, history string) {
	hash := hashGame(seated, beginning, history)
	if !r.sampled(hash) {
		return
	}
	if r.copies == nil {
		r.copies = map[uint64]int{}
	}
	for r.copies[hash]++; len(r.copies) > mostSampled; {
		r.zeros++
		maps.DeleteFunc(r.copies, func(hash uint64, _ int) bool { return !r.sampled(hash) })
	}
}

func (r *repeats) sampled(hash uint64) bool { return hash>>(64-r.zeros) == 0 }

func (r *repeats) exact() bool { return r.zeros == 0 }

func (r *repeats) count() (n int) {
	for _, copies := range r.copies {
		n += copies - 1
	}
	return n << r.zeros
}

const odd = 0x9e3779b97f4a7c15

// beginning is a hash of where a game began: 0 on the first board's own starts.
func beginning(arena int, starts *duel.Starts) uint64 {
	hash := uint64(arena) * odd
	if starts != nil {
		for _, p := range starts {
			hash = (hash ^ hash>>32 ^ uint64(p.X)<<24 ^ uint64(p.Y)) * odd
		}
	}
	return hash
}

// hashGame is the same in every run, as hash/maphash is not.
func hashGame(seated [2]int, beginning uint64, history string) uint64 {
	hash := uint64(seated[0]*MaxBots+seated[1])*odd ^ beginning
	for _, digit := range []byte(history) {
		hash = (hash ^ hash>>32 ^ uint64(digit)) * odd
	}
	return (hash ^ hash>>32) * odd
}

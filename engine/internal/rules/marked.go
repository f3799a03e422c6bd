package rules

import (
	"image/color"
	"math/bits"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/life"
)

// History, Super and Investigator rules run a two-state rule, and use further
// states to mark cells or to stand in their way.

// A marking is one of those families.
type marking struct {
	suffix     string
	transition func(base) *Transition
	colors     []color.RGBA // one for each state
	names      []string
}

// A base is the two-state rule underneath.
type base struct {
	life.Rule
	neighbours uint16 // the places in a block that count as neighbours
}

var markings = sync.OnceValue(func() []marking {
	marks := []string{"dead", "alive", "history", "marked alive", "marked dead", "start", "boundary"}
	return []marking{
		{"History", history, palette(0, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060), marks},
		{"Super", super, palette(0, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
			0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff,
			0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f), nil},
		{"Investigator", investigator, palette(0, 0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080,
			0xfee600, 0x968000, 0x82c800, 0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8,
			0x00987f, 0x00493b), nil},
	}
})

// parseMarked reads a two-state rule, or nothing for Life, followed by a marking's name.
func parseMarked(text string) (*Rule, error) {
	for _, m := range markings() {
		cut := len(text) - len(m.suffix)
		if cut < 0 || !strings.EqualFold(text[cut:], m.suffix) {
			continue
		}
		if cut == 0 {
			return m.rule(life.Conway()), nil
		}
		rule, err := parseBase(text[:cut])
		if err != nil {
			return nil, err
		}
		return m.rule(rule), nil
	}
	return nil, errOtherFamily
}

func (m marking) rule(rule life.Rule) *Rule {
	name, neighbours := rule.String(), neighboursOf(rule)
	if rule == life.Conway() {
		name = "Life"
	}
	r := &Rule{name: name + m.suffix, transition: m.transition(base{rule, neighbours}), colors: m.colors, stateNames: m.names}
	r.underneath = &rule
	if rule.Next(allAlive) {
		r.emulate = func() []*Transition {
			return []*Transition{m.transition(base{complemented(rule, true, true), neighbours})}
		}
	}
	return r
}

// neighboursOf tells a rule's neighbourhood from its spelling.
func neighboursOf(rule life.Rule) uint16 {
	text := rule.String()
	digits, isMap := strings.CutPrefix(text, "MAP")
	switch {
	case isMap && len(digits) == 22, !isMap && strings.HasSuffix(text, "H"):
		return 0b110_101_011
	case isMap && len(digits) == 6, !isMap && strings.HasSuffix(text, "V"):
		return 0b010_101_010
	}
	return 0b111_101_111
}

// around returns the set of the neighbours' states: bit s stands for state s.
func (r *base) around(b *Block) (set uint32) {
	for i, state := range b {
		set |= uint32(r.neighbours>>i&1) << state
	}
	return set
}

const (
	oddStates = 0xaaaa_aaaa // those that are alive
	boundary  = 6           // never changes, and kills its neighbours
)

// The first seven states of Super are History's, and behave the same.
func history(r base) *Transition {
	t := super(r)
	t.States = 7
	t.Tree = tabulated(t, 8, func(_ int, state uint8) [2]bool { return [2]bool{state%2 == 1, state == boundary} })
	return t
}

func super(r base) *Transition {
	return &Transition{States: 26, Next: func(b *Block) uint8 {
		cell, around := b[centre], r.around(b)
		alive, walled := cell%2 == 1, around>>boundary&1 != 0
		lives := r.Next(b.where(oddStates))
		switch {
		case walled && (cell == 7 || cell == 8 || cell >= 13):
			return 0
		case alive && (walled || !lives):
			return superDeath(cell)
		case !alive && lives:
			return superBirth(cell, around&oddStates)
		}
		return superUnchanged(cell, around)
	}}
}

func superDeath(cell uint8) uint8 {
	switch {
	case cell == 5:
		return 4
	case cell <= 11:
		return cell + 1
	}
	return 0
}

// superBirth is given the set of the live neighbours' states.
func superBirth(cell uint8, parents uint32) uint8 {
	const from9, from13 = 1<<32 - 1<<9, 1<<32 - 1<<13
	only := func(set, among uint32) bool { return bits.OnesCount32(set) == 1 && set&among != 0 }
	switch {
	case cell == boundary:
		return boundary
	case cell == 4 || cell == 8:
		return cell - 1
	case only(parents, from9), only(parents&^(1<<3), from13), only(parents&^(1<<7), 1<<9|1<<11):
		return uint8(bits.Len32(parents) - 1)
	case parents != 0 && parents&^(1<<7|from13) == 0:
		return 13
	}
	return 1
}

// superUnchanged steps a cell that is neither born nor killed. Some dead states pass signals.
func superUnchanged(cell uint8, around uint32) uint8 {
	beside := func(set uint32) bool { return around&set != 0 }
	switch {
	case cell == 14:
		return 0
	case cell == 16 && beside(oddStates|1<<14):
		return 14
	case cell == 18 && beside(1<<22):
		return 22
	case cell == 20 && beside(1<<18), cell == 24 && beside(oddStates|1<<14|1<<18):
		return 18
	case cell == 22 && beside(1<<20):
		return 20
	}
	return cell
}

// investigator surrounds ordinary cells, 0 and 1, with fixed or blinking ones that act on them.
func investigator(r base) *Transition {
	set := func(states ...uint8) (set uint32) {
		for _, state := range states {
			set |= 1 << state
		}
		return set
	}
	// These two are indexed by the ordinary cell's own state.
	flipping := [2]uint32{set(8, 9, 12, 13, 14), set(2, 3, 6, 7, 14, 16)}
	alwaysCounted := set(1, 2, 4, 6, 8, 10, 12, 15, 16)
	counted := [2]uint32{alwaysCounted | set(17, 19), alwaysCounted | set(18, 20)}
	barren := set(15, 16) // no birth beside these, unless a 1 is there too
	blinkUp, blinkDown := set(6, 10, 12, 19), set(7, 11, 13, 20)

	return &Transition{States: 21, Next: func(b *Block) uint8 {
		cell, around := b[centre], r.around(b)
		switch {
		case cell > 1:
			return cell + uint8(blinkUp>>cell&1) - uint8(blinkDown>>cell&1)
		case around&flipping[cell] != 0:
			return 1 - cell
		case cell == 0 && around&barren != 0 && around&(1<<1) == 0:
			return 0
		case r.Next(b.where(counted[cell])):
			return 1
		}
		return 0
	}}
}

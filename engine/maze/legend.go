package maze

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
)

// A Legend says what the signs of a map of text stand for. Each field lists characters or, where the cells are
// separated, may be one word, such as -1. What it leaves out is judged as usual.
type Legend struct{ Wall, Floor, Start, Goal string }

// A role is a field of a legend.
type role struct {
	name, signs string
	meaning     byte
}

func (l Legend) roles() []role {
	return []role{{"wall", l.Wall, '#'}, {"floor", l.Floor, '.'}, {"start", l.Start, 'S'}, {"goal", l.Goal, 'G'}}
}

// meaning returns gridsh's own sign for one that the legend names, or else 0. The closest match counts.
func (l Legend) meaning(sign string) (byte, error) {
	lists := func(signs, sign string) bool {
		return utf8.RuneCountInString(sign) == 1 && strings.Contains(signs, sign)
	}
	for _, matches := range []func(signs string) bool{
		func(signs string) bool { return signs == sign },
		func(signs string) bool { return lists(signs, sign) },
		func(signs string) bool {
			return strings.EqualFold(signs, sign) || lists(strings.ToUpper(signs), strings.ToUpper(sign))
		},
	} {
		found := slices.DeleteFunc(l.roles(), func(r role) bool { return !matches(r.signs) })
		if len(found) > 1 {
			return 0, fmt.Errorf("the legend gives %s as both %s and %s", textutil.Quote(sign), found[0].name, found[1].name)
		}
		if len(found) == 1 {
			return found[0].meaning, nil
		}
	}
	return 0, nil
}

// An alphabet gives gridsh's own sign for each sign of a table that is understood.
type alphabet struct {
	meanings map[string]byte
	pacman   bool
}

// learn gives a meaning to those of some characters, in either case, that are in the table and have none yet.
func (a alphabet) learn(t *table, chars string, meaning byte) {
	for _, char := range chars + strings.ToLower(chars) {
		if sign := string(char); t.has(sign) && a.meanings[sign] == 0 {
			a.meanings[sign] = meaning
		}
	}
}

// unexplained reports whether the table has a letter, in either case, that has no meaning yet.
func (a alphabet) unexplained(t *table, letter string) bool {
	lower := strings.ToLower(letter)
	return t.has(letter) && a.meanings[letter] == 0 || t.has(lower) && a.meanings[lower] == 0
}

// knows reports whether some sign has one of the meanings.
func (a alphabet) knows(meanings string) bool {
	for _, meaning := range a.meanings {
		if strings.IndexByte(meanings, meaning) >= 0 {
			return true
		}
	}
	return false
}

func (a alphabet) unknown(t *table) []*tally {
	return slices.DeleteFunc(slices.Clone(t.signs), func(s *tally) bool { return a.meanings[s.sign] != 0 })
}

// given returns the alphabet of what the legend itself says.
func (l Legend) given(t *table) (alphabet, error) {
	a := alphabet{meanings: map[string]byte{}}
	for _, s := range t.signs {
		meaning, err := l.meaning(s.sign)
		if err != nil {
			return a, err
		}
		if s.sign == " " && meaning == '.' {
			meaning = ' '
		}
		if meaning != 0 {
			a.meanings[s.sign] = meaning
		}
	}
	return a, nil
}

// alphabet works out what the signs of a table mean: by the legend, and then by custom.
func (l Legend) alphabet(t *table) (alphabet, error) {
	a, err := l.given(t)
	if err != nil {
		return a, err
	}
	digitsAreSigns := slices.ContainsFunc(t.signs, func(s *tally) bool { return isDigit(s.sign) && a.meanings[s.sign] != 0 })
	a.learn(t, "#", '#')
	a.learn(t, " \u00a0", ' ')
	a.pacman = t.has("%") && !t.has("#") && (a.unexplained(t, "P") || !a.knows("S") && !a.unexplained(t, "S") && !a.unexplained(t, "A"))
	if a.pacman {
		a.learn(t, "%", '#')
		a.learn(t, "P", 'S')
		a.learn(t, ".", 'G')
		a.learn(t, "OG0123456789", ' ') // capsules and ghosts
		return a, nil
	}
	a.learn(t, ".·", '.')
	a.learnEnds(t)
	if !a.knows("#") && a.knows(". ") {
		a.learnWalls(t)
	}
	if !digitsAreSigns && !a.digitsMayBeWalls(t) {
		a.learn(t, "1", '.')
		for _, digit := range "23456789" {
			a.learn(t, string(digit), byte(digit))
		}
	}
	return a, a.settle(t, l)
}

func isDigit(sign string) bool { return len(sign) == 1 && '0' <= sign[0] && sign[0] <= '9' }

// learnEnds takes the first usual letter that the table has for the start, and likewise for the goal.
func (a alphabet) learnEnds(t *table) {
	goals := []string{"G"}
	switch {
	case a.knows("S"):
	case a.unexplained(t, "S"):
		a.learn(t, "S", 'S')
		goals = append(goals, "E", "F")
	case a.unexplained(t, "A") && a.unexplained(t, "B") && a.knows("#. "):
		a.learn(t, "A", 'S')
		goals = []string{"B"}
	}
	for _, letter := range goals {
		if !a.knows("G") {
			a.learn(t, letter, 'G')
		}
	}
}

// learnWalls takes the usual signs for wall as such, if they make up most of the border. That is what tells them
// from a route drawn with stars, or an X that marks the goal. Lines and blocks need no such proof.
func (a alphabet) learnWalls(t *table) {
	var walls []string
	onBorder := 0
	for _, s := range a.unknown(t) {
		char, size := utf8.DecodeRuneInString(s.sign)
		switch {
		case size != len(s.sign):
		case '─' <= char && char <= '▟' && char != '░' || char == '■' || char == '⬛':
			a.meanings[s.sign] = '#'
		case strings.ContainsRune("+-|", char) || strings.ContainsRune("X*%@W", unicode.ToUpper(char)) && s.onBorder > 0:
			walls, onBorder = append(walls, s.sign), onBorder+s.onBorder
		}
	}
	if 2*onBorder > t.perimeter {
		a.learn(t, strings.Join(walls, ""), '#')
	}
}

// digitsMayBeWalls reports whether a table with no other wall may be one of 0 and 1, or of 1 and blanks.
func (a alphabet) digitsMayBeWalls(t *table) bool {
	if a.knows("#") {
		return false
	}
	if t.has("0") {
		return true
	}
	if !t.has("1") || !a.knows(". ") {
		return false
	}
	others := slices.ContainsFunc(t.signs, func(s *tally) bool { return isDigit(s.sign) && s.sign != "1" })
	return !others || 2*t.bySign["1"].onBorder > t.perimeter
}

// settle deals with the signs that are left. Where the legend names only the wall or only the floor, a last sign is
// the other. Where nothing shows which is the wall, it says how to tell.
func (a alphabet) settle(t *table, l Legend) error {
	const mostSigns = 8 // of something that looks like a maze at all
	unknown := a.unknown(t)
	switch {
	case len(unknown) == 0:
	case len(unknown) == 1 && l.Wall != "" && l.Floor == "" && !a.knows(". "):
		a.meanings[unknown[0].sign] = '.'
	case len(unknown) == 1 && l.Floor != "" && l.Wall == "" && !a.knows("#"):
		a.meanings[unknown[0].sign] = '#'
	case l.Wall != "" || a.knows("#") || len(unknown) > mostSigns:
	case slices.ContainsFunc(unknown, func(s *tally) bool { return s.all > 2 }):
		return textfile.Errorf(t.firstLine, 0, "which sign is the wall cannot be known; give a legend, such as %s", a.guess(unknown))
	}
	return nil
}

// guess writes out the likeliest legend: the sign that has most of the border is the wall, the commonest other is
// the floor, and the rest are the start and the goal in the order met.
func (a alphabet) guess(unknown []*tally) string {
	var roles []role
	take := func(name string, rank func(*tally) int) {
		if len(unknown) > 0 {
			best := slices.MaxFunc(unknown, func(a, b *tally) int { return cmp.Compare(rank(a), rank(b)) })
			roles = append(roles, role{name: name, signs: best.sign})
			unknown = slices.DeleteFunc(unknown, func(s *tally) bool { return s == best })
		}
	}
	take("wall", func(s *tally) int { return s.onBorder })
	if !a.knows(". ") {
		take("floor", func(s *tally) int { return s.all })
	}
	if !a.knows("S") {
		take("start", func(s *tally) int { return -s.all })
	}
	if !a.knows("G") {
		take("goal", func(s *tally) int { return -s.all })
	}
	return spell(roles)
}

// advice says what to do about an unknown sign.
func (a alphabet) advice(sign string) string {
	custom := textLegend
	if a.pacman {
		custom = "a Pacman layout is made of % (wall), spaces, P (start), . (goal), and o, G and digits (floor)"
	}
	char, _ := utf8.DecodeRuneInString(sign)
	if !unicode.IsGraphic(char) || char == utf8.RuneError {
		return custom
	}
	likeliest := "floor"
	if !a.knows("S") {
		likeliest = "start"
	} else if !a.knows("G") {
		likeliest = "goal"
	}
	return fmt.Sprintf("%s; for other signs give a legend, such as %s", custom, spell([]role{{name: likeliest, signs: sign}}))
}

// spell writes a legend as a script and as the command take it.
func spell(roles []role) string {
	var options, flags []string
	for _, r := range roles {
		quoted := textutil.Quote(r.signs)
		sign := quoted[1 : len(quoted)-1]
		options, flags = append(options, fmt.Sprintf("%s = %q", r.name, sign)), append(flags, r.name+"="+sign)
	}
	flag := strings.Join(flags, ",")
	if strings.ContainsAny(flag, "*?|&;<>()$`\\\"[]{}!~ ") {
		flag = "'" + flag + "'"
	}
	return fmt.Sprintf("{%s} or --legend %s", strings.Join(options, ", "), flag)
}

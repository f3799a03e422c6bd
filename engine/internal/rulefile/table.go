package rulefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
)

const (
	maxStates = 256

	// maxTransitions bounds a table once its variables are bound and its symmetries applied.
	maxTransitions = 1 << 21
)

var errNoSettings = errors.New("a table must begin with its n_states, neighborhood and symmetries")

// A tableReader holds what a @TABLE section has said so far.
type tableReader struct {
	states       int
	neighborhood *neighborhood
	copies       [][]int // of each transition, by the present symmetry
	permute      bool
	variables    map[string]variable

	compiler *compiler // made at the first variable or transition
	written  int       // the transitions given to it
}

// A variable is a list of states, without repeats. A lone state is read as one too.
type variable struct {
	values []uint8
	set    setID
}

func readTable(ctx context.Context, name string, s section) (*rules.Rule, error) {
	r := tableReader{variables: map[string]variable{}}
	for number, line := range s.lines() {
		err := r.readLine(line)
		if err != nil || ctx.Err() != nil {
			return nil, cmp.Or[error](ctx.Err(), &textfile.Error{Line: number, Err: err})
		}
	}
	if err := r.begin(); err != nil {
		return nil, s.fault(err)
	}
	rule, err := r.compiler.compile(ctx, name)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), s.fault(err))
	}
	return rule, nil
}

func (r *tableReader) readLine(line string) error {
	if key, value, found := strings.Cut(line, ":"); found {
		return r.readSetting(strings.TrimSpace(key), strings.TrimSpace(value))
	}
	if err := r.begin(); err != nil {
		return err
	}
	words := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",={}", c) })
	if len(words) > 0 && (words[0] == "var" || strings.EqualFold(words[0], "var") && strings.Contains(line, "=")) {
		return r.readVariable(words[1:])
	}
	if strings.ContainsAny(line, "{}") {
		return errors.New("a transition cannot hold a list; give it a name first, as in var a={1,2}")
	}
	if !strings.Contains(line, ",") && r.states <= 10 && len(words) > 0 && len(words) < r.neighborhood.size+2 {
		words = strings.Split(words[0], "")
	}
	return r.readTransition(words)
}

// begin ends the settings.
func (r *tableReader) begin() error {
	if r.states == 0 || r.copies == nil {
		return errNoSettings
	}
	if r.compiler == nil {
		r.compiler = newCompiler(r.states, r.neighborhood)
	}
	return nil
}

func (r *tableReader) readSetting(key, value string) (err error) {
	setting := strings.ToLower(key)
	switch {
	case setting != "n_states" && setting != "neighborhood" && setting != "symmetries":
		return fmt.Errorf("unknown setting %s; want n_states, neighborhood or symmetries", textutil.Quote(key))
	case r.written > 0:
		// Golly would apply the last one to the whole table, and other programs each to the lines below it.
		return fmt.Errorf("%s must come before the transitions", setting)
	case setting == "symmetries":
		return r.readSymmetry(value)
	case r.compiler != nil:
		return fmt.Errorf("%s must come before the variables", setting)
	case setting == "n_states":
		r.states, err = parseNumber(setting, value, 2, maxStates)
		return err
	}
	i := slices.IndexFunc(neighborhoods, func(n neighborhood) bool { return textutil.Fold(n.name) == textutil.Fold(value) })
	if i < 0 {
		return fmt.Errorf("unknown neighborhood %s; want vonNeumann, Moore, hexagonal or oneDimensional", textutil.Quote(value))
	}
	r.neighborhood, r.copies = &neighborhoods[i], nil
	return nil
}

func (r *tableReader) readSymmetry(name string) error {
	if r.neighborhood == nil {
		return errors.New("neighborhood must come before symmetries")
	}
	var names []string
	for _, s := range slices.Concat([]symmetry{{"none", 1, -1}, {"permute", 1, -1}}, r.neighborhood.symmetries) {
		if strings.EqualFold(s.name, name) {
			r.copies, r.permute = s.copies(r.neighborhood.size), s.name == "permute"
			return nil
		}
		names = append(names, s.name)
	}
	return fmt.Errorf("the %s neighborhood has no symmetry %s; it has %s", r.neighborhood.name, textutil.Quote(name), strings.Join(names, ", "))
}

// readVariable reads a name and its values, which are states or earlier variables.
func (r *tableReader) readVariable(words []string) error {
	if len(words) < 2 {
		return errors.New("want a name and its states, as in var a={1,2}")
	}
	var values []uint8
	var seen stateSet
	for _, word := range words[1:] {
		part, err := r.lookUp(word)
		if err != nil {
			return err
		}
		for _, state := range part.values {
			if !seen.has(state) {
				seen.add(state)
				values = append(values, state)
			}
		}
	}
	r.variables[words[0]] = variable{values, r.compiler.intern(seen)}
	return nil
}

func (r *tableReader) lookUp(word string) (variable, error) {
	if v, known := r.variables[word]; known {
		return v, nil
	}
	// Golly reads the digits with which a word begins, and ignores the rest.
	digits := word[:len(word)-len(strings.TrimLeft(word, "0123456789"))]
	state, err := strconv.Atoi(digits)
	switch {
	case digits == "":
		return variable{}, fmt.Errorf("%s is neither a state nor a variable", textutil.Quote(word))
	case err != nil || state >= r.states:
		return variable{}, fmt.Errorf("there is no state %s: n_states is %d, so the last is %d", textutil.Quote(digits), r.states, r.states-1)
	}
	return variable{[]uint8{uint8(state)}, setID(state)}, nil
}

// readTransition reads the centre, the neighbours and the result. Anything further is ignored.
func (r *tableReader) readTransition(words []string) error {
	length := r.neighborhood.size + 2
	if len(words) < length {
		return fmt.Errorf("a transition has %d fields, for the cell, its %d neighbours and the result, but this line has %d",
			length, r.neighborhood.size, len(words))
	}
	words = words[:length]
	fields := make([]setID, length)
	var bound []string
	for i, word := range words {
		v, err := r.lookUp(word)
		if err != nil {
			return err
		}
		fields[i] = v.set
		switch {
		case len(v.values) == 1:
		case slices.Contains(words[:i], word):
			bound = append(bound, word)
		case i == length-1:
			return fmt.Errorf("the result %s could be several states; it must be one, or a variable that the line uses earlier",
				textutil.Quote(word))
		}
	}
	slices.Sort(bound)
	bound = slices.Compact(bound)
	count := len(r.copies)
	for _, name := range bound {
		count = min(count*len(r.variables[name].values), maxTransitions+1)
	}
	if r.written += count; r.written > maxTransitions {
		return errors.New("the table is too large to compile: by this line, its symmetries and repeated variables give over 2^21 transitions")
	}
	return r.bind(words, fields, bound)
}

// bind adds a transition for each value of the bound variables, the first of them varying fastest.
func (r *tableReader) bind(words []string, fields []setID, bound []string) error {
	if len(bound) == 0 {
		return r.compiler.add(fields, r.copies, r.permute)
	}
	last := len(bound) - 1
	for _, state := range r.variables[bound[last]].values {
		for i, word := range words {
			if word == bound[last] {
				fields[i] = setID(state)
			}
		}
		if err := r.bind(words, fields, bound[:last]); err != nil {
			return err
		}
	}
	return nil
}

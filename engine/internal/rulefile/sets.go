package rulefile

// A stateSet has a bit for each state.
type stateSet [maxStates / 64]uint64

func (s *stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 != 0 }
func (s *stateSet) add(state uint8)      { s[state/64] |= 1 << (state % 64) }

func (s *stateSet) without(other *stateSet) (rest stateSet) {
	for i := range s {
		rest[i] = s[i] &^ other[i]
	}
	return rest
}

func (s *stateSet) within(other *stateSet) bool { return s.without(other) == stateSet{} }

// A setID stands for a stateSet. The set of one state has that state as its ID.
type setID int32

// A setTable numbers the sets that a table uses.
type setTable struct {
	ids     map[stateSet]setID
	sets    []stateSet
	members [][]uint8
	all     setID // of the set of every state
}

func newSetTable(states int) setTable {
	t := setTable{ids: map[stateSet]setID{}}
	var all stateSet
	for state := range states {
		var one stateSet
		one.add(uint8(state))
		all.add(uint8(state))
		t.intern(one)
	}
	t.all = t.intern(all)
	return t
}

func (t *setTable) intern(set stateSet) setID {
	id, known := t.ids[set]
	if known {
		return id
	}
	var members []uint8
	for state := range maxStates {
		if set.has(uint8(state)) {
			members = append(members, uint8(state))
		}
	}
	id = setID(len(t.sets))
	t.ids[set], t.sets, t.members = id, append(t.sets, set), append(t.members, members)
	return id
}

// split divides each group of states into those in a set and the rest. A group is known by its first state.
func split(groups []uint8, set *stateSet) {
	var firsts [2][maxStates]int // of the two parts of each group, plus 1
	for state, group := range groups {
		first := &firsts[set[state/64]>>(state%64)&1][group]
		if *first == 0 {
			*first = state + 1
		}
		groups[state] = uint8(*first - 1)
	}
}

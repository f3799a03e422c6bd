// Package snapshot copies Lua values deeply, functions and objects included,
// within a state or into another. A sweep gives each row a fresh copy of what
// its function uses, and a lesson goes back a step, this way.
package snapshot

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
)

// Snapshot is a private copy of a value and of globals, kept in one state.
type Snapshot struct {
	registry *api.Registry
	value    lua.LValue
	// changes are what scripts had put in the globals and in the built-in tables.
	changes []change
	// pristine is the built-in tables' first contents.
	pristine map[*lua.LTable]map[lua.LValue]lua.LValue
	fixed    map[lua.LValue]lua.LValue // built-ins, which stand for themselves
}

type change struct {
	table      *lua.LTable
	key, value lua.LValue
}

// OfFunction copies a function from another state into c's, with the upvalues
// and globals that it uses. No other goroutine may be using either state.
func OfFunction(c *api.Call, from *api.Registry, f *lua.LFunction) (*Snapshot, error) {
	s := newSnapshot(c.Registry)
	copier := newCopier(c, from, counterparts(from, c.Registry))
	s.value = copier.copy(f)
	if f.IsG {
		return s, copier.finish()
	}
	s.changes = copier.changes(func(global string) bool { return copier.everything || copier.globals[global] })
	return s, copier.finish()
}

// OfGlobals copies all the globals of c's own state.
func OfGlobals(c *api.Call) (*Snapshot, error) {
	s := newSnapshot(c.Registry)
	copier := newCopier(c, c.Registry, s.fixed)
	s.value, s.changes = lua.LNil, copier.changes(func(string) bool { return true })
	return s, copier.finish()
}

func newSnapshot(r *api.Registry) *Snapshot {
	s := &Snapshot{registry: r, fixed: counterparts(r, r), pristine: map[*lua.LTable]map[lua.LValue]lua.LValue{}}
	for _, b := range r.Builtins() {
		table := tableOf(r, b.Table)
		if s.pristine[table] == nil {
			s.pristine[table] = map[lua.LValue]lua.LValue{}
		}
		s.pristine[table][lua.LString(b.Key)] = b.Value
	}
	// Modules are loaded afresh too, since they may have state of their own.
	if loaded, ok := r.Builtin(api.Place{Table: "package", Key: "loaded"}).(*lua.LTable); ok {
		s.pristine[loaded] = map[lua.LValue]lua.LValue{}
		loaded.ForEach(func(key, value lua.LValue) {
			if s.fixed[value] != nil {
				s.pristine[loaded][key] = value
			}
		})
	}
	return s
}

func tableOf(r *api.Registry, name string) *lua.LTable {
	if name == "" {
		return r.L.G.Global
	}
	return r.Builtin(api.Place{Key: name}).(*lua.LTable)
}

// counterparts maps each built-in function, table and file of one state to the same in another.
func counterparts(from, to *api.Registry) map[lua.LValue]lua.LValue {
	theirs := map[api.Place]lua.LValue{}
	for _, b := range to.Builtins() {
		theirs[b.Place] = b.Value
	}
	pairs := map[lua.LValue]lua.LValue{}
	for _, b := range from.Builtins() {
		if isReference(b.Value) {
			pairs[b.Value] = theirs[b.Place]
		}
	}
	funcs := to.Funcs()
	for i, f := range from.Funcs() {
		pairs[f.Value] = funcs[i].Value
	}
	return pairs
}

// Restore puts the state's globals and libraries back as the snapshot has them,
// and returns its value. All are fresh copies, so it may be restored again.
func (s *Snapshot) Restore(c *api.Call) (lua.LValue, error) {
	copier := newCopier(c, s.registry, s.fixed)
	value, changes := copier.copy(s.value), make([]change, len(s.changes))
	for i, ch := range s.changes {
		changes[i] = change{ch.table, copier.copy(ch.key), copier.copy(ch.value)}
	}
	if err := copier.finish(); err != nil {
		return nil, err
	}
	for table, contents := range s.pristine {
		reset(table, contents)
	}
	for _, ch := range changes {
		ch.table.RawSet(ch.key, ch.value)
	}
	return value, nil
}

func reset(table *lua.LTable, contents map[lua.LValue]lua.LValue) {
	kept := 0
	table.ForEach(func(key, value lua.LValue) {
		if contents[key] == value {
			kept++
		} else {
			table.RawSet(key, lua.LNil)
		}
	})
	if kept < len(contents) {
		for key, value := range contents {
			table.RawSet(key, value)
		}
	}
}

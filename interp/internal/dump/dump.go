// Package dump writes variables as a Lua script that makes them again.
//
// A table that is reached once is written where it is used. Any other table, and each function and
// object, is made first and kept in a list, v, so that sharing and cycles survive; tables are filled
// and upvalues set afterwards. The variables are assigned last, so a script that fails changes none.
package dump

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/literal"
	"github.com/gridsh/gridsh/interp/lua51"
)

const (
	mark    = "-- gridsh dump "
	version = 1

	longestScript = 30 << 20 // bytes, a little less than the compiler takes
	valuesPerPart = 20_000   // well within the constants that one Lua function may have
)

// Environment gives the globals in which to run a dump: the built-in ones, whatever the user has put in
// their place. It is nil for any other script, and an error for a dump that a later release wrote.
func Environment(r *api.Registry, source string) (*lua.LTable, error) {
	line, _, _ := strings.Cut(source, "\n")
	number, isDump := strings.CutPrefix(strings.TrimSpace(line), mark)
	n, notNumber := strconv.Atoi(number)
	switch {
	case isDump && n > version:
		return nil, fmt.Errorf("it is a dump of version %d, which needs a newer gridsh", n)
	case isDump && notNumber == nil:
		builtins := api.Table()
		for _, b := range r.Builtins() {
			if b.Table == "" {
				builtins.RawSetString(b.Key, b.Value)
			}
		}
		builtins.Metatable = api.Table(api.F("__index", r.L.G.Global), api.F("__newindex", r.L.G.Global))
		return builtins, nil
	}
	return nil, nil
}

// prelude follows the first line. Its names are out of the dumped functions' sight, since loadstring compiles those.
const prelude = `-- To restore these variables, type .load and this file's name at the prompt.
%sdo
local debug = require("debug")
%slocal v, variables = {}, {}
local function fill(t, fields, offset)
  for key, value in next, fields do rawset(t, offset and offset + key or key, value) end
end
local function compile(chunk, line, source)
  return assert(loadstring(("\n"):rep(line - 1) .. source, "=" .. chunk))
end
local function slot(f, name)
  for i = 1, debug.getinfo(f, "u").nups do
    if debug.getupvalue(f, i) == name then return f, i end
  end
end
local function set(f, name, value) debug.setupvalue(f, select(2, slot(f, name)), value) end
local function share(f, name, other, its) debug.upvaluejoin(f, select(2, slot(f, name)), slot(other, its)) end
local function part(run) run() end

part(function()
`

type dumper struct {
	call      *api.Call
	body      strings.Builder
	inPart    int                   // values written since the last part began
	made      int                   // the length of the list
	uses      map[*lua.LTable]int   // how often each table is reached; never, if a recipe made it
	names     map[lua.LValue]string // the expression for each value that is built in, or has been made
	upvalues  map[*lua.Upvalue]string
	pending   []task
	variable  string         // through which the value in hand was reached
	bytes     map[string]int // of the script, for each variable
	textBytes int            // of all the strings
	lost      []string
	err       error
}

// task is the filling of something that has been made.
type task struct {
	variable string
	run      func()
}

// Script writes the variables, with the modules' own state and whatever has been added to the libraries.
// It also says, in a sentence each, what it could not keep.
func Script(c *api.Call, variables []api.Field) (script string, lost []string, err error) {
	d := &dumper{call: c, uses: map[*lua.LTable]int{}, names: builtinNames(c.Registry), upvalues: map[*lua.Upvalue]string{}, bytes: map[string]int{}}
	assignments := additions(c.Registry)
	for _, v := range variables {
		assignments = append(assignments, assignment{"_G", v.Name, v.Name, v.Value})
	}
	d.countUses(assignments)
	d.rebuildModules()
	for _, a := range assignments {
		d.variable = a.name
		d.emit(field("variables", a.name) + " = " + d.value(a.value, 0))
		d.finish()
	}
	for _, a := range assignments {
		d.inPart += 2
		d.emit(field(a.table, a.key) + " = " + field("variables", a.name))
	}
	if d.err != nil {
		return "", nil, d.err
	}
	var notes, modules strings.Builder
	for _, loss := range d.lost {
		notes.WriteString("-- " + loss + ".\n")
	}
	for _, m := range c.Registry.Modules() {
		if m.Name != "" && strings.Contains(d.body.String(), m.Name+".") {
			fmt.Fprintf(&modules, "local %s = require(%[1]q)\n", m.Name)
		}
	}
	return fmt.Sprintf(mark+"%d\n"+prelude+"%send)\nend\n", version, &notes, &modules, &d.body), d.lost, nil
}

// assignment is a global variable, or a field of a library.
type assignment struct {
	table, key string
	name       string // as the user knows it
	value      lua.LValue
}

// additions lists what scripts have put into the built-in tables, such as string.trim.
func additions(r *api.Registry) (added []assignment) {
	for _, b := range r.Builtins() {
		library, ok := b.Value.(*lua.LTable)
		if !ok || b.Table != "" || b.Key == "_G" || b.Key == "package" {
			continue
		}
		hasOwnState := r.L.GetMetaField(library, "__rebuild") != lua.LNil
		for key, value := range lua51.Pairs(library) {
			name, ok := key.(lua.LString)
			if hasOwnState && strings.HasPrefix(string(name), "_") {
				continue
			}
			if ok && r.Builtin(api.Place{Table: b.Key, Key: string(name)}) != value {
				added = append(added, assignment{fmt.Sprintf("require(%q)", b.Key), string(name), b.Key + "." + string(name), value})
			}
		}
	}
	return added
}

func builtinNames(r *api.Registry) map[lua.LValue]string {
	names := map[lua.LValue]string{
		r.L.GetMetatable(lua.LString("")): `getmetatable("")`,
		r.Results:                         "getmetatable(demos())", // which every result shares
	}
	for _, b := range slices.Backward(r.Builtins()) {
		switch kind := b.Value.Type(); {
		case kind != lua.LTTable && kind != lua.LTFunction && kind != lua.LTUserData:
		case b.Table != "":
			names[b.Value] = field(fmt.Sprintf("require(%q)", b.Table), b.Key)
		case kind == lua.LTTable && b.Key != "_G":
			names[b.Value] = fmt.Sprintf("require(%q)", b.Key)
		default:
			names[b.Value] = b.Key
		}
	}
	return names
}

// emit adds a statement.
func (d *dumper) emit(statement string) {
	if d.err != nil {
		return
	}
	d.body.WriteString(statement + "\n")
	d.bytes[d.variable] += len(statement)
	if d.inPart++; d.inPart > valuesPerPart {
		d.body.WriteString("end)\npart(function()\n")
		d.inPart, d.err = 0, d.call.Poll()
	}
	if d.body.Len() > longestScript {
		d.err = d.tooLong()
	}
}

func (d *dumper) tooLong() error {
	largest := d.variable
	for variable, bytes := range d.bytes {
		if bytes > d.bytes[largest] {
			largest = variable
		}
	}
	return fmt.Errorf("a dump may hold %d MiB, so nothing was written; the largest variable is %s, which can be saved by itself and set to nil",
		longestScript>>20, api.Quote(largest))
}

func (d *dumper) later(run func()) { d.pending = append(d.pending, task{d.variable, run}) }

// finish fills all that has been made. Nothing recurses, so a long chain of tables costs no stack.
func (d *dumper) finish() {
	for len(d.pending) > 0 && d.err == nil {
		next := d.pending[0]
		d.pending, d.variable = d.pending[1:], next.variable
		next.run()
	}
}

// make gives a value its place in the list.
func (d *dumper) make(v lua.LValue, expression string) string {
	yield.Stack()
	d.made++
	d.names[v] = fmt.Sprintf("v[%d]", d.made)
	d.emit(d.names[v] + " = " + expression)
	return d.names[v]
}

// lose notes what the variable in hand cannot keep.
func (d *dumper) lose(format string, args ...any) {
	loss := api.Quote(d.variable) + " " + strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", " ")
	if !slices.Contains(d.lost[max(0, len(d.lost)-20):], loss) {
		d.lost = append(d.lost, loss)
	}
}

// recipe calls a __rebuild, and fills in what it gives. An error that is the object's alone comes back as cause.
func (d *dumper) recipe(rebuild, owner lua.LValue) (code, cause string) {
	results, err := d.call.Invoke(rebuild, owner)
	var failure *lua51.Error
	if errors.As(err, &failure) {
		return "", failure.Cause
	}
	if err != nil {
		d.err = err
	}
	if len(results) == 0 {
		return "", ""
	}
	code = results[0].String()
	var filled strings.Builder
	for _, value := range results[1:] {
		before, after, _ := strings.Cut(code, "%s")
		if text, ok := value.(lua.LString); ok {
			filled.WriteString(before + d.text(string(text), literal.Long))
		} else {
			filled.WriteString(before + d.value(value, 1))
		}
		code = after
	}
	return filled.String() + code, ""
}

func (d *dumper) rebuildModules() {
	for _, m := range d.call.Registry.Modules() {
		rebuild := d.call.L.GetMetaField(m.Table, "__rebuild")
		if m.Name == "" || rebuild == lua.LNil {
			continue
		}
		d.variable = m.Name
		if code, cause := d.recipe(rebuild, m.Table); cause != "" {
			d.lose("is not kept: %s", cause)
		} else if code != "" {
			d.emit(code)
		}
	}
}

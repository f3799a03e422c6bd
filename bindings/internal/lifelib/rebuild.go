package lifelib

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/interp/api"
)

// This file says how the prompt's .dump writes worlds and the defined rules.

func (s shared[T]) declareRebuilding() {
	s.Rebuild(func(c *api.Call, w T) (string, []lua.LValue, error) {
		text, err := pack(c, w)
		machine.Claim(2 * int64(len(text)))
		if rule, isLife := w.Rule().Life(); isLife && rule.HasB0() && isGrid(w) {
			// Our own comment shows that Golly did not write these cells, which spares a warning.
			text = append([]byte("#C gridsh 1 border="+w.Topology().Border.String()+"\n"), text...)
		}
		recipe, values := "life.parse(%s)", []lua.LValue{api.Str(string(text))}
		for state := range w.Rule().States() {
			if color := w.Color(uint8(state)); color != w.Rule().Color(uint8(state)) {
				recipe, values = recipe+":set_color(%s, %s)", append(values, api.Int(state), api.Str(hexColor(color)))
			}
		}
		return recipe, values, err
	})
}

func declareRebuildingRules(r *api.Registry, m *api.Module) {
	m.Table.Metatable.(*lua.LTable).RawSetString("__rebuild", r.L.NewFunction(func(L *lua.LState) int {
		defined := definedRules(r)
		if len(defined) == 0 {
			return 0
		}
		L.Push(api.Str(strings.TrimSpace(strings.Repeat("life.define_rule{name = %s, text = %s}\n", len(defined)))))
		for _, name := range slices.Sorted(maps.Keys(defined)) {
			L.Push(api.Str(name))
			L.Push(api.Str(defined[name]))
		}
		return 1 + 2*len(defined)
	}))
}

package lifelib

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

const twoStates = `0 or 1, true or false, "alive" or "dead"`

var (
	stateKind = api.NewKind(twoStates, `integer|boolean|"alive"|"dead"`, toState)

	borderKind   = api.NewKind("the name of a border", "string", toBorder).Suggesting(life.BorderNames)
	topologyKind = api.NewKind(`a topology such as "T30,20"`, "string", toTopology)
)

func toState(_ *api.Call, v lua.LValue) (uint8, error) {
	n, isNumber := v.(lua.LNumber)
	switch {
	case isNumber && n > math.MaxUint8:
		return 0, fmt.Errorf("no rule has a state above 255, got %s", api.Describe(v))
	case isNumber && n >= 0 && n == lua.LNumber(uint8(n)):
		return uint8(n), nil
	case isNumber:
		return 0, fmt.Errorf("a state is a whole number, counted from 0, got %s", api.Describe(v))
	}
	if text, ok := v.(lua.LString); ok {
		v = lua.LString(api.Fold(string(text)))
	}
	switch v {
	case lua.LTrue, lua.LString("alive"):
		return 1, nil
	case lua.LFalse, lua.LString("dead"):
		return 0, nil
	}
	return 0, api.ErrKind
}

func checkState(rule *world.Rule, state uint8) error {
	switch {
	case int(state) < rule.States():
		return nil
	case rule.States() == 2:
		return fmt.Errorf("state must be %s, got %d", twoStates, state)
	}
	return fmt.Errorf("state must be from 0 to %d under the rule %s, got %d", rule.States()-1, rule, state)
}

// stateOf returns the argument "state", which must be one of the world's states.
func stateOf(c *api.Call, w world.World) (uint8, error) {
	state := api.Get[uint8](c, "state")
	return state, checkState(w.Rule(), state)
}

func toBorder(c *api.Call, v lua.LValue) (life.Border, error) {
	text, err := api.Text.Convert(c, v)
	if err != nil {
		return 0, err
	}
	border, err := life.ParseBorder(text)
	if err != nil {
		return 0, api.Unknown("border", text, life.BorderNames())
	}
	return border, nil
}

func toTopology(c *api.Call, v lua.LValue) (life.Topology, error) {
	text, err := api.Text.Convert(c, v)
	if err != nil {
		return life.Topology{}, err
	}
	return life.ParseTopology(strings.TrimPrefix(text, ":"))
}

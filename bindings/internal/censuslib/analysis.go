package censuslib

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

func declareAnalyze(r *api.Registry) {
	pattern := api.TypeOf[*plane.Pattern](r)
	result := api.NewType[analysis](r, "life analysis", "The facts about a pattern, as LifeWiki gives them.")
	result.Has("kind", `"still life"|"oscillator"|"spaceship"|"gun"|"puffer"|"rake"|"empty"|"unknown"`)
	for _, fields := range []struct{ luaType, names string }{
		{"integer?", "period dx dy mod min_population max_population"},
		{"number?", "heat volatility strict_volatility"},
		{"string?", "apgcode name symmetry min_rule max_rule"},
		{pattern.Class() + "?", "rotor stator envelope"},
		{"{" + objectFields + "}[]?", "emits"},
	} {
		for name := range strings.FieldsSeq(fields.names) {
			result.Has(name, fields.luaType)
		}
	}

	pattern.Method("analyze", "Give identify's facts and more: mod, heat, volatility, rotor and stator, symmetry and the range of rules; "+
		"or for a gun, a puffer or a rake, what it emits.",
		maxPeriod, api.Returns(result.Class()),
		api.Example(`print(life.pattern("pulsar"):analyze())`),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		c.Progress("analyze", 0)
		found, err := census.Analyze(c.Context(), p, c.Int("max"))
		if err != nil {
			return err
		}
		a := analysis{Analysis: found}
		if a.Rotor != nil {
			a.rotorCells, a.statorCells = a.Rotor.Population().Int64(), a.Stator.Population().Int64()
			a.drawing = drawRotor(found)
		}
		return c.Return(result.Record(a, a.fields(pattern)))
	})
}

// An analysis keeps what it prints, since the user may go on to change its patterns.
type analysis struct {
	census.Analysis
	rotorCells, statorCells int64
	drawing                 string
}

func (a analysis) volatility() float64 {
	return float64(a.rotorCells) / float64(a.rotorCells+a.statorCells)
}

func (a analysis) fields(pattern api.Type[*plane.Pattern]) *lua.LTable {
	fields := identityFields(a.Identity)
	if a.Envelope != nil {
		setFields(fields, api.F("mod", api.Int(a.Mod)), api.F("heat", lua.LNumber(a.Heat)),
			api.F("min_population", api.Int(a.MinPopulation)), api.F("max_population", api.Int(a.MaxPopulation)),
			api.F("symmetry", api.Str(a.Symmetry)), api.F("min_rule", textOrNil(a.MinRule)), api.F("max_rule", textOrNil(a.MaxRule)),
			api.F("envelope", pattern.New(a.Envelope)))
	}
	if a.Rotor != nil {
		setFields(fields, api.F("rotor", pattern.New(a.Rotor)), api.F("stator", pattern.New(a.Stator)),
			api.F("volatility", lua.LNumber(a.volatility())), api.F("strict_volatility", lua.LNumber(a.StrictVolatility)))
	}
	if a.Emits != nil {
		fields.RawSetString("emits", objectList(a.Emits))
	}
	return fields
}

// drawRotor draws the rotor over the stator, if that fits on a screen.
func drawRotor(a census.Analysis) string {
	box, _ := a.Envelope.Bounds()
	left, top, width, height, err := box.Int64()
	if err != nil || width > 78 || height > 50 {
		return ""
	}
	var text strings.Builder
	for y := top; y < top+height; y++ {
		text.WriteByte('\n')
		for x := left; x < left+width; x++ {
			switch {
			case a.Rotor.Alive(x, y):
				text.WriteByte('*')
			case a.Stator.Alive(x, y):
				text.WriteByte('O')
			default:
				text.WriteByte('.')
			}
		}
	}
	return text.String()
}

func (a analysis) Caption() string { return identity(a.Identity).String() }

func (a analysis) String() string {
	text := a.Caption()
	line := func(label, format string, values ...any) {
		text += fmt.Sprintf("\n%-10s  ", label) + fmt.Sprintf(format, values...)
	}
	for _, o := range a.Emits {
		line("emits", "%d %s (%s)", o.Count, label(o), o.Code)
	}
	if a.Envelope == nil {
		return text
	}
	if a.MinPopulation == a.MaxPopulation {
		line("population", "%d", a.MinPopulation)
	} else {
		line("population", "%d to %d", a.MinPopulation, a.MaxPopulation)
	}
	line("mod", "%d", a.Mod)
	line("heat", "%.2f", a.Heat)
	if a.Rotor != nil {
		line("volatility", "%.2f, strict %.2f", a.volatility(), a.StrictVolatility)
		line("cells", "%d in the rotor (*), %d in the stator (O)", a.rotorCells, a.statorCells)
	}
	line("symmetry", "%s", a.Symmetry)
	if a.MinRule != "" {
		line("min rule", "%s", a.MinRule)
		line("max rule", "%s", a.MaxRule)
	}
	return text + a.drawing
}

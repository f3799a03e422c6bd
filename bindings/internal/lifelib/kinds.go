package lifelib

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"math/big"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/image/colornames"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/interp/api"
)

var (
	stateKind = api.NewKind(`0 or 1, true or false, "alive" or "dead"`, `0|1|boolean|"alive"|"dead"`, toState)
	colorKind = api.NewKind(`a colour such as "#ff8000", "orange" or {255, 128, 0}`, "string|integer[]", toColor).
			Suggesting(func() []string { return colornames.Names })
	generationsKind = api.NewKind(`a whole number, 0 or more, or a string such as "2^100"`, "integer|string", toGenerations)

	strictRuleKind = ruleKind(life.ParseStrictRule)
	anyRuleKind    = ruleKind(life.ParseRule)
	ruleOption     = api.Option("rule", anyRuleKind, "a rule to use instead of the source's own")

	borderKind = api.NewKind("the name of a border", "string", toBorder).Suggesting(life.BorderNames)
)

func toState(_ *api.Call, v lua.LValue) (alive bool, err error) {
	if text, ok := v.(lua.LString); ok {
		v = lua.LString(api.Fold(string(text)))
	}
	switch v {
	case lua.LNumber(1), lua.LTrue, lua.LString("alive"):
		return true, nil
	case lua.LNumber(0), lua.LFalse, lua.LString("dead"):
		return false, nil
	}
	return false, api.ErrKind
}

func ruleKind(parse func(string) (life.Rule, error)) api.Kind[life.Rule] {
	return api.NewKind(`a rule such as "B3/S23"`, "string", func(c *api.Call, v lua.LValue) (life.Rule, error) {
		text, err := api.Text.Convert(c, v)
		if err != nil {
			return life.Rule{}, err
		}
		return parse(text)
	}).Suggesting(life.RuleNames)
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

func toColor(c *api.Call, v lua.LValue) (color.RGBA, error) {
	switch v := v.(type) {
	case lua.LString:
		return parseColor(string(v))
	case *lua.LTable:
		return colorFromChannels(c, v)
	}
	return color.RGBA{}, api.ErrKind
}

func parseColor(text string) (color.RGBA, error) {
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		if named, ok := colornames.Map[api.Fold(text)]; ok {
			return named, nil
		}
		return color.RGBA{}, fmt.Errorf(`unknown colour %s; want "#rrggbb", {r, g, b} or a CSS name%s`,
			api.Quote(text), api.Suggest(text, colornames.Names))
	}
	if d := digits; len(d) == 3 {
		digits = string([]byte{d[0], d[0], d[1], d[1], d[2], d[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, api.ErrKind
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: math.MaxUint8}, nil
}

func colorFromChannels(c *api.Call, table *lua.LTable) (color.RGBA, error) {
	var rgb [3]uint8
	if table.RawGetInt(len(rgb)+1) != lua.LNil {
		return color.RGBA{}, api.ErrKind
	}
	for i, name := range [...]string{"r", "g", "b"} {
		v := table.RawGetString(name)
		if v == lua.LNil {
			v = table.RawGetInt(i + 1)
		}
		channel, err := api.IntegerIn(0, math.MaxUint8).Check(c, "a colour's "+name, v)
		if err != nil {
			return color.RGBA{}, err
		}
		rgb[i] = uint8(channel)
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: math.MaxUint8}, nil
}

const (
	// maxExact bounds the range in which a Lua number holds every whole number.
	maxExact = 1 << 53

	// maxGenerationBits keeps a string such as "9^999999999" from being worked out.
	maxGenerationBits = 16000
)

func toGenerations(_ *api.Call, v lua.LValue) (*big.Int, error) {
	switch v := v.(type) {
	case lua.LString:
		return parseGenerations(string(v))
	case lua.LNumber:
		n := float64(v)
		if n < 0 || n != math.Trunc(n) || math.IsInf(n, 0) {
			break
		}
		if n <= maxExact {
			return big.NewInt(int64(n)), nil
		}
		// Beyond 2^53, trust a number only if it is surely what was written: 2^100 or 1e18, but not 1e30.
		exact, _ := big.NewFloat(n).Int(nil)
		if fraction, _ := math.Frexp(n); fraction != 0.5 && len(strings.TrimRight(exact.String(), "0")) > 15 {
			return nil, fmt.Errorf(`a Lua number cannot hold %s exactly; write it as a string, such as "10^30"`, api.Describe(v))
		}
		return exact, nil
	}
	return nil, api.ErrKind
}

// parseGenerations reads digits, a power such as 2^100, or a number such as 3e20.
func parseGenerations(text string) (*big.Int, error) {
	factor, base, exponent := strings.ToLower(strings.ReplaceAll(text, " ", "")), "1", "0"
	if before, after, found := strings.Cut(factor, "^"); found {
		factor, base, exponent = "1", before, after
	} else if before, after, found := strings.Cut(factor, "e"); found {
		factor, base, exponent = before, "10", strings.TrimPrefix(after, "+")
	}
	for _, digits := range [...]string{factor, base, exponent} {
		if digits == "" || strings.Trim(digits, "0123456789") != "" {
			return nil, api.ErrKind
		}
	}
	errTooMany := fmt.Errorf("%s generations are too many: the limit is 2^%d", api.Quote(text), maxGenerationBits)
	power, err := strconv.ParseInt(exponent, 10, 32)
	if err != nil || len(text) > maxGenerationBits {
		return nil, errTooMany
	}
	n, _ := new(big.Int).SetString(base, 10)
	if int64(n.BitLen()-1)*power > maxGenerationBits {
		return nil, errTooMany
	}
	multiple, _ := new(big.Int).SetString(factor, 10)
	if n.Exp(n, big.NewInt(power), nil).Mul(n, multiple).BitLen() > maxGenerationBits+1 {
		return nil, errTooMany
	}
	return n, nil
}

// nearest returns the Lua number that is nearest to n.
func nearest(n *big.Int) lua.LValue {
	f, _ := n.Float64()
	return lua.LNumber(f)
}

func bigArgument(c *api.Call, name string) *big.Int { return big.NewInt(int64(c.Int(name))) }

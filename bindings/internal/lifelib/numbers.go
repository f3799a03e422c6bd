package lifelib

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
)

// This file carries whole numbers too large for a Lua number to and from Lua.

var generationsKind = api.NewKind(`a whole number, 0 or more, or a string such as "2^100"`, "integer|string", toGenerations)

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

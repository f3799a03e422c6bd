package datalib

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
)

func isPattern(v lua.LValue) bool {
	class := api.ClassOf(v)
	return class != nil && class.Name == "life pattern"
}

// patternText is what the pattern's method rle gives, within the same limits.
func patternText(c *api.Call, pattern lua.LValue) (string, error) {
	methods := api.ClassOf(pattern).Methods
	rle := methods[slices.IndexFunc(methods, func(f *api.Func) bool { return f.Name == "rle" })]
	results, err := c.Invoke(rle.Value, pattern)
	if err != nil {
		return "", err
	}
	return lua.LVAsString(results[0]), nil
}

func (e *encoder) pattern(v lua.LValue) error {
	text, err := patternText(e.call, v)
	if err != nil {
		return err
	}
	if e.notesPatterns {
		path := make(Path, len(e.keys))
		for i, key := range e.keys {
			path[i] = lua.LVAsString(key)
			if n, ok := key.(lua.LNumber); ok {
				path[i] = exactNumber(float64(n))
			}
		}
		e.patterns = append(e.patterns, path)
	}
	return e.string(text)
}

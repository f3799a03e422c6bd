// Package complete finds what may follow the Lua typed so far. It looks at live
// values and at declarations, and never runs any code.
package complete

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// Lua returns the word that before ends with, and the candidates to replace it.
// Variables are looked up in scope.
func Lua(r *api.Registry, scope *lua.LTable, before string) (word string, candidates []string) {
	all := syntax.Scan(before)
	if len(all) == 0 {
		return "", nil
	}
	code := source{r, scope, syntax.Code(before)}
	switch last := all[len(all)-1]; {
	case last.End() < len(before):
	case last.Kind == syntax.String && last.Open && last.Text[0] != '[':
		return last.Text[1:], code.dropLast().inString(last.Text[1:], last.Text[:1])
	case last.Kind == syntax.Name || last.Kind == syntax.Keyword:
		word, code = last.Text, code.dropLast()
	case last.Kind != syntax.Symbol:
		return "", nil
	}
	return word, Matching(word, code.names())
}

// Matching keeps the names that begin with prefix, sorted. Those that begin
// with an underscore are offered only to one.
func Matching(prefix string, names []string) []string {
	names = slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, prefix) || prefix == "" && strings.HasPrefix(name, "_")
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// names lists the names that may come next.
func (s source) names() []string {
	if separator := s.last(); separator == "." || separator == ":" {
		return s.dropLast().evaluate().members(s.registry, separator == ":")
	}
	if call := s.enclosingCall(); call.inTable && (s.last() == "{" || s.last() == ",") && call.takesOptions() {
		var names []string
		for _, option := range call.f.Options() {
			names = append(names, option.Name+" = ")
		}
		return names
	}
	return append(thing{value: s.scope}.members(s.registry, false), syntax.Keywords()...)
}

// inString completes the inside of a string: a parameter's choices, or a file's name.
func (s source) inString(typed, quote string) []string {
	param := s.enclosingCall().param()
	var candidates []string
	if param != nil && param.Choices != nil {
		for _, choice := range param.Choices() {
			if strings.HasPrefix(api.Fold(choice), api.Fold(typed)) {
				candidates = append(candidates, choice)
			}
		}
	}
	if typed == "" && len(candidates) > 0 { // the whole folder would bury them
		return candidates
	}
	if param == nil || param.IsPath || param.Choices == nil && !strings.Contains(param.Want, "string") {
		candidates = append(candidates, Files(typed)...)
	}
	if len(candidates) == 1 && !strings.HasSuffix(candidates[0], "/") {
		candidates[0] += quote
	}
	return candidates
}

// Files lists the paths that begin with prefix. A folder's ends with a slash.
func Files(prefix string) (paths []string) {
	folder, start := filepath.Split(prefix)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // what cannot be listed has no completions
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' || term.Clean(name) != name {
			continue
		}
		if info, err := os.Stat(folder + name); err == nil && info.IsDir() {
			name += "/"
		}
		paths = append(paths, folder+name)
	}
	return paths
}

// members lists a thing's methods, or else its fields.
func (t thing) members(r *api.Registry, methods bool) (names []string) {
	if t.class != nil && (methods || len(t.class.Fields) == 0) {
		return t.class.MethodNames()
	}
	if t.class != nil {
		for _, field := range t.class.Fields {
			names = append(names, field.Name)
		}
	}
	const mostKeys = 100_000
	for _, table := range lookupChain(r, t.value) {
		for key, value := range lua51.Pairs(table) {
			if len(names) >= mostKeys {
				break
			}
			if name, ok := key.(lua.LString); ok && syntax.IsName(string(name)) && (!methods || value.Type() == lua.LTFunction) {
				names = append(names, string(name))
			}
		}
	}
	return names
}

// lookupChain lists the tables that indexing v would search, as far as that needs no call.
func lookupChain(r *api.Registry, v lua.LValue) (chain []*lua.LTable) {
	const longest = 20
	for i := 0; i < longest && v != nil && v != lua.LNil; i++ {
		if table, ok := v.(*lua.LTable); ok {
			chain = append(chain, table)
		}
		v = r.L.GetMetaField(v, "__index")
	}
	return chain
}

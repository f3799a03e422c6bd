package censuslib

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A report is a census as far as it has got.
type report struct {
	plan
	rule      life.Rule
	seed      uint64 // of the user's own soups
	tally     census.Tally
	explosive bool
}

// fold ends the census at the first batch that shows the rule to be explosive.
// A shard may end there too, since a merge never gets past that batch.
func (r *report) fold(_ int64, batch census.Tally) (stop bool, err error) {
	r.tally.Add(batch)
	r.explosive = batch.Explosive()
	return r.explosive, nil
}

// soupName is a soup's name, or its number as text if it is one of the user's own.
func (r *report) soupName(number uint64) string { return r.Root + strconv.FormatUint(number, 10) }

// soup is what stands for a soup in Lua: its name, or its number if it is one of the user's own.
func (r *report) soup(name string) lua.LValue {
	if number, err := strconv.ParseUint(name, 10, 64); r.Own && err == nil {
		return api.Int(number)
	}
	return api.Str(name)
}

func (r *report) fields() *lua.LTable {
	objects, failures := r.tally.Rank(r.rule, r.Root)
	list := objectList(objects)
	for i, o := range objects {
		lua51.Item(list, i+1).(*lua.LTable).RawSetString("soup", r.soup(o.Soup))
	}
	fields := api.Table(api.F("soups", api.Int(r.tally.Soups)))
	if r.Own {
		fields.RawSetString("seed", api.Int(r.seed))
	} else {
		fields.RawSetString("root", api.Str(r.Root))
		fields.RawSetString("symmetry", api.Str(r.symmetry()))
	}
	fields.RawSetString("rule", api.Str(r.rule.String()))
	fields.RawSetString("explosive", lua.LBool(r.explosive))
	fields.RawSetString("objects", list)
	fields.RawSetString("unsettled", api.List(failures, func(f census.Failure) lua.LValue {
		return api.Table(api.F("kind", api.Str(f.Kind)), api.F("count", api.Int(f.Count)), api.F("soup", r.soup(f.Soup)))
	}))
	if r.tally.Longest != nil || r.tally.Soups == 0 {
		fields.RawSetString("longest", api.List(r.tally.Longest, func(l census.Lifespan) lua.LValue {
			return api.Table(api.F("soup", r.soup(r.soupName(l.Soup))), api.F("lifespan", api.Int(l.Generations)))
		}))
	}
	return fields
}

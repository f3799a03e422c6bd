package censuslib

import (
	"context"
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// A searcher is a worker of a census.
type searcher struct {
	*census.Searcher
	soups uint64
	state *joblib.State // of the user's function, or nil
	rule  life.Rule
}

func newSearcher(c *api.Call, rep *report) (s *searcher, err error) {
	s = &searcher{soups: rep.Soups, rule: rep.rule}
	if !rep.Own {
		s.Searcher, err = census.NewSymmetricSearcher(rep.rule, rep.Root, rep.symmetry())
		return s, err
	}
	s.state, err = joblib.NewState(c, rep.seed, api.Get[*lua.LFunction](c, "soup"))
	if err != nil {
		return nil, err
	}
	s.Searcher, err = census.NewSearcherOf(rep.rule, s.ownSoup)
	return s, err
}

func (s *searcher) Do(ctx context.Context, unit int64) (census.Tally, error) {
	return s.Batch(ctx, uint64(unit), s.soups)
}

func (s *searcher) Close() {
	if s.state != nil {
		s.state.Close()
	}
}

func (s *searcher) ownSoup(ctx context.Context, n uint64) (soup *plane.Pattern, err error) {
	err = s.state.Run(ctx, n, func(c *api.Call) error {
		results, err := c.Invoke(s.state.Functions[0], api.Int(n))
		if err == nil {
			soup, err = toSoup(c, append(results, lua.LNil)[0])
		}
		return err
	})
	if err == nil && soup.Rule() != life.Conway() && soup.Rule() != s.rule {
		err = fmt.Errorf("the soup's rule is %v, and the census's is %v; give the census that rule", soup.Rule(), s.rule)
	}
	if err != nil {
		return nil, fmt.Errorf("at soup %d: %w", n, err)
	}
	return soup, nil
}

// toSoup takes whatever life.pattern does.
func toSoup(c *api.Call, v lua.LValue) (*plane.Pattern, error) {
	if p, ok := api.As[*plane.Pattern](v); ok {
		return p, nil
	}
	if v == lua.LNil {
		return nil, api.Mismatch("the function's result", "a pattern, or what life.pattern takes", v)
	}
	funcs := c.Registry.Module("life", "").Funcs
	makePattern := funcs[slices.IndexFunc(funcs, func(f *api.Func) bool { return f.Name == "pattern" })]
	results, err := c.Invoke(makePattern.Value, v)
	if err != nil {
		return nil, err
	}
	p, ok := api.As[*plane.Pattern](results[0])
	if !ok {
		return nil, errors.New("a census takes only soups of two states")
	}
	return p, nil
}

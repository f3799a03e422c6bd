package workbenchlib

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/workbench"
	"github.com/gridsh/gridsh/interp/api"
)

// The SAT solver cannot be interrupted, so each search has a process of its own, which is ended instead.
const (
	solverArgument = "--internal-predecessor-worker"
	solverMemory   = 2 << 30
)

// A question goes to the solver's process as a line of JSON, and an answer comes back as another. Patterns are RLE.
type (
	question struct {
		Pattern string
		Margin  int
	}
	answer struct{ Parent, Error string }
)

func declarePredecessor(r *api.Registry) {
	pattern := api.TypeOf[*plane.Pattern](r)
	pattern.Method("predecessor", `Search for a pattern that becomes this one in one generation. If none is found, give nil and why.`,
		api.Option("margin", api.IntegerIn(0, 100), "how far beyond the bounds it may reach").Default(api.Int(2)),
		api.Option("seconds", api.NumberIn(0, 1e9), "how long to search").Default(api.Int(60)),
		api.Returns(pattern.Class()+"?", "parent"), api.Returns(`"none"|"timeout"|nil`, "why"),
		api.Example("local p = life.pattern(\"r-pentomino\")\nprint(p:predecessor():step() == p)"),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		if err := workbench.CheckPredecessor(p, c.Int("margin")); err != nil {
			return err
		}
		c.Progress("predecessor", 0)
		parent, err := findParent(c.Context(), p, c.Int("margin"), time.Duration(c.Float("seconds")*float64(time.Second)))
		switch {
		case errors.Is(err, supervisor.ErrSlow):
			return c.Return(lua.LNil, api.Str("timeout"))
		case err != nil:
			return err
		case parent == nil:
			return c.Return(lua.LNil, api.Str("none"))
		}
		return c.Return(pattern.New(parent))
	})
}

func findParent(ctx context.Context, p *plane.Pattern, margin int, timeout time.Duration) (*plane.Pattern, error) {
	text, err := encode(ctx, p)
	if err != nil {
		return nil, err
	}
	reply, err := ask(ctx, question{text, margin}, timeout)
	if err != nil || reply.Parent == "" {
		return nil, err
	}
	parent, err := decode(ctx, p.Store(), reply.Parent)
	if err != nil {
		return nil, err
	}
	generation := p.Generation()
	return parent, parent.SetGeneration(generation.Sub(generation, big.NewInt(int64(generation.Sign()))))
}

func ask(ctx context.Context, q question, timeout time.Duration) (reply answer, err error) {
	command, err := supervisor.Self(solverArgument)
	if err != nil {
		return reply, err
	}
	var family supervisor.Family
	defer family.Close()
	solver, err := family.Start(command, supervisor.Options{Memory: solverMemory, LongestLine: 1 << 20})
	if err != nil {
		return reply, err
	}
	defer solver.Stop()
	line, _ := json.Marshal(q) // it has only text and a number
	line, err = solver.Ask(ctx, append(line, '\n'), timeout)
	if err != nil {
		return reply, fmt.Errorf("the solver %w", err)
	}
	err = json.Unmarshal(line, &reply)
	if reply.Error != "" {
		err = errors.New(reply.Error)
	}
	return reply, err
}

// ServeSolver answers one question and exits, if this process was started for that. Otherwise it returns at once.
func ServeSolver() {
	if len(os.Args) != 2 || os.Args[1] != solverArgument {
		return
	}
	var reply answer
	var err error
	reply.Parent, err = solve(context.Background())
	if err != nil {
		reply.Error = err.Error()
	}
	_ = json.NewEncoder(os.Stdout).Encode(reply) // if the asker has gone, there is nobody to tell
	os.Exit(0)
}

func solve(ctx context.Context) (parent string, err error) {
	var q question
	if err := json.NewDecoder(os.Stdin).Decode(&q); err != nil {
		return "", err
	}
	p, err := decode(ctx, plane.NewStore(), q.Pattern)
	if err == nil {
		p, err = workbench.Predecessor(ctx, p, q.Margin)
	}
	if err != nil || p == nil {
		return "", err
	}
	return encode(ctx, p)
}

func encode(ctx context.Context, p *plane.Pattern) (string, error) {
	var text bytes.Buffer
	err := patternfile.WritePattern(ctx, &text, patternfile.RLE, p)
	return text.String(), err
}

func decode(ctx context.Context, store *plane.Store, text string) (*plane.Pattern, error) {
	file, err := patternfile.Reader{Store: store}.Read(ctx, strings.NewReader(text))
	return file.Pattern, err
}

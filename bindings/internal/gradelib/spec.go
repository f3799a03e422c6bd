package gradelib

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/bindings/internal/sandboxlib"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A testCase is one entry of a marking file.
type testCase struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Check  string  `json:"check"` // its fingerprint
	sandboxlib.Budgets

	check *lua.LFunction
}

const caseType = `{name: string?, points: number?, check: fun(submission: function), instructions: integer?, seconds: number?, ` +
	`memory: (integer|string)?, allow: string[]?}`

// specKind leaves the cases unread, since a marking file may be run only once the seed is known.
var specKind = api.NewKind("a list of cases, or the name of a file that returns one", "string|"+caseType+"[]",
	func(c *api.Call, v lua.LValue) (lua.LValue, error) {
		if v.Type() == lua.LTTable {
			return v, nil
		}
		_, err := api.Path.Convert(c, v)
		return v, err
	})

func (p *plan) readSpec(c *api.Call, seed uint64, family *supervisor.Family) error {
	spec := c.Value("cases")
	if spec.Type() == lua.LTTable {
		return p.readCases(c, spec)
	}
	path := lua.LVAsString(spec)
	source, err := api.ReadFile(path, lua51.ReadScript)
	if err != nil {
		return err
	}
	if isSubmission(c, &sandbox.File{Name: path, Source: source}, family) {
		return fmt.Errorf("%s returns a function, as a submission does; the marking file must come first", path)
	}
	p.Spec = fingerprint(source)
	spec, err = runSpec(c, path, source, seed)
	if err != nil {
		return err
	}
	return api.FileError(path, p.readCases(c, spec))
}

// isSubmission tries a file in the sandbox. A command line that leaves out the
// marking file would otherwise run the first student's with the teacher's rights.
func isSubmission(c *api.Call, file *sandbox.File, family *supervisor.Family) bool {
	workers := sandboxlib.NewWorkers(family)
	defer workers.Close()
	submission, err := workers.Load(c.Context(), file, sandboxlib.DefaultBudgets(), 0, nil)
	submission.Close()
	return err == nil
}

// runSpec runs a marking file with random numbers that the seed fixes, so that
// what it makes as it loads is the same on every run.
func runSpec(c *api.Call, path string, source []byte, seed uint64) (lua.LValue, error) {
	chunk, err := lua51.Compile(source, path)
	if err != nil {
		return nil, err
	}
	if shell, ok := c.Registry.Random.(*random.Source); ok {
		before := *shell
		defer func() { *shell = before }()
		shell.Seed(seed)
	}
	results, err := c.Invoke(c.L.NewFunctionFromProto(chunk))
	if err != nil {
		return nil, fmt.Errorf("the marking file failed: %w", err)
	}
	return append(results, lua.LNil)[0], nil
}

func (p *plan) readCases(c *api.Call, spec lua.LValue) error {
	list, ok := spec.(*lua.LTable)
	if !ok || !api.IsList(list) {
		return fmt.Errorf("the cases must be a list such as {{name = \"first\", check = function(solve) ... end}}, got %s", describe(spec))
	}
	kind := caseKind(sandboxlib.DefaultBudgets().Override(c))
	for _, item := range lua51.Pairs(list) {
		number := len(p.Cases) + 1
		t, err := kind.Convert(c, item)
		if errors.Is(err, api.ErrKind) {
			err = api.Mismatch("it", "a table with a check", item)
		}
		if err != nil {
			return fmt.Errorf("case %d: %w", number, err)
		}
		if t.Name == "" {
			t.Name = fmt.Sprint("case ", number)
		}
		p.Cases = append(p.Cases, t)
	}
	if len(p.Cases) == 0 {
		return errors.New("there are no cases")
	}
	return nil
}

func describe(spec lua.LValue) string {
	if spec.Type() == lua.LTTable {
		return "a table with named fields or gaps"
	}
	return api.Describe(spec)
}

func caseKind(budgets sandboxlib.Budgets) api.Kind[testCase] {
	read := func(c *api.Call) (testCase, error) {
		check := api.Get[*lua.LFunction](c, "check")
		return testCase{
			Name: sandbox.OneLine(c.String("name")), Points: c.Float("points"), Budgets: budgets.Override(c),
			Check: lua51.Fingerprint(check), check: check,
		}, nil
	}
	return api.Fields("its fields", caseType, read,
		api.Option("name", api.Text, ""),
		api.Option("points", api.NumberIn(0, 1e9), "").Default(api.Int(1)),
		api.Option("check", api.Function, "").Needed(),
		sandboxlib.BudgetOptions(),
	)
}

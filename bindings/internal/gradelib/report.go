package gradelib

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

const submissionsType = `{name: string, points: number, ` +
	`cases: {name: string, passed: boolean, points: number, why: string?, traceback: string?}[]}[]`

// A report is the marks as far as they are known. A shard knows only some.
type report struct {
	cases []testCase
	plan  *plan
	rows  []row
}

// A row is one submission's.
type row struct {
	name  string
	marks []mark
}

type mark struct {
	outcome
	number int // of the case
	points float64
}

// newReport cleans the plan's names, which may have come from a log.
func newReport(p *plan) *report {
	r := &report{plan: p, cases: slices.Clone(p.Cases), rows: make([]row, len(p.Submissions))}
	for i, t := range p.Cases {
		r.cases[i].Name = sandbox.OneLine(t.Name)
	}
	for i, name := range p.Submissions {
		r.rows[i].name = sandbox.OneLine(name)
	}
	return r
}

func (r *report) fold(unit int64, o outcome) (stop bool, err error) {
	who, number := r.plan.split(unit)
	m := mark{outcome: o, number: number}
	m.Why, m.Traceback = term.Clean(strings.ReplaceAll(o.Why, "\n", " ")), term.Clean(o.Traceback)
	if o.Passed {
		m.points = r.cases[number].Points
	}
	r.rows[who].marks = append(r.rows[who].marks, m)
	return false, nil
}

// sum adds points, so that 0.1 and 0.2 make 0.3.
func sum[T any](items []T, points func(T) float64) float64 {
	total := 0.0
	for _, item := range items {
		total += points(item)
	}
	total, _ = strconv.ParseFloat(api.FormatNumber(total), 64)
	return total
}

func (r row) points() float64 { return sum(r.marks, func(m mark) float64 { return m.points }) }

func (r *report) fields() *lua.LTable {
	return api.Table(api.F("submissions", api.List(r.rows, func(row row) lua.LValue {
		return api.Table(
			api.F("name", api.Str(row.name)), api.F("points", lua.LNumber(row.points())),
			api.F("cases", api.List(row.marks, r.markFields)),
		)
	})))
}

func (r *report) markFields(m mark) lua.LValue {
	fields := api.Table(
		api.F("name", api.Str(r.cases[m.number].Name)), api.F("passed", lua.LBool(m.Passed)), api.F("points", lua.LNumber(m.points)),
	)
	if !m.Passed {
		fields.RawSetString("why", api.Str(m.Why))
	}
	if m.Traceback != "" {
		fields.RawSetString("traceback", api.Str(m.Traceback))
	}
	return fields
}

// marks is the report as the rows and columns of a CSV. A case whose name is taken gets a number after it.
func (r *report) marks() (rows, columns lua.LValue) {
	taken := map[string]bool{"name": true, "points": true, "why": true}
	cases := make([]string, len(r.cases))
	for i, t := range r.cases {
		cases[i] = t.Name
		for n := 2; taken[cases[i]]; n++ {
			cases[i] = fmt.Sprintf("%s#%d", t.Name, n)
		}
		taken[cases[i]] = true
	}
	rows = api.List(r.rows, func(row row) lua.LValue {
		fields := []api.Field{api.F("name", api.Str(row.name)), api.F("points", lua.LNumber(row.points()))}
		var reasons []string
		for _, m := range row.marks {
			fields = append(fields, api.F(cases[m.number], lua.LNumber(m.points)))
			if !m.Passed {
				reasons = append(reasons, r.cases[m.number].Name+": "+m.Why)
			}
		}
		return api.Table(append(fields, api.F("why", api.Str(strings.Join(reasons, " | "))))...)
	})
	return rows, api.List(slices.Concat([]string{"name", "points"}, cases, []string{"why"}), api.Str)
}

func (r *report) Caption() string {
	return fmt.Sprintf("the marks of %s on %s", textutil.Count(len(r.rows), "submission"), textutil.Count(len(r.cases), "case"))
}

// String is the table of marks, the list of cases, and the reason for each failure.
func (r *report) String() string {
	parts := []string{r.table(), r.legend()}
	for _, row := range r.rows {
		if reasons := r.reasons(row); reasons != "" {
			parts = append(parts, row.name+reasons)
		}
	}
	return strings.Join(parts, "\n\n")
}

func (r *report) table() string {
	most := api.FormatNumber(sum(r.cases, func(t testCase) float64 { return t.Points }))
	heading := []string{"submission", "points"}
	for i := range r.cases {
		heading = append(heading, strconv.Itoa(i+1))
	}
	lines := [][]string{heading}
	for _, row := range r.rows {
		line := make([]string, len(heading))
		line[0], line[1] = row.name, api.FormatNumber(row.points())+"/"+most
		for _, m := range row.marks {
			line[2+m.number] = "-"
			if m.Passed {
				line[2+m.number] = api.FormatNumber(m.points)
			}
		}
		lines = append(lines, line)
	}
	return textutil.Table(lines, 0, term.Width)
}

func (r *report) legend() string {
	passes := make([]int, len(r.cases))
	for _, row := range r.rows {
		for _, m := range row.marks {
			if m.Passed {
				passes[m.number]++
			}
		}
	}
	lines := [][]string{{"case", "name", "points", "passed"}}
	for i, t := range r.cases {
		lines = append(lines, []string{strconv.Itoa(i + 1), t.Name, api.FormatNumber(t.Points), fmt.Sprintf("%d/%d", passes[i], len(r.rows))})
	}
	return textutil.Table(lines, 1, term.Width)
}

// reasons gives each reason of a row once, on a line of its own, after the cases that it holds for.
func (r *report) reasons(row row) string {
	var order []string
	failed := map[string][]string{}
	for _, m := range row.marks {
		if m.Passed {
			continue
		}
		if failed[m.Why] == nil {
			order = append(order, m.Why)
		}
		failed[m.Why] = append(failed[m.Why], r.cases[m.number].Name)
	}
	var text strings.Builder
	for _, why := range order {
		cases := strings.Join(failed[why], ", ")
		if len(r.cases) > 1 && len(failed[why]) == len(r.cases) {
			cases = "every case"
		}
		fmt.Fprintf(&text, "\n  %s: %s", cases, why)
	}
	return text.String()
}

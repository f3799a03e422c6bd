package datalib

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

func declareCSV(r *api.Registry) {
	module := r.Module("csv", "Tables of rows, to and from spreadsheets.")
	table := api.Group{
		api.Arg("rows", api.ListOf(api.AnyTable)),
		api.Option("columns", api.ListOf(api.Text), "the fields to write, in order; by default all, in the order in which they were set"),
	}
	rows := api.Group{api.Returns("table<string, string|number|boolean>[]", "rows"), api.Returns("string[]", "columns")}

	module.Func("save", "Write rows of named fields to a file, under a header. Text that a spreadsheet would take for a formula gets an apostrophe in front.",
		api.Arg("path", api.Path), table,
		api.Example(`csv.save("runs.csv", {{seed = 1, final = 116}, {seed = 2, final = 55}})`),
	).Do(func(c *api.Call) error {
		records, err := csvRecords(c)
		if err != nil {
			return err
		}
		return api.WriteFile(c.String("path"), func(w io.Writer) error { return writeCSV(c, w, records) })
	})

	module.Func("encode", "The text that csv.save would write.",
		table, api.Returns("string"),
		api.Example(`io.write(csv.encode({{x = 1, y = 2}}, {columns = {"y", "x"}}))`),
	).Do(func(c *api.Call) error {
		records, err := csvRecords(c)
		if err != nil {
			return err
		}
		text := lua51.NewBuilder(c.L)
		if err := writeCSV(c, text, records); err != nil {
			return err
		}
		return c.Return(api.Str(text.String()))
	})

	module.Func("load", "Read a file whose first line names its columns. Numbers and booleans are converted, and an empty cell is nil.",
		api.Arg("path", api.Path), rows,
		api.Example(`csv.save("runs.csv", {{final = 116}}); print(csv.load("runs.csv")[1].final)`),
	).Do(func(c *api.Call) error {
		text, err := api.Load(c.Context(), c.String("path"), textfile.Read)
		if err != nil {
			return err
		}
		return api.FileError(c.String("path"), returnCSV(c, text))
	})

	module.Func("decode", "What csv.load would give for a file of this text.",
		api.Arg("text", api.Text), rows,
		api.Example(`print(csv.decode("x;y\n1;2,5")[1].y)`),
	).Do(func(c *api.Call) error {
		if err := returnCSV(c, tidy(c, c.String("text"))); err != nil {
			return fmt.Errorf("line %w", err)
		}
		return nil
	})
}

func writeCSV(c *api.Call, w io.Writer, records [][]string) error {
	out := csv.NewWriter(w)
	for _, record := range records {
		if err := c.Poll(); err != nil {
			return err
		}
		if len(record) == 1 && record[0] == "" { // as a blank line, the row would be lost
			out.Flush()
			fmt.Fprintln(w, `""`)
		} else if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// csvRecords turns the parameters rows and columns into text. Rows that are
// plain lists are written by position, under a header only if columns gives one.
func csvRecords(c *api.Call) ([][]string, error) {
	rows, columns := api.Get[[]*lua.LTable](c, "rows"), api.Get[[]string](c, "columns")
	names, err := fieldNames(c, rows)
	if err != nil {
		return nil, err
	}
	if !c.Has("columns") {
		columns = names
	}
	var records [][]string
	var header []string
	for _, column := range columns {
		if hint := api.Suggest(column, names); hint != "" && !slices.Contains(names, column) {
			return nil, fmt.Errorf("no row has the field %s%s", api.Quote(column), hint)
		}
		header = append(header, guard(column))
	}
	if header != nil {
		records = append(records, header)
	}
	for i, row := range rows {
		if err := c.Poll(); err != nil {
			return nil, err
		}
		record := make([]string, max(len(columns), lua51.Length(row)))
		for j := range record {
			key := api.Int(j + 1)
			if len(names) > 0 {
				key = api.Str(columns[j])
			}
			if record[j], err = csvCell(c, row.RawGet(key)); err != nil {
				return nil, fmt.Errorf("row %d, field %s: %w", i+1, key, err)
			}
		}
		records = append(records, record)
	}
	return records, nil
}

// fieldNames lists the fields of all rows, in the order met; none if the rows are lists.
func fieldNames(c *api.Call, rows []*lua.LTable) ([]string, error) {
	var names []string
	known, firstList := map[lua.LString]bool{}, 0
	for i, row := range rows {
		if err := c.Poll(); err != nil {
			return nil, err
		}
		lua51.Complete(c.L, row)
		for key, _ := row.Next(lua.LNil); key != lua.LNil; key, _ = row.Next(key) {
			if name, ok := key.(lua.LString); ok && !known[name] {
				known[name], names = true, append(names, string(name))
			} else if !ok && firstList == 0 {
				firstList = i + 1
			}
		}
	}
	if firstList > 0 && len(names) > 0 {
		return nil, fmt.Errorf("row %d has a value without a name, among named fields", firstList)
	}
	return names, nil
}

func csvCell(c *api.Call, v lua.LValue) (string, error) {
	if v == lua.LNil || v == lua.LValue(api.Shared[jsonMarks](c.Registry).null) {
		return "", nil
	}
	switch v := v.(type) {
	case lua.LNumber:
		return exactNumber(float64(v)), nil
	case lua.LString:
		return guard(string(v)), nil
	case lua.LBool:
		return v.String(), nil
	}
	return "", api.Mismatch("a cell", "a string, a number or a boolean", v)
}

// guard keeps a spreadsheet from running text as a formula; unguard undoes it.
func guard(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

func unguard(text string) string {
	if strings.HasPrefix(text, "'") && needsGuard(text) {
		return text[1:]
	}
	return text
}

func needsGuard(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.ContainsRune("=+-@\t\r\n", rune(text[0]))
}

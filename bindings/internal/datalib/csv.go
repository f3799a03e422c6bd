package datalib

import (
	"fmt"
	"io"
	"slices"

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
	rows := api.Group{
		api.Option("separator", signKind(",", ";", "\t", "|"), "what stands between cells; by default the header shows it"),
		api.Option("decimal", signKind(".", ","), "the decimal mark; the other of the two, or a space, may then group thousands"),
		api.Returns("table<string, string|number|boolean>[]", "rows"), api.Returns("string[]", "columns"),
	}

	module.Func("save", "Write rows of named fields to a file, under a header. Text that a spreadsheet would take for a formula gets an apostrophe in front.",
		api.Arg("path", api.Path), table,
		api.Example(`csv.save("runs.csv", {{seed = 1, final = 116}, {seed = 2, final = 55}})`),
	).Do(func(c *api.Call) error {
		records, err := csvRecords(c)
		if err != nil {
			return err
		}
		return c.Save(c.String("path"), func(w io.Writer) error { return writeCSV(c, w, records) })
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
		text, err := api.Read(c, c.String("path"), textfile.Read)
		if err != nil {
			return err
		}
		return api.FileError(c.String("path"), returnCSV(c, text, c.String("path")))
	})

	module.Func("decode", "What csv.load would give for a file of this text.",
		api.Arg("text", api.Text), rows,
		api.Example(`print(csv.decode("x;y\n1;2,5")[1].y)`),
	).Do(func(c *api.Call) error {
		err := returnCSV(c, tidy(c, c.String("text")), "csv.decode")
		if err != nil {
			return fmt.Errorf("line %w", err)
		}
		return nil
	})
}

// signKind accepts one of some punctuation marks.
func signKind(signs ...string) api.Kind[byte] {
	return api.NewKind(fmt.Sprintf("one of %q", signs), "string", func(_ *api.Call, v lua.LValue) (byte, error) {
		sign, _ := v.(lua.LString)
		if !slices.Contains(signs, string(sign)) {
			return 0, api.ErrKind
		}
		return sign[0], nil
	})
}

package drawlib

import (
	"cmp"

	"github.com/gridsh/gridsh/bindings/internal/host/viewer"
	"github.com/gridsh/gridsh/engine/chart"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

func declarePlot(globals *api.Module) {
	kinds := api.Choice("kind", string(chart.Lines), string(chart.Points), string(chart.Bars), string(chart.Heatmap))
	globals.Func("plot", "Chart a list of numbers or points, a table of named lists or numbers, or the columns of a list of rows.",
		api.Arg("data", api.AnyTable),
		api.Option("x", api.Text, "the column of the rows that goes across; by default, the row's number"),
		api.Option("y", columnsKind(), "the column of the rows that goes up, or several"),
		api.Option("error", api.Text, "the column that gives how far error bars reach each way"),
		api.Option("by", columnsKind(), "the columns whose values divide the rows into series"),
		api.Option("title", api.Text, "a line to stand above the chart"),
		api.Option("x_label", api.Text, "the name of the x axis; by default, its column's"),
		api.Option("y_label", api.Text, "the name of the y axis; by default, its column's"),
		api.Option("kind", kinds, "by default points if an x is repeated, bars if x is text, and else lines; a heatmap is of rows of numbers"),
		api.Option("log", api.Choice("axis", "x", "y", "xy"), "the axes that are logarithmic"),
		api.Option("file", api.Path, "a .png or .svg file to draw in, instead of the terminal"),
		sizeOptions(),
		api.Example(`plot({squares = {1, 4, 9, 16}, cubes = {1, 8, 27, 64}}, {title = "Powers"})`),
	).Do(plot)
}

func plot(c *api.Call) error {
	if err := refuse(c, c.Has("file"), "the terminal", "width", "height"); err != nil {
		return err
	}
	figure, err := chartOf(c)
	if err != nil {
		return err
	}
	if path := c.String("file"); path != "" {
		extension, err := extensionOf(path, []string{".png", ".svg"})
		switch {
		case err != nil:
			return err
		case extension == ".svg":
			return writeFile(c, path, figure.WriteSVG)
		}
		return writeFile(c, path, figure.WritePNG)
	}
	if page := capturing(c); page != nil {
		return page.Chart(figure)
	}
	const widest, tallest = 120, 30
	t, columns, rows := c.Registry.Terminal, 80, 23
	if t.Out.IsTerminal() {
		columns, rows = t.Room()
		t.FreshLine()
	}
	page, err := figure.Page(cmp.Or(c.Int("width"), min(columns, widest)), cmp.Or(c.Int("height"), min(rows-1, tallest)),
		t.Out.ColorDepth() == term.NoColor)
	if err != nil {
		return err
	}
	return viewer.Print(t.Out, page)
}

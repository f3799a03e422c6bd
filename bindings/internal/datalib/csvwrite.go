package datalib

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// maxGap bounds the holes in a row that is a list, whose one large key would otherwise make a line of that many commas.
const maxGap = 1 << 10

// writeCSV does its own quoting, since encoding/csv cannot be told to quote a cell. Quotes are what keep
// a semicolon or a bar from being taken for the separator, and an empty row from being skipped as blank.
func writeCSV(c *api.Call, w io.Writer, records [][]string) error {
	out := bufio.NewWriter(w)
	for line, record := range records {
		if err := c.Poll(); err != nil {
			return err
		}
		showsSeparator := line == 0 || len(record) == 1
		for i, cell := range record {
			if i > 0 {
				_ = out.WriteByte(',')
			}
			if needsQuotes(cell, showsSeparator) || i == 0 && isBlank(record) {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			_, _ = out.WriteString(cell)
		}
		_ = out.WriteByte('\n')
	}
	return out.Flush()
}

// needsQuotes is stricter with a cell on a line from which the reader tells the separator.
func needsQuotes(cell string, showsSeparator bool) bool {
	first, _ := utf8.DecodeRuneInString(cell)
	if unicode.IsSpace(first) || first == '\ufeff' || strings.ContainsAny(cell, ",\"\r\n") {
		return true
	}
	return showsSeparator && (strings.ContainsAny(cell, separators) || strings.HasPrefix(cell, separatorLine))
}

// csvRecords turns the parameters rows and columns into text. Rows that are
// plain lists are written by position, under a header only if columns gives one.
func csvRecords(c *api.Call) ([][]string, error) {
	rows := api.Get[[]*lua.LTable](c, "rows")
	shape, err := shapeOf(c, rows)
	if err != nil {
		return nil, err
	}
	columns := shape.names
	if c.Has("columns") {
		columns = api.Get[[]string](c, "columns")
		if err := shape.checkSpelling(columns); err != nil {
			return nil, err
		}
	}
	var records [][]string
	if len(columns) > 0 {
		header := make([]string, len(columns))
		for i, column := range columns {
			header[i] = guard(column)
		}
		records = append(records, header)
	}
	for i, row := range rows {
		if err := c.Poll(); err != nil {
			return nil, err
		}
		record := make([]string, max(len(columns), shape.lengths[i]))
		for j := range record {
			key := api.Int(j + 1)
			if len(shape.names) > 0 {
				key = api.Str(columns[j])
			}
			record[j], err = csvCell(c, lua51.Get(row, key))
			if err != nil {
				return nil, fmt.Errorf("row %d, field %s: %w", i+1, key, err)
			}
		}
		records = append(records, record)
	}
	warnOfOtherEncodings(c, records)
	return records, nil
}

// A rowShape says which fields a list of rows has: names, or positions, but not both.
type rowShape struct {
	names   []string // in the order met
	named   map[string]bool
	lengths []int // each row's last position
}

func shapeOf(c *api.Call, rows []*lua.LTable) (rowShape, error) {
	shape := rowShape{named: map[string]bool{}, lengths: make([]int, len(rows))}
	firstList, warned := 0, false
	for i, row := range rows {
		if err := c.Poll(); err != nil {
			return shape, err
		}
		lua51.Complete(c.L, row)
		length := lua51.Length(row)
		for key := range lua51.Pairs(row) {
			name, isName := key.(lua.LString)
			position, _ := key.(lua.LNumber)
			switch {
			case isName && !shape.named[string(name)]:
				shape.named[string(name)] = true
				shape.names = append(shape.names, string(name))
			case isName:
			case isPosition(position, length):
				shape.lengths[i] = max(shape.lengths[i], int(position))
			case !warned:
				c.Warnf("row %d has the key %s, which is no column of a CSV and is left out", i+1, api.Describe(key))
				warned = true
			}
		}
		if firstList == 0 && shape.lengths[i] > 0 {
			firstList = i + 1
		}
	}
	if firstList > 0 && len(shape.names) > 0 {
		return shape, fmt.Errorf("row %d has a value without a name, among named fields", firstList)
	}
	return shape, nil
}

func isPosition(key lua.LNumber, length int) bool {
	return key >= 1 && key <= lua.LNumber(length+maxGap) && key == lua.LNumber(int(key))
}

// checkSpelling refuses a column that no row has, if it looks like a slip for one that some row has.
// Each search goes through all the names, so only the first few such columns are looked up.
func (s rowShape) checkSpelling(columns []string) error {
	searches := 0
	for _, column := range columns {
		if s.named[column] || searches == 32 {
			continue
		}
		searches++
		hint := api.Suggest(column, s.names)
		if hint != "" {
			return fmt.Errorf("no row has the field %s%s", api.Quote(column), hint)
		}
	}
	return nil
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
	if isPattern(v) {
		return patternText(c, v)
	}
	return "", api.Mismatch("a cell", "a string, a number, a boolean or a pattern", v)
}

func warnOfOtherEncodings(c *api.Call, records [][]string) {
	for _, record := range records {
		for _, cell := range record {
			if !utf8.ValidString(cell) {
				c.Warnf("%s is not UTF-8, so all of this CSV will be read back as Windows-1252", api.Quote(cell))
				return
			}
		}
	}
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

package datalib

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/text/encoding/charmap"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// csvRecord is a row of the file, and the line on which it starts.
type csvRecord struct {
	line  int
	cells []string
}

// returnCSV parses tidy text, and returns its rows and columns to Lua. If the text could be read in
// another way, it warns of that under the name of its source.
func returnCSV(c *api.Call, text []byte, source string) error {
	if !utf8.Valid(text) { // what a Western spreadsheet saves, unless told otherwise
		lua51.Claim(c.L, 3*len(text))
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	text, separator, separatorDoubt := findSeparator(text, api.Get[byte](c, "separator"))
	records, err := splitCSV(c, text, separator)
	if err != nil {
		return err
	}
	if len(records) == 0 {
		return c.Return(api.Table(), api.Table())
	}
	header, records := records[0], records[1:]
	columns, err := columnNames(header)
	if err != nil {
		return err
	}
	style, numberDoubt := findNumberStyle(c, records, columns, separator)
	if numberDoubt == "" && !c.Has("decimal") {
		numberDoubt = groupingDoubt(c, records, columns, style)
	}
	rows := api.Table()
	for n, record := range records {
		row := lua51.NewTable(0, len(record.cells))
		for i, cell := range record.cells {
			if strings.TrimSpace(cell) == "" {
				continue
			}
			if i >= len(columns) || columns[i] == "" {
				return textfile.Errorf(record.line, 0, "cell %d, %s, has no name above it on line %d, which must be the header",
					i+1, api.Quote(cell), header.line)
			}
			row.RawSetString(columns[i], cellValue(cell, style))
		}
		rows.RawSetInt(n+1, row)
		if err := c.Poll(); err != nil {
			return err
		}
	}
	columns = slices.DeleteFunc(columns, func(name string) bool { return name == "" })
	for _, doubt := range []string{separatorDoubt, headerDoubt(columns, style), numberDoubt} {
		if doubt != "" {
			c.Warnf("%s: %s", source, doubt)
		}
	}
	return c.Return(rows, api.List(columns, api.Str))
}

// splitCSV leaves out blank rows, but for those that start with "" and have no other quotes. That is how
// a row with no values is written.
func splitCSV(c *api.Call, text []byte, separator byte) ([]csvRecord, error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = rune(separator), -1, separator != '\t'
	var records []csvRecord
	for {
		if err := c.Poll(); err != nil {
			return nil, err
		}
		start := reader.InputOffset()
		cells, err := reader.Read()
		var malformed *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return records, nil
		case errors.As(err, &malformed):
			return nil, textfile.Errorf(malformed.StartLine, 0, "%w", malformed.Err)
		case err != nil:
			return nil, textfile.Errorf(1, 0, "%w", err)
		}
		written := bytes.TrimLeft(text[start:reader.InputOffset()], "\n")
		isEmptyRow := len(records) > 0 && string(bytes.TrimRight(written, ",\n")) == `""`
		if isEmptyRow || !isBlank(cells) {
			line, _ := reader.FieldPos(0)
			records = append(records, csvRecord{line, cells})
		}
	}
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func columnNames(header csvRecord) ([]string, error) {
	columns, named := make([]string, len(header.cells)), map[string]bool{}
	for i, cell := range header.cells {
		name := unguard(strings.TrimSpace(cell))
		if name != "" && named[name] {
			return nil, textfile.Errorf(header.line, 0, "two columns are named %s", api.Quote(name))
		}
		columns[i], named[name] = name, true
	}
	return columns, nil
}

func headerDoubt(columns []string, style numberStyle) string {
	for _, name := range columns {
		if _, isNumber := style.parse(name); !isNumber {
			return ""
		}
	}
	return "the first row holds only numbers, but is read as the header; if it is data, put a row of names above it"
}

func cellValue(cell string, style numberStyle) lua.LValue {
	n, isNumber := style.parse(cell)
	if isNumber {
		return lua.LNumber(n)
	}
	word := strings.ToLower(strings.TrimSpace(cell))
	if word == "true" || word == "false" {
		return lua.LBool(word == "true")
	}
	return lua.LString(unguard(cell))
}

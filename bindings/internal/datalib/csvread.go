package datalib

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/text/encoding/charmap"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// csvRecord is a row of the file that is not blank.
type csvRecord struct {
	line  int
	cells []string
}

// returnCSV parses tidy text, and returns its rows and columns to Lua.
func returnCSV(c *api.Call, text []byte) error {
	records, separator, err := splitCSV(c, text)
	if err != nil {
		return err
	}
	rows := api.Table()
	if len(records) == 0 {
		return c.Return(rows, api.Table())
	}
	header, records := records[0], records[1:]
	columns, named := make([]string, len(header.cells)), map[string]bool{}
	for i, cell := range header.cells {
		name := unguard(strings.TrimSpace(cell))
		if name != "" && named[name] {
			return textfile.Errorf(header.line, 0, "two columns are named %s", api.Quote(name))
		}
		columns[i], named[name] = name, true
	}
	decimalComma := separator != ',' && usesDecimalComma(c.Context(), records)
	for n, record := range records {
		row := lua51.NewTable(0, len(record.cells))
		for i, cell := range record.cells {
			switch {
			case strings.TrimSpace(cell) == "":
			case i >= len(columns) || columns[i] == "":
				return textfile.Errorf(record.line, 0, "cell %d, %s, has no name above it on line %d, which must be the header",
					i+1, api.Quote(cell), header.line)
			default:
				row.RawSetString(columns[i], cellValue(cell, decimalComma))
			}
		}
		rows.RawSetInt(n+1, row)
		if err := c.Poll(); err != nil {
			return err
		}
	}
	return c.Return(rows, api.List(slices.DeleteFunc(columns, func(name string) bool { return name == "" }), api.Str))
}

func splitCSV(c *api.Call, text []byte) (records []csvRecord, separator rune, err error) {
	if !utf8.Valid(text) { // what a Western spreadsheet saves, unless told otherwise
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	separator = guessSeparator(text)
	if line, _, _ := bytes.Cut(text, []byte("\n")); len(line) == len("sep=;") && bytes.HasPrefix(line, []byte("sep=")) {
		separator, text = rune(line[4]), text[len(line):]
	}
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		if err := c.Poll(); err != nil {
			return nil, 0, err
		}
		cells, err := reader.Read()
		var malformed *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return records, separator, nil
		case errors.As(err, &malformed):
			return nil, 0, textfile.Errorf(malformed.StartLine, 0, "%w", malformed.Err)
		case err != nil:
			return nil, 0, textfile.Errorf(1, 0, "%w", err)
		case strings.TrimSpace(strings.Join(cells, "")) != "":
			line, _ := reader.FieldPos(0)
			records = append(records, csvRecord{line, cells})
		}
	}
}

// guessSeparator takes the commonest one outside quotes in the first line that has any text.
func guessSeparator(text []byte) rune {
	counts, quoted := map[rune]int{}, false
	for _, b := range bytes.TrimLeft(text, " \n") {
		if b == '\n' && !quoted {
			break
		}
		if quoted = quoted != (b == '"'); !quoted {
			counts[rune(b)]++
		}
	}
	return slices.MaxFunc([]rune{',', ';', '\t', '|'}, func(a, b rune) int { return counts[a] - counts[b] })
}

// usesDecimalComma reports whether some number is written with a comma, and none with a point.
func usesDecimalComma(ctx context.Context, records []csvRecord) (found bool) {
	for _, record := range records {
		if ctx.Err() != nil {
			break
		}
		for _, cell := range record.cells {
			if _, ok := plainNumber(cell); ok && strings.Contains(cell, ".") {
				return false
			}
			if _, ok := plainNumber(strings.Replace(cell, ",", ".", 1)); ok && strings.Contains(cell, ",") {
				found = true
			}
		}
	}
	return found
}

func cellValue(cell string, decimalComma bool) lua.LValue {
	number := cell
	if decimalComma {
		number = strings.Replace(cell, ",", ".", 1)
	}
	if n, ok := plainNumber(number); ok {
		return lua.LNumber(n)
	}
	if word := strings.ToLower(strings.TrimSpace(cell)); word == "true" || word == "false" {
		return lua.LBool(word == "true")
	}
	return lua.LString(unguard(cell))
}

// plainNumber reads a decimal number. Digits that a number would not give
// back, as in 007 or a 20-digit count, are left as text.
func plainNumber(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	digits := strings.TrimLeft(text, "+-")
	if strings.Trim(digits, "0123456789.eE+-") != "" || strings.ContainsAny(digits, "xX_") {
		return 0, false
	}
	n, err := strconv.ParseFloat(text, 64)
	whole := !strings.ContainsAny(digits, ".eE")
	return n, err == nil && (!whole || strings.TrimPrefix(exactNumber(n), "-") == digits)
}

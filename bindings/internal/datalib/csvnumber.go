package datalib

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/interp/api"
)

// A numberStyle is a way to write numbers.
type numberStyle struct {
	decimal   string
	thousands string // or none
}

var (
	pointStyle        = numberStyle{decimal: "."}
	commaStyle        = numberStyle{decimal: ","}
	groupedPointStyle = numberStyle{decimal: ".", thousands: ","}
	groupedCommaStyle = numberStyle{decimal: ",", thousands: "."}
)

// parse reads a decimal number. Digits that a number would not give back, as in 007 or a 20-digit
// count, are left as text.
func (s numberStyle) parse(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	if s.thousands != "" {
		text = spacesAs(s.thousands, text)
	}
	if strings.Trim(text, "0123456789.,eE+-") != "" || strings.ContainsAny(text, "xX_") {
		return 0, false
	}
	whole, fraction, hasFraction := strings.Cut(text, s.decimal)
	if s.thousands != "" && isGrouped(whole, s.thousands) {
		whole = strings.ReplaceAll(whole, s.thousands, "")
	}
	if strings.ContainsAny(whole, ".,") {
		return 0, false
	}
	text = whole
	if hasFraction {
		text += "." + fraction
	}
	n, err := strconv.ParseFloat(text, 64)
	digits := strings.TrimLeft(text, "+-")
	isExact := strings.ContainsAny(digits, ".eE") || strings.TrimPrefix(exactNumber(n), "-") == digits
	return n, err == nil && isExact
}

// spacesAs replaces the kinds of space with which spreadsheets group digits.
func spacesAs(mark, text string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '\u00a0' || r == '\u202f' {
			return rune(mark[0])
		}
		return r
	}, text)
}

// isGrouped reports whether a whole number is written in groups of three digits.
func isGrouped(number, mark string) bool {
	groups := strings.Split(strings.TrimLeft(number, "+-"), mark)
	for _, group := range groups[1:] {
		if len(group) != 3 {
			return false
		}
	}
	return len(groups[0]) >= 1 && len(groups[0]) <= 3 && groups[0][0] != '0'
}

// groupingDoubt warns of a cell that stays text in a column of numbers, though in another style it would be one too.
func groupingDoubt(c *api.Call, records []csvRecord, columns []string, style numberStyle) string {
	hasNumber, lookalike := make([]bool, len(columns)), make([]string, len(columns))
	for _, record := range records {
		if c.Context().Err() != nil {
			break
		}
		for i, cell := range record.cells[:min(len(record.cells), len(columns))] {
			_, isNumber := style.parse(cell)
			hasNumber[i] = hasNumber[i] || isNumber
			if !isNumber && lookalike[i] == "" && isNumberInSomeStyle(cell) {
				lookalike[i] = cell
			}
			if hasNumber[i] && lookalike[i] != "" {
				return fmt.Sprintf(`%s in the column %s stays text among numbers; with the option decimal, "." or ",", such cells are numbers`,
					api.Quote(lookalike[i]), api.Quote(columns[i]))
			}
		}
	}
	return ""
}

func isNumberInSomeStyle(cell string) bool {
	_, withPoint := groupedPointStyle.parse(cell)
	_, withComma := groupedCommaStyle.parse(cell)
	return withPoint || withComma
}

// markUse is what a file's cells show of one decimal mark.
type markUse struct {
	plain   string // the first cell that is a number with this mark and no other, as a message names it
	certain string // the first that is a number only if this is the decimal mark
}

// findNumberStyle follows the option decimal. Without it, the mark is a point, unless commas do not separate
// the cells, some number has a comma and none has a point. The doubt is a warning, if that may be wrong.
func findNumberStyle(c *api.Call, records []csvRecord, columns []string, separator byte) (style numberStyle, doubt string) {
	given := api.Get[byte](c, "decimal")
	switch {
	case given == '.':
		return groupedPointStyle, ""
	case given == ',':
		return groupedCommaStyle, ""
	case separator == ',':
		return pointStyle, ""
	}
	point := findMarkUse(c, records, columns, groupedPointStyle, groupedCommaStyle)
	comma := findMarkUse(c, records, columns, groupedCommaStyle, groupedPointStyle)
	const remedy = `; the option decimal, "." or ",", says which`
	switch {
	case point.plain != "" && comma.certain != "":
		return pointStyle, fmt.Sprintf("%s is read with a decimal point, but %s has a decimal comma and stays text%s", point.plain, comma.certain, remedy)
	case point.plain != "" && comma.plain != "":
		return pointStyle, fmt.Sprintf("%s stays text, since its comma may mark decimals or thousands%s", comma.plain, remedy)
	case point.plain != "" && point.certain == "" && separator == ';':
		return pointStyle, fmt.Sprintf("%s is read with a decimal point, which may mark thousands instead%s", point.plain, remedy)
	case point.plain != "" || comma.plain == "":
		return pointStyle, ""
	case comma.certain == "" || point.certain != "":
		return commaStyle, fmt.Sprintf("%s is read with a decimal comma, which may mark thousands instead%s", comma.plain, remedy)
	}
	return commaStyle, ""
}

func findMarkUse(c *api.Call, records []csvRecord, columns []string, style, other numberStyle) (use markUse) {
	for _, record := range records {
		if use.plain != "" && use.certain != "" || c.Context().Err() != nil {
			break
		}
		for i, cell := range record.cells[:min(len(record.cells), len(columns))] {
			_, isNumber := style.parse(cell)
			if !isNumber || !strings.Contains(cell, style.decimal) {
				continue
			}
			name := func() string {
				return fmt.Sprintf("%s in the column %s", api.Quote(strings.TrimSpace(cell)), api.Quote(columns[i]))
			}
			if use.plain == "" && !strings.Contains(cell, style.thousands) {
				use.plain = name()
			}
			_, isAmbiguous := other.parse(cell)
			if use.certain == "" && !isAmbiguous {
				use.certain = name()
			}
		}
	}
	return use
}

package datalib

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

const (
	// separators lists those that are recognised, the likeliest first.
	separators = ",;\t|"
	// separatorLine starts a first line with which spreadsheets state the separator.
	separatorLine = "sep="
	// sampleRows is how many rows below the header are looked at.
	sampleRows = 100
)

// findSeparator returns the text without any "sep=" line, and the separator: the one given, if it is
// not 0, or the one stated, or a guess. The doubt is a warning, if the guess may be wrong.
func findSeparator(text []byte, given byte) (rest []byte, separator byte, doubt string) {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	if len(line) == len(separatorLine)+1 && bytes.HasPrefix(line, []byte(separatorLine)) {
		return text[len(line):], cmp.Or(given, line[len(separatorLine)]), ""
	}
	if given != 0 {
		return text, given, ""
	}
	separator, doubt = guessSeparator(countSigns(text))
	return text, separator, doubt
}

// signCounts says how often each byte stands outside quotes in one row.
type signCounts [256]int32

// countSigns counts in the header and the first rows, passing over blank lines.
func countSigns(text []byte) (header signCounts, rows []signCounts) {
	var counts signCounts
	quoted, blank := false, true
	for _, b := range text {
		if b == '"' {
			quoted = !quoted
		}
		if b != '\n' || quoted {
			blank = blank && b == ' '
			if !quoted {
				counts[b]++
			}
			continue
		}
		if !blank {
			rows = append(rows, counts)
		}
		counts, blank = signCounts{}, true
		if len(rows) > sampleRows {
			break
		}
	}
	if !blank || len(rows) == 0 {
		rows = append(rows, counts)
	}
	return rows[0], rows[1:]
}

// guessSeparator takes the commonest one in the header, unless the rows have none of it and bear out another.
func guessSeparator(header signCounts, rows []signCounts) (separator byte, doubt string) {
	commonest := func(counts signCounts) byte {
		return slices.MaxFunc([]byte(separators), func(a, b byte) int { return cmp.Compare(counts[a], counts[b]) })
	}
	everyRowHas := func(sign byte, n int32) bool {
		return !slices.ContainsFunc(rows, func(row signCounts) bool { return row[sign] != n })
	}
	separator = commonest(header)
	if len(rows) == 0 {
		return separator, ""
	}
	if header[separator] == 0 {
		other := commonest(rows[0])
		if other != separator && everyRowHas(other, rows[0][other]) {
			doubt = fmt.Sprintf("it is read as one column, though every row but the first has %q; if the first is a title, remove it", other)
		}
		return separator, doubt
	}
	unused := everyRowHas(separator, 0)
	for _, other := range []byte(separators) {
		if other == separator || header[other] == 0 || !everyRowHas(other, header[other]) {
			continue
		}
		if unused {
			return other, ""
		}
		return separator, fmt.Sprintf("cells are split at %q, but %q may be meant; the option separator says which", separator, other)
	}
	if unused {
		doubt = fmt.Sprintf(`the header is split at %q, which no row has; if it is one name, give {separator = ","}`, separator)
		if separator == ',' {
			doubt = "the header is split at ',', which no row has; if it is one name, put it in quotes"
		}
	}
	return separator, doubt
}

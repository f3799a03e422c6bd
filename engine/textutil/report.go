package textutil

import (
	"fmt"
	"strings"
)

// Count writes a number before a noun whose plural ends in s: "1 move", "2 moves".
func Count[N int | int64 | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Table lines up rows of equal length. One column, which holds names, is aligned
// to the left and the others to the right. width measures a cell, as Width does.
func Table(rows [][]string, nameColumn int, width func(string) int) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], width(cell))
		}
	}
	lines, padded := make([]string, len(rows)), make([]string, len(widths))
	for y, row := range rows {
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-width(cell))
			if i == nameColumn {
				padded[i] = cell + padding
			} else {
				padded[i] = padding + cell
			}
		}
		lines[y] = strings.TrimRight(strings.Join(padded, "  "), " ")
	}
	return strings.Join(lines, "\n")
}

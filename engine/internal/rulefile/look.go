package rulefile

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/rules"
)

// Dress returns a rule with the file's @COLORS and @NAMES. As in Golly, a line
// there that means nothing, or is about a state that the rule lacks, is a remark.
func (f File) Dress(rule *rules.Rule) *rules.Rule {
	colors, names := map[uint8]color.RGBA{}, map[uint8]string{}
	palette, _ := f.find("@COLORS")
	for _, line := range palette.lines() {
		n := leadingBytes(line)
		if len(n) >= 6 {
			for i, shade := range rules.Shades(rule.States()-1, rgb(n[:3]), rgb(n[3:6])) {
				colors[uint8(i+1)] = shade
			}
		} else if len(n) >= 4 && n[0] < rule.States() {
			colors[uint8(n[0])] = rgb(n[1:4])
		}
	}
	legend, _ := f.find("@NAMES")
	for _, line := range legend.lines() {
		words := strings.Fields(line)
		state, err := strconv.ParseUint(words[0], 10, 8)
		if err == nil && int(state) < rule.States() {
			names[uint8(state)] = strings.Join(words[1:], " ")
		}
	}
	return rule.WithLook(colors, names)
}

// leadingBytes returns the numbers from 0 to 255 with which a line begins.
func leadingBytes(line string) (numbers []int) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
		n, err := strconv.ParseUint(word, 10, 8)
		if err != nil {
			break
		}
		numbers = append(numbers, int(n))
	}
	return numbers
}

func rgb(n []int) color.RGBA {
	return color.RGBA{R: uint8(n[0]), G: uint8(n[1]), B: uint8(n[2]), A: 255}
}

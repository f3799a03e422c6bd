//go:build unix

package main

import "testing"

// The loop keeps a call running on a machine where it would end too soon.
func TestCtrlCStopsTheWorkbench(t *testing.T) {
	c := openPrompt(t)
	c.expect(`g = life.new(58, 58):randomize(0.5, 1) soup = life.pattern(g)`+"\r", "\n>")
	c.expect(`big = life.pattern(life.new(600, 600):randomize(0.5, 1))`+"\r", "\n>")
	for _, call := range []string{
		"soup:predecessor{seconds = 1e6}",
		"big:objects()",
		"pcall(big.rewound, big, 1)",
		"big:analyze()",
		"big:replaced('o!', 'block', {margin = 0})",
		"life.pattern('blinker'):run{max = 1e15}",
		"soup:heatmap(4e9)",
		"g:step(1e15, {alpha = 0.5})",
	} {
		c.expect("print('begun') while true do "+call+" end\r", "\nbegun")
		c.expect(ctrlC, "\ninterrupted\n>")
	}
	c.expect("life.pattern('glider'):predecessor():step() == life.pattern('glider')\r", "true\n>")
}

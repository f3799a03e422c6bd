// Package life runs two-state cellular automata on finite grids.
//
// A [Rule] says what becomes of a cell, given its 3x3 neighbourhood. A [Grid]
// holds cells, a rule and a [Topology], and steps them with the widest vector
// instructions that the processor has.
package life

package duel_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/solver"
)

// Both sides play perfectly.
func Example() {
	game, err := duel.New(duel.Options{Width: 10, Height: 10, Directions: 4})
	if err != nil {
		log.Fatal(err)
	}
	var perfect solver.Solver
	for !game.Over() {
		solution, err := perfect.Solve(context.Background(), game)
		if err != nil {
			log.Fatal(err)
		}
		game.Advance(solution.Best)
	}
	result, _ := game.Result()
	fmt.Println(result.Winner, "wins in", result.Moves, "moves")
	// Output: O wins in 34 moves
}

package census_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/plane"
)

// The R-pentomino is run until it settles.
func Example() {
	ctx := context.Background()
	entry, _ := catalogue.Find("R-pentomino")
	pattern, err := entry.Pattern(ctx, plane.NewStore())
	if err != nil {
		log.Fatal(err)
	}
	fate, err := census.PatternFate(ctx, pattern, census.FateOptions{Max: 10_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fate.Population, "cells after", fate.Generation, "generations")
	// Output: 116 cells after 1103 generations
}

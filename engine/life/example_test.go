package life_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridsh/gridsh/engine/life"
)

// A blinker turns on a small grid.
func Example() {
	grid, err := life.NewGrid(5, 5)
	if err != nil {
		log.Fatal(err)
	}
	for x := 1; x <= 3; x++ {
		grid.Set(x, 2, true)
	}
	err = grid.Step(context.Background(), 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(grid)
	// Output:
	// .....
	// ..O..
	// ..O..
	// ..O..
	// .....
}

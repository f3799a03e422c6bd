package maze_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gridsh/gridsh/engine/maze"
)

// A maze is read and solved.
func Example() {
	ctx := context.Background()
	m, err := maze.Read(ctx, strings.NewReader("S#G\n...\n"))
	if err != nil {
		log.Fatal(err)
	}
	route, err := m.Solve(ctx, maze.Query{Algorithm: "astar"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(route.Length(), route.Path())
	// Output: 4 [(0,0) (0,1) (1,1) (2,1) (2,0)]
}

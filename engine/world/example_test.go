package world_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/world"
)

func ExampleBuild() {
	rule, _ := world.ParseRule("B2/S/C3") // Brian's Brain
	torus, _ := life.ParseTopology("T6,4")
	w, _ := world.Build(context.Background(), nil, rule, torus, func(add world.Sink) error {
		return errors.Join(add(2, 2, 2, 1), add(2, 3, 2, 2))
	})
	_ = w.Step(context.Background(), big.NewInt(2), nil)
	fmt.Println(w.Caption())
	fmt.Println(w)
	// Output:
	// 6x4 grid, /2/3, warping, generation 2, population 4
	// ..OO..
	// ..22..
	// ......
	// ......
}

func ExampleElementary() {
	diagram, _ := world.Elementary(context.Background(), 30, 3, nil)
	fmt.Println(diagram)
	// Output:
	// ...O...
	// ..OOO..
	// .OO..O.
	// OO.OOOO
}

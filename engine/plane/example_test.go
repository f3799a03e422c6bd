package plane_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/plane"
)

// A gun fires for a thousand million generations.
func Example() {
	ctx := context.Background()
	entry, _ := catalogue.Find("Gosper glider gun")
	gun, err := entry.Pattern(ctx, plane.NewStore())
	if err != nil {
		log.Fatal(err)
	}
	err = gun.Step(ctx, big.NewInt(1e9))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gun.Population())
	// Output: 166666713
}

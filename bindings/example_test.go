package bindings_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gridsh/gridsh/bindings"
	"github.com/gridsh/gridsh/interp/term"
)

// A Go program embeds the shell, and does as it likes with what the shell prints. If scripts are to run bot
// files or sandboxes, main must first call [ServeIfChild].
func Example() {
	var printed strings.Builder
	shell := bindings.NewShell(term.Embed(nil, &printed, os.Stderr), 1)
	err := shell.Run("example", []byte(`print(life.pattern("acorn"):fate().lifespan)`))
	shell.Close()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print("Lua says ", printed.String())
	// Output: Lua says 5206
}

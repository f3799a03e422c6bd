package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gridsh/gridsh/interp/help"
)

// With the stubs, an editor finds no fault in the bundled Lua, nor in any form of a call.
func TestEditorsAcceptOurLua(t *testing.T) {
	if _, err := exec.LookPath("lua-language-server"); err != nil || testing.Short() {
		t.Skip("this needs lua-language-server, and is slow")
	}
	dir := scratchClone(t)
	for name, text := range map[string]string{
		"gridsh.d.lua": help.Stubs(quietShell(t).Registry),
		// A lesson is typed at the prompt, where an expression may stand alone.
		".luarc.json": `{"runtime.version": "Lua 5.4", "diagnostics.disable": ["deprecated"], "workspace.ignoreDir": ["scripts/demos"]}`,
		"calls.lua": `
			print(life.new(), life.new{rule = "Life"}, life.new(3, {rule = "Life"}), life.new(3, 4, {rule = "Life"}))
			print(life.new(3, 4, "alive", {rule = "Life"}):step(2):population() + 1)
			print(duel.new(5, 5, {variant = "trails"}):turn(), maze.generate{width = 9, height = 9}:width())`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	mustRun(t, dir, "lua-language-server", "--check", ".", "--checklevel", "Warning", "--logpath", t.TempDir(), "--metapath", t.TempDir())
}

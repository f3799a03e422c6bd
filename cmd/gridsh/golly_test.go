package main

import (
	"cmp"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// gollyReport runs a bundled script as gridsh golly would, and then prints what it has left behind.
const gollyReport = `
local g = golly()
g.open(os.getenv("SCRIPT"))
local box = g.getrect()
print(("cells %s hash %s bounds {%s} generation %s rule %s"):format(
  g.getpop(), #box > 0 and g.hash(box), table.concat(box, ","), g.getgen(), g.getrule()))
g.setlayer(0)
print("layer 0 has " .. g.getpop() .. " cells")
`

// The expected results are Golly 3.3's.
func TestGollysBundledScripts(t *testing.T) {
	const installed = "/usr/share/golly"
	if _, err := os.Stat(installed + "/Scripts/Lua/toLifeHistory.lua"); err != nil {
		t.Skip("the scripts of Golly 3 are not installed")
	}
	const glider, tenByTen = "bo$2bo$3o!", "--select=0,0,10,10"
	type args = []string
	for _, test := range []struct {
		script, folder string
		args           args
		want           string
	}{
		{script: "bricklayer", want: "cells 968 hash -442011597 "},
		{script: "gun-demo", want: "cells 2418 hash -153237733 "},
		{script: "life-integer-gun30", want: "cells 6759 hash -1527382774 "},
		{script: "pd-glider", want: "cells 4845 hash -1485025685 "},
		{script: "p1100-MWSS-gun", want: "cells 19528 hash 1385340627 "},
		{script: "metafier", args: args{"o!", "--select=0,0,1,1"}, want: "cells 64206 hash -320499088 bounds {-10,-10,2058,2058} generation 4096 "},
		{script: "density", args: args{glider}, want: "\nDensity = 0.555556\n"},
		{script: "oscar", args: args{glider}, want: "\nSpaceship detected (speed = c/4)\n"},
		{script: "goto", args: args{"r-pentomino", "--answer=1103"}, want: "cells 116 "},
		{script: "envelope", args: args{"diehard"}, want: "generation 130 rule B3/S23\nlayer 0 has 234 cells"},
		{script: "invert", args: args{glider, tenByTen}, want: "cells 95 "},
		{script: "tile", args: args{glider, tenByTen}, want: "cells 51 hash 869361114 "},
		{script: "tile-with-clip", args: args{"--clipboard=glider.rle", tenByTen}, want: "cells 51 hash 869361114 "},
		{script: "shift", args: args{glider, "--select=0,0,3,3", "--answer=5 7"}, want: "bounds {5,7,3,3}"},
		{script: "make-torus", args: args{glider, "--select=0,0,10,8"}, want: "bounds {-5,-4,3,3} generation 0 rule B3/S23:T10,8\n"},
		{script: "giffer", args: args{glider, tenByTen, "--answer=4 1", "--answer=out.gif"}, want: "GIF animation saved in "},
		{script: "toLifeHistory", args: args{glider}, want: "rule LifeHistory\n"},
		{script: "toLife", args: args{"history.rle"}, want: "cells 5 hash -1009722861 bounds {2,2,3,3} generation 8 rule B3/S23\n"},

		{script: "alt-wicks", folder: "Patterns/Life-Like", want: "cells 567 "},
		{script: "p59-glider-loop", folder: "Patterns/Life/Oscillators", want: "cells 21226 "},
		{script: "flood-fill", args: args{"5o$o3bo$o3bo$o3bo$5o!", "--event=click 1 1 left none"}, want: "cells 25 "},
	} {
		t.Run(test.script, func(t *testing.T) {
			t.Parallel()
			if testing.Short() && test.script == "p1100-MWSS-gun" {
				t.Skip("it takes a second")
			}
			dir := t.TempDir()
			for name, text := range map[string]string{"report.lua": gollyReport, "glider.rle": "x = 3, y = 3\n" + glider} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if test.script == "toLife" {
				mustRun(t, dir, "gridsh", "-e", `local w = life.pattern("`+glider+`"):set_rule("LifeHistory"):step(8)
					assert(w:population() == 15) w:save("history.rle")`)
			}
			command := commandIn(t, dir, "gridsh", append(args{"golly", "report.lua"}, test.args...)...)
			script := filepath.Join(installed, cmp.Or(test.folder, "Scripts/Lua"), test.script+".lua")
			command.Env = append(command.Environ(), "SCRIPT="+script, "GOLLY_DIR="+installed)
			printed, err := command.CombinedOutput()
			if err != nil || !strings.Contains(string(printed), test.want) || strings.Contains(string(printed), "warning") {
				t.Fatalf("want %q, got %v after:\n%s", test.want, err, printed)
			}
			if test.script == "giffer" {
				checkGiffersFile(t, filepath.Join(dir, "out.gif"))
			}
		})
	}
}

func checkGiffersFile(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	config, err := gif.DecodeConfig(strings.NewReader(string(data)))
	if err != nil || config.Width != 10 || config.Height != 10 || len(data) != 171 {
		t.Errorf("want a 10x10 GIF of 171 bytes, got %dx%d and %d (%v)", config.Width, config.Height, len(data), err)
	}
}

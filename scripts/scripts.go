// Package scripts holds the Lua that is built into the program.
package scripts

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed commands/*.lua demos/*.lua
var bundled embed.FS

// Script is a bundled Lua file.
type Script struct {
	Name   string
	Source []byte
}

// Summary is the comment on the script's first line.
func (s Script) Summary() string {
	first, _, _ := strings.Cut(string(s.Source), "\n")
	return strings.TrimSpace(strings.TrimLeft(first, "-"))
}

// Commands lists the commands of the command line, by name.
func Commands() []Script { return folder("commands") }

// Lessons lists the lessons. A number before each file's name gives their order.
func Lessons() []Script {
	lessons := folder("demos")
	for i := range lessons {
		_, lessons[i].Name, _ = strings.Cut(lessons[i].Name, "-")
	}
	return lessons
}

func folder(name string) (list []Script) {
	files, _ := fs.Glob(bundled, name+"/*.lua") // an embedded file system cannot fail
	for _, file := range files {
		source, _ := bundled.ReadFile(file)
		list = append(list, Script{strings.TrimSuffix(path.Base(file), ".lua"), source})
	}
	return list
}

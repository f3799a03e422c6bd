package gollylib

import (
	"os"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/interp/api"
)

const separator = string(filepath.Separator)

func folderFunctions() []function {
	return []function{
		{"getdir", func(c call) int { return c.give(api.Str(withSeparator(c.folder(c.folderName(1))))) }},
		{"setdir", func(c call) int {
			name, path := c.folderName(1), c.text(2)
			if name == "app" || name == "data" || name == "temp" {
				c.fail("the %s folder cannot be changed", name)
			}
			if !isFolder(path) {
				c.fail("%s is not a folder", api.Quote(path))
			}
			c.folders[name] = fullPath(path)
			return 0
		}},
		{"getfiles", func(c call) int {
			path := c.text(1)
			if !isFolder(path) {
				return c.give(lua.LNil)
			}
			entries, _ := os.ReadDir(path) // in Golly, one that cannot be read is empty
			var files, folders []string
			for _, entry := range entries {
				if isFolder(filepath.Join(path, entry.Name())) {
					folders = append(folders, entry.Name()+separator)
				} else {
					files = append(files, entry.Name())
				}
			}
			return c.give(api.List(append(files, folders...), api.Str))
		}},
	}
}

func withSeparator(path string) string { return strings.TrimSuffix(path, separator) + separator }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c call) folderName(n int) string {
	name := c.text(n)
	if name == "patterns" || name == "scripts" { // older names
		return "files"
	}
	return c.choice(name, "folder", "app", "data", "temp", "rules", "files", "download")
}

// folder returns the full path of a folder, which it makes if need be. Those to write in are
// gridsh's own, so that a script leaves Golly's alone.
func (c call) folder(name string) string {
	if path := c.folders[name]; path != "" {
		return path
	}
	var path string
	switch name {
	case "app", "files":
		path = c.gollyFolder
		if path == "" {
			path = c.folder("data")
		}
	case "temp":
		made, err := os.MkdirTemp("", "gridsh-golly-")
		c.check(err)
		path = made
	default:
		home := c.ownFolder
		if home == "" {
			home = c.folder("temp")
		}
		path = filepath.Join(home, map[string]string{"data": "golly", "rules": "rules", "download": "golly/downloads"}[name])
		c.check(os.MkdirAll(path, 0o777))
	}
	c.folders[name] = fullPath(path)
	return c.folders[name]
}

// installation returns the folder in which Golly is installed, or "".
func installation() string {
	for _, path := range lifelib.GollyFolders() {
		if isFolder(filepath.Join(path, "Scripts", "Lua")) {
			return fullPath(path)
		}
	}
	return ""
}

// fullPath makes a path that outlasts a change of folder. It leaves "" as it is.
func fullPath(path string) string {
	full, err := filepath.Abs(path)
	if path == "" || err != nil {
		return path
	}
	return full
}

// modulePaths is Golly's addition to package.path.
func modulePaths(installation string) []string {
	folder := filepath.Join(installation, "Scripts", "Lua")
	return []string{filepath.Join(folder, "?.lua"), filepath.Join(folder, "?", "init.lua")}
}

// moduleFile returns the file of one of Golly's modules, or "".
func moduleFile(installation, name string) string {
	for _, template := range modulePaths(installation) {
		path := strings.ReplaceAll(template, "?", strings.ReplaceAll(name, ".", separator))
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

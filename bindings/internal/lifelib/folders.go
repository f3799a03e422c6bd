package lifelib

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/interp/api"
)

// This file finds the folders that hold rule files.

// A folder is a file system that knows its path, for errors.
type folder struct {
	fs.StatFS
	path string
}

// NewFolder returns a folder in which to look for rules.
func NewFolder(path string) fs.FS { return folder{os.DirFS(path).(fs.StatFS), path} }

func (f folder) String() string { return f.path }

var ruleFolders = sync.OnceValue(func() patternfile.Library {
	library := patternfile.Library{Advice: "in a folder that GRIDSH_RULES lists"}
	for _, path := range filepath.SplitList(os.Getenv("GRIDSH_RULES")) {
		if path != "" {
			library.Folders = append(library.Folders, NewFolder(path))
		}
	}
	if config := api.ConfigFolder(); config != "" {
		own := filepath.Join(config, "rules")
		library.Folders = append(library.Folders, NewFolder(own))
		library.Advice += ", or in " + own
	}
	for _, path := range GollyFolders() {
		library.Installed = append(library.Installed, NewFolder(filepath.Join(path, "Rules")))
	}
	return library
})

// GollyFolders lists GOLLY_DIR, where Golly keeps its user's data on each system, and where packages install it.
func GollyFolders() (paths []string) {
	if chosen := os.Getenv("GOLLY_DIR"); chosen != "" {
		paths = append(paths, chosen)
	}
	if home, err := os.UserHomeDir(); err == nil {
		paths = append(paths, filepath.Join(home, ".golly"))
	}
	if config, err := os.UserConfigDir(); err == nil {
		paths = append(paths, filepath.Join(config, "Golly"))
	}
	if programs := os.Getenv("ProgramFiles"); programs != "" {
		return append(paths, filepath.Join(programs, "Golly"))
	}
	return append(paths, "/usr/local/share/golly", "/usr/share/golly", "/Applications/Golly")
}

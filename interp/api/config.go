package api

import (
	"os"
	"path/filepath"
)

// ConfigFolder returns the folder of the user's history, init.lua and rules, or "" if the system has no place for one.
func ConfigFolder() string {
	if home := os.Getenv("GRIDSH_HOME"); home != "" {
		return home
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(config, "gridsh")
}

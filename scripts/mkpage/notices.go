package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// packageNotices gives the licence of each npm package that may be in the page, in the form of scripts/notices.
func (b *builder) packageNotices() string {
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	source := b.read(filepath.Join(b.page, "package-lock.json"))
	if b.err == nil {
		b.err = json.Unmarshal([]byte(source), &lock)
	}
	var text strings.Builder
	text.WriteString("\nThe web page, gridsh.html, also contains the following.\n")
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		name, installed := strings.CutPrefix(folder, "node_modules/")
		if !installed || lock.Packages[folder].Dev {
			continue
		}
		files, _ := filepath.Glob(filepath.Join(b.page, folder, "LICEN[CS]E*")) // the pattern is sound
		if len(files) == 0 && b.err == nil {
			b.err = fmt.Errorf("the package %s has no licence file", name)
		}
		fmt.Fprintf(&text, "\n%s\n%s %s\n%[1]s\n", strings.Repeat("=", 78), name, lock.Packages[folder].Version)
		for _, file := range files {
			fmt.Fprintf(&text, "\n%s\n", strings.TrimSpace(b.read(file)))
		}
	}
	return text.String()
}

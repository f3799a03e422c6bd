// Command notices prints the licence notices of everything that is linked into gridsh, on any system. They must
// go with every copy of the program. It takes them from the module cache, so it follows go.mod.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const program = "github.com/gridsh/gridsh/cmd/gridsh"

// The Go fonts have a licence of their own, in a README.
const (
	fontPackages = "golang.org/x/image/font/gofont/"
	fontNotice   = "font/gofont/ttfs/README"
)

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

var errNoLicence = errors.New("it has no licence file")

func main() {
	if err := writeNotices(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "notices:", err)
		os.Exit(1)
	}
}

func writeNotices(w io.Writer) error {
	parts, err := linkedParts()
	if err != nil {
		return err
	}
	var text bytes.Buffer
	text.WriteString("gridsh contains the following software and fonts, under the terms below.\n")
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		fmt.Fprintf(&text, "\n%s\n%s\n%[1]s\n", strings.Repeat("=", 78), name)
		for _, path := range parts[name] {
			notice, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&text, "\n%s\n", bytes.TrimSpace(notice))
		}
	}
	_, err = text.WriteTo(w)
	return err
}

// linkedParts maps the name of each part to the files that hold its notices.
func linkedParts() (map[string][]string, error) {
	goRoot, err := runGo(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	folders := map[string]string{"The Go runtime and standard library": strings.TrimSpace(goRoot)}
	parts := map[string][]string{}
	const format = "{{with .Module}}{{if not .Main}}{{$.ImportPath}}\t{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	for _, system := range []string{"linux", "darwin", "windows"} {
		listing, err := runGo([]string{"GOOS=" + system, "CGO_ENABLED=0"}, "list", "-deps", "-f", format, program)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(listing) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			importPath, module, folder := fields[0], fields[1], fields[2]
			folders[module] = folder
			if strings.HasPrefix(importPath, fontPackages) {
				parts["The Go fonts"] = []string{filepath.Join(folder, fontNotice)}
			}
		}
	}
	for name, folder := range folders {
		parts[name], err = noticesIn(folder)
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

func noticesIn(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && noticeName.MatchString(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if paths == nil {
		return nil, fmt.Errorf("%s: %w", folder, errNoLicence)
	}
	return paths, nil
}

func runGo(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := command.Output()
	return string(output), err
}

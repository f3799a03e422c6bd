// Command mkpage builds gridsh as one web page, which needs no server and makes no request.
// It runs in a clone, and needs Go, Node.js and npm.
//
//	go run ./scripts/mkpage [--version V] [--notices FILE] gridsh.html
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/klauspost/compress/zstd"
	"github.com/spf13/pflag"

	"github.com/gridsh/gridsh/scripts"
)

// parts fill in page.html.
type parts struct {
	Version, Notices      string
	Lessons               []scripts.Script
	Style, Script, Worker string
	ScriptHash            string // for the content security policy
	Program               string // WebAssembly, in Zstandard and then base64
}

func main() {
	version := pflag.String("version", "", "the version of a release")
	notices := pflag.String("notices", "", "also write the page's licence notices to this `file`")
	pflag.Parse()
	if pflag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./scripts/mkpage [OPTION...] FILE.html")
		pflag.PrintDefaults()
		os.Exit(2)
	}
	if err := build(pflag.Arg(0), *version, *notices); err != nil {
		fmt.Fprintln(os.Stderr, "mkpage:", err)
		os.Exit(1)
	}
}

// A builder runs commands until one fails.
type builder struct {
	root, page string // the folders of the clone, and of the page's sources
	goWasm     string // the folder of Go's JavaScript
	err        error
}

func build(path, version, noticesPath string) error {
	b := new(builder)
	b.root = strings.TrimSpace(b.run(".", nil, "go", "list", "-m", "-f", "{{.Dir}}"))
	b.page = filepath.Join(b.root, "scripts", "mkpage", "page")
	b.goWasm = filepath.Join(strings.TrimSpace(b.run(".", nil, "go", "env", "GOROOT")), "lib", "wasm")
	b.installPackages()

	p := parts{Lessons: scripts.Lessons(), Style: b.bundle("page.css"), Script: b.bundle("main.js")}
	p.Worker = b.read(filepath.Join(b.goWasm, "wasm_exec.js")) + b.bundle("worker.js")
	p.Program, p.Version = b.compile(version)
	p.Notices = b.run(b.root, nil, "go", "run", "./scripts/notices") + b.packageNotices()
	hash := sha256.Sum256([]byte(p.Script))
	p.ScriptHash = "sha256-" + base64.StdEncoding.EncodeToString(hash[:])
	layout := b.read(filepath.Join(b.page, "page.html"))
	if b.err != nil {
		return b.err
	}
	if found := regexp.MustCompile(`(?i)</script|</style|<!--`).FindString(p.Style + p.Script + p.Worker); found != "" {
		return fmt.Errorf("a bundle holds %s, so it cannot stand inside the page", found)
	}
	var page bytes.Buffer
	if err := template.Must(template.New("page").Parse(layout)).Execute(&page, p); err != nil {
		return err
	}
	if noticesPath != "" {
		if err := os.WriteFile(noticesPath, []byte(p.Notices), 0o666); err != nil {
			return err
		}
	}
	return os.WriteFile(path, page.Bytes(), 0o666)
}

// run gives a command's output. With a nil env it has this program's environment.
func (b *builder) run(folder string, env []string, words ...string) string {
	if b.err != nil {
		return ""
	}
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env, command.Stderr = folder, env, os.Stderr
	output, err := command.Output()
	if err != nil {
		b.err = fmt.Errorf("%s: %w", strings.Join(words[:2], " "), err)
	}
	return string(output)
}

func (b *builder) read(path string) string {
	if b.err != nil {
		return ""
	}
	data, err := os.ReadFile(path)
	b.err = err
	return string(data)
}

// installPackages installs what the lock file pins, unless that has been done since it changed.
func (b *builder) installPackages() {
	lock, lockErr := os.Stat(filepath.Join(b.page, "package-lock.json"))
	installed, err := os.Stat(filepath.Join(b.page, "node_modules", ".package-lock.json"))
	if errors.Join(lockErr, err) != nil || installed.ModTime().Before(lock.ModTime()) {
		b.run(b.page, nil, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
	}
}

func (b *builder) bundle(entry string) string {
	return b.run(b.page, nil, "npm", "exec", "--offline", "--no", "--", "esbuild", entry,
		"--bundle", "--minify", "--target=es2022", "--legal-comments=none", "--log-level=warning")
}

// compile gives the packed program, and the version that it reports when it is run.
func (b *builder) compile(release string) (packed, version string) {
	folder, err := os.MkdirTemp("", "mkpage")
	if err != nil {
		b.err = errors.Join(b.err, err)
		return "", ""
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "gridsh.wasm")
	b.run(b.root, append(os.Environ(), "GOOS=js", "GOARCH=wasm"),
		"go", "build", "-trimpath", "-ldflags=-s -w -X main.version="+release, "-o", program, "./cmd/gridsh")
	answer := b.run(folder, []string{"PWD=" + folder}, "node", filepath.Join(b.goWasm, "wasm_exec_node.js"), program, "--version")

	// This is a sixth smaller than gzip. The page's decoder takes a window of up to 32 MiB.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(16<<20)) // the options are sound
	compressed := encoder.EncodeAll([]byte(b.read(program)), nil)
	return base64.StdEncoding.EncodeToString(compressed), strings.TrimSpace(strings.TrimPrefix(answer, "gridsh"))
}

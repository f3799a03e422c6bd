package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/gridsh/gridsh/"

// productFiles parses the Go files that are not tests, by their path in the repository.
func productFiles(t *testing.T) map[string]*ast.File {
	files := map[string]*ast.File{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{"asmgen", "testdata", ".git", "dist", "node_modules"}, entry.Name()) {
			return fs.SkipDir
		}
		if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			name := strings.TrimPrefix(filepath.ToSlash(path), root+"/")
			files[name], err = parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatal("no sources were read:", err)
	}
	return files
}

// sharedLeaves are the only engine packages that interp may import. They import nothing of ours.
var sharedLeaves = []string{"engine/textutil", "engine/yield"}

func TestImportsRunOneWay(t *testing.T) {
	allowed := map[string][]string{
		"cmd":      {"bindings", "interp", "scripts"},
		"bindings": {"bindings", "interp", "engine", "scripts"},
		"interp":   {"interp"},
		"engine":   {"engine"},
		"scripts":  {"scripts"},
	}
	notForEngines := []string{"gopher-lua", "readline", "x/term", "os/exec", "os/signal", "path/filepath"}
	for name, file := range productFiles(t) {
		layer, _, _ := strings.Cut(name, "/")
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			own, isOwn := strings.CutPrefix(imported, module)
			target, _, _ := strings.Cut(own, "/")
			if slices.Contains(sharedLeaves, own) && layer == "interp" {
				continue
			}
			if isOwn && slices.Contains(sharedLeaves, path.Dir(name)) || isOwn && !slices.Contains(allowed[layer], target) ||
				layer == "engine" && slices.ContainsFunc(notForEngines, func(s string) bool { return strings.Contains(imported, s) }) {
				t.Errorf("%s must not import %s", name, imported)
			}
		}
	}
}

// In a web page, work under a derived context that has not been through yield.Context never hears Ctrl-C.
func TestDerivedContextsYield(t *testing.T) {
	onlyWait := []string{"bindings/internal/gollylib/keys.go", "engine/internal/memory/holder.go", "interp/term/key.go"}
	for name, file := range productFiles(t) {
		derives, yields := false, false
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				called := strings.TrimSuffix(types.ExprString(selector), "Cause")
				derives = derives || slices.Contains([]string{"context.WithCancel", "context.WithTimeout", "context.WithDeadline"}, called)
				yields = yields || called == "yield.Context"
			}
		}
		if derives && !yields && !slices.Contains(onlyWait, name) {
			t.Errorf("%s derives a context, and does not pass it through yield.Context", name)
		}
	}
}

package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/scripts"
)

// testdata/interface.txt lists what programs may depend on. Lines may be added,
// with -update; a line that has been released is never removed or changed.
func TestInterfaceIsKept(t *testing.T) {
	const list = "cmd/gridsh/testdata/interface.txt"
	names := slices.Concat(luaNames(t), flagNames(t), goNames(t))
	slices.Sort(names)
	names = slices.Compact(names)
	promised, _ := os.ReadFile(path.Join(root, list))
	for line := range strings.Lines(string(promised)) {
		if _, found := slices.BinarySearch(names, strings.TrimSpace(line)); !found {
			t.Errorf("this is gone or has changed, which breaks users' programs: %s", line)
		}
	}
	if !t.Failed() {
		compareFile(t, list, strings.Join(names, "\n")+"\n", "add the new names with go test ./cmd/gridsh -run Interface -update")
	}
}

func luaNames(t *testing.T) (names []string) {
	add := func(format string, args ...any) { names = append(names, "lua "+fmt.Sprintf(format, args...)) }
	field := regexp.MustCompile(`(\w+)\??:`)
	r := quietShell(t).Registry
	for _, f := range r.Funcs() {
		add("%s", f.Path)
		for i, p := range f.Positional() {
			add("%s argument %d %s", f.Path, i+1, p.Name)
		}
		for _, p := range f.Options() {
			add("%s option %s", f.Path, p.Name)
		}
		for _, result := range f.Results {
			for _, match := range field.FindAllStringSubmatch(result.Type, -1) {
				add("%s result field %s", f.Path, match[1])
			}
		}
	}
	for _, class := range r.Classes() {
		for _, f := range class.Fields {
			add("%s.%s", class.Noun(), f.Name)
			for _, match := range field.FindAllStringSubmatch(f.Type, -1) {
				add("%s.%s field %s", class.Noun(), f.Name, match[1])
			}
		}
	}
	return names
}

func flagNames(t *testing.T) (names []string) {
	option := regexp.MustCompile(`(?m)^  ((?:-\w, )?--[\w-]+)`)
	lines := [][]string{nil}
	for _, command := range scripts.Commands() {
		lines = append(lines, []string{command.Name})
	}
	for _, line := range lines {
		for _, match := range option.FindAllStringSubmatch(mustRun(t, t.TempDir(), "gridsh", append(line, "--help")...), -1) {
			names = append(names, strings.Join(slices.Concat([]string{"gridsh"}, line, match[1:]), " "))
		}
	}
	return names
}

// goNames lists the exported names of the packages that another module can import.
func goNames(t *testing.T) (names []string) {
	for name, file := range productFiles(t) {
		if strings.Contains(name, "/internal/") || strings.HasPrefix(name, "cmd/") {
			continue
		}
		add := func(exported, detail string) {
			if !slices.ContainsFunc(strings.Split(exported, "."), func(part string) bool { return !ast.IsExported(part) }) {
				names = append(names, strings.TrimSpace("go "+path.Dir(name)+"."+exported+" "+detail))
			}
		}
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				owner := ""
				if d.Recv != nil {
					owner, _, _ = strings.Cut(strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*"), "[")
					owner += "."
				}
				add(owner+d.Name.Name, typeList(d.Type.Params)+typeList(d.Type.Results))
			case *ast.GenDecl:
				addSpecs(d.Specs, add)
			}
		}
	}
	return names
}

func addSpecs(specs []ast.Spec, add func(exported, detail string)) {
	for _, spec := range specs {
		switch s := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range s.Names {
				add(name.Name, "")
			}
		case *ast.TypeSpec:
			add(s.Name.Name, "")
			var members []*ast.Field
			if structure, ok := s.Type.(*ast.StructType); ok {
				members = structure.Fields.List
			} else if contract, ok := s.Type.(*ast.InterfaceType); ok {
				members = contract.Methods.List
			}
			for _, member := range members {
				for _, name := range member.Names {
					add(s.Name.Name+"."+name.Name, types.ExprString(member.Type))
				}
			}
		}
	}
}

func typeList(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var list []string
	for _, field := range fields.List {
		list = append(list, slices.Repeat([]string{types.ExprString(field.Type)}, max(1, len(field.Names)))...)
	}
	return "(" + strings.Join(list, ", ") + ")"
}

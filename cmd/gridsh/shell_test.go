package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/gridsh/gridsh/bindings"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/term"
)

// quietShell is a shell in this process, with no input and no output.
func quietShell(t testing.TB) *interp.Shell {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	shell := bindings.NewShell(term.New(null, null, null), 1)
	t.Cleanup(func() {
		shell.Close()
		_ = null.Close()
	})
	return shell
}

// mustRun runs a program in a folder, and returns all that it printed.
func mustRun(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	output, err := commandIn(t, dir, program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v, after printing:\n%s", err, output)
	}
	return string(output)
}

// mustType types entries at a prompt whose seed is 1, and returns what it printed. It may warn, but no entry may fail.
func mustType(t *testing.T, dir, entries string) string {
	t.Helper()
	var complaints strings.Builder
	command := commandIn(t, dir, "gridsh", "--seed", "1", "-i")
	command.Stdin, command.Stderr = strings.NewReader(entries), &complaints
	output, err := command.Output()
	if err != nil || regexp.MustCompile(`(?m)^warning: .*\n`).ReplaceAllString(complaints.String(), "") != "" {
		t.Fatalf("%v, after printing:\n%s%s", err, output, &complaints)
	}
	return string(output)
}

func commandIn(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = dir, append(os.Environ(), "GRIDSH_HOME="+dir)
	return command
}

// comparePrinted checks output against a file in testdata/printed, or with -update makes it that file.
func comparePrinted(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", "printed", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil || string(want) != got {
		t.Errorf("the output has changed; if that is meant, run this test with -update\n%s", diff.Diff(path, want, "now", []byte(got)))
	}
}

// compareFile checks that a file of the repository has the content given, or with -update makes it so.
func compareFile(t *testing.T, name, want, advice string) {
	t.Helper()
	path := filepath.Join(root, name)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is out of date: %s", name, advice)
	}
}

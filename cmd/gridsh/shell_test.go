package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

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
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env = dir, append(os.Environ(), "GRIDSH_HOME="+dir)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v, after printing:\n%s", err, output)
	}
	return string(output)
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

package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite expected output and generated files")

// root is the top of the repository.
const root = "../.."

// TestMain puts this test binary on the PATH as gridsh.
func TestMain(m *testing.M) {
	if _, set := os.LookupEnv("GORACE"); !set {
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // or every child process lingers for a second
	}
	testscript.Main(m, map[string]func(){"gridsh": main})
}

// TestTranscripts runs the files in testdata/script. Besides testscript's own
// commands they have "status N PROGRAM ARG...", which is exec with an expected
// exit status; $REPO is the repository, and $GRIDSH_CORPUS is there under [corpus].
func TestTranscripts(t *testing.T) {
	repository, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": statusCommand},
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository)
			env.Setenv("GRIDSH_CORPUS", os.Getenv("GRIDSH_CORPUS"))
			env.Setenv("GRIDSH_HOME", filepath.Join(env.WorkDir, ".gridsh"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "corpus" {
				return false, errors.New("unknown condition " + name)
			}
			return os.Getenv("GRIDSH_CORPUS") != "", nil
		},
	})
}

func statusCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

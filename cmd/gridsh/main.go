// Command gridsh is a Lua shell for Life worlds, mazes and a two-player duel.
package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"

	"github.com/gridsh/gridsh/bindings"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/prompt"
	"github.com/gridsh/gridsh/interp/term"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	bindings.ServeIfChild()
	t := term.New(os.Stdin, os.Stdout, os.Stderr)
	status := run(t, os.Args)
	if err := t.Close(); errors.Is(err, syscall.EPIPE) {
		status = 0
	} else if err != nil && status == 0 {
		fmt.Fprintln(t.Err, "gridsh: cannot write the output:", errors.Unwrap(err))
		status = exitFailed
	}
	os.Exit(status)
}

func run(t *term.Terminal, words []string) (status int) {
	defer func() {
		if fault := recover(); fault != nil {
			fmt.Fprintln(t.Err, "gridsh: internal error:", fault)
			status = exitFailed
		}
	}()
	line, err := parseCommandLine(words)
	if err == nil {
		err = bindings.CheckEnvironment()
	}
	switch {
	case err != nil:
		message := "gridsh: " + term.Clean(err.Error())
		if columns, _ := t.Size(); t.Err.IsTerminal() {
			message = strings.Join(term.Wrap(message, columns-1), "\n")
		}
		fmt.Fprintf(t.Err, "%s\nTry 'gridsh --help'.\n", message)
		return exitUsage
	case line.answer != "":
		fmt.Fprint(t.Out, line.answer)
		return 0
	}
	t.SetColor(line.color)
	seed := rand.Uint64()
	if line.seed != nil {
		seed = *line.seed
	}
	bindings.SetVersion(programVersion())
	shell := bindings.NewShell(t, seed)
	defer shell.Close()
	err = execute(shell, line)
	status = exitStatus(shell, err)
	if command := line.commandMeant(err); command != "" && status == exitFailed {
		fmt.Fprintf(t.Err, "Try 'gridsh %s %s'.\n", command, term.Clean(line.words[line.script]))
	}
	return status
}

func execute(shell *interp.Shell, line commandLine) error {
	if line.script > 0 {
		shell.SetArgs(line.words, line.script)
	}
	err := runScripts(shell, line)
	var exit *lua51.Exit
	if !line.wantsPrompt(shell.Terminal) || errors.As(err, &exit) {
		return err
	}
	if err != nil { // the prompt is the place to find out why
		shell.Report("gridsh: ", err)
	}
	return prompt.Run(shell, "gridsh "+programVersion()+": Life, mazes and duels in Lua 5.1. Ctrl-D leaves.\n"+
		`Try life.pattern("acorn"):step(500), or demo() for a tour, or help.`)
}

func runScripts(shell *interp.Shell, line commandLine) error {
	for _, code := range line.code {
		if err := shell.Run("(command line)", []byte(code)); err != nil {
			return err
		}
	}
	switch {
	case line.command != nil:
		return shell.RunCommand("gridsh "+line.command.Name, line.command.Source, line.args()...)
	case line.script > 0 && line.words[line.script] != "-":
		return shell.RunFile(line.words[line.script], line.args()...)
	case line.script > 0 || len(line.code) == 0 && !line.wantsPrompt(shell.Terminal):
		var source []byte
		err := shell.Interruptible(func(ctx context.Context) (err error) {
			source, err = lua51.ReadScript(shell.Terminal.In.Until(ctx))
			return err
		})
		if err != nil {
			return err
		}
		return shell.Run("stdin", source, line.args()...)
	}
	return nil
}

func exitStatus(shell *interp.Shell, err error) int {
	var exit *lua51.Exit
	switch {
	case err == nil || bindings.IsGollyExit(err) || errors.Is(shell.Terminal.Out.Flush(), syscall.EPIPE):
		return 0
	case errors.As(err, &exit):
		return exit.Code
	}
	shell.Report("gridsh: ", err)
	if errors.Is(err, interp.ErrInterrupted) {
		return exitInterrupted
	}
	return exitFailed
}

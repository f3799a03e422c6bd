package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/cli"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
	"github.com/gridsh/gridsh/scripts"
)

// version is set by the release build.
var version string

// commandLine is what the program was asked to do.
type commandLine struct {
	answer      string // help, the version or completions: print it and stop
	code        []string
	interactive bool
	seed        *uint64
	color       string

	words   []string
	script  int             // the index in words of the script or command, or 0
	command *scripts.Script // if it is a bundled one
}

func parseCommandLine(words []string) (commandLine, error) {
	line := commandLine{words: words, color: "auto"}
	commands := scripts.Commands()
	find := func(name string) *scripts.Script {
		if i := slices.IndexFunc(commands, func(s scripts.Script) bool { return s.Name == name }); i >= 0 {
			return &commands[i]
		}
		return nil
	}
	if len(words) > 3 && words[1] == cli.CompleteWord && find(words[2]) != nil {
		// The command completes its own arguments.
		line.words, line.script, line.command = slices.Concat(words[:1], words[2:3], words[1:2], words[3:]), 1, find(words[2])
		return line, nil
	}

	program := line.describe(commands)
	operands, answer, err := program.Parse(words[1:])
	if line.answer += answer; err != nil || line.answer != "" || len(operands) == 0 {
		return line, err
	}
	line.script = len(words) - len(operands)
	name := operands[0]
	if _, err := os.Stat(name); err != nil && name == "help" { // as in "git help log"
		var topic []string
		if len(operands) > 1 && find(operands[1]) != nil {
			topic = operands[1:2]
		}
		return parseCommandLine(slices.Concat(words[:1], topic, []string{"--help"}))
	}
	line.command = find(name)
	if name == "golly" && len(operands) == 1 && isFile(name) { // the command needs a script, so the file is meant
		line.command = nil
	}
	if line.command != nil {
		if line.seed != nil { // a job records its seed, so the command must see it
			line.words = slices.Insert(slices.Clone(words), line.script+1, "--seed="+strconv.FormatUint(*line.seed, 10))
		}
	} else if _, err := os.Stat(name); err != nil && name != "-" && !strings.ContainsAny(name, `./\`) {
		return line, api.Unknown("command", name, program.Choices)
	}
	return line, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// firstCommands are those that a new user wants, which --help lists apart.
var firstCommands = []string{"life", "maze", "duel", "tournament", "demo"}

// describe returns the program's own options, which fill in line.
func (line *commandLine) describe(commands []scripts.Script) *cli.Command {
	program := &cli.Command{
		Name:  "gridsh",
		Usage: []string{"[OPTION...] [FILE.lua [ARG...]]", "COMMAND [OPTION...]"},
		Summary: "A Lua shell for Life worlds, mazes and a two-player duel. Alone, it opens the prompt, " +
			"or runs its input as a script if that is not a terminal.",
		OptionsFirst: true,
		Options: append([]cli.Option{
			{Name: "execute", Short: "e", Value: "CODE", Help: "run CODE; may be repeated",
				Set: func(code string) error { line.code = append(line.code, code); return nil }},
			{Name: "interactive", Short: "i", Help: "open the prompt afterwards; piped input is evaluated as if typed",
				Set: func(string) error { line.interactive = true; return nil }},
			{Name: "version", Help: "show the version",
				Set: func(string) error { line.answer = fmt.Sprintln("gridsh", programVersion()); return nil }},
		}, cli.Common(func(seed uint64) { line.seed = &seed }, func(mode string) { line.color = mode })...),
	}
	first, more := make([][2]string, len(firstCommands)), [][2]string{}
	for _, command := range commands {
		program.Choices = append(program.Choices, command.Name)
		row := [2]string{command.Name, command.Summary()}
		if i := slices.Index(firstCommands, command.Name); i >= 0 {
			first[i] = row
		} else {
			more = append(more, row)
		}
	}
	program.Epilogue = "Commands, each with its own --help:\n" + term.Glossary(first, 80) + "\nMore commands:\n" + term.Glossary(more, 80)
	return program
}

func (line *commandLine) args() []string {
	if line.script == 0 {
		return nil
	}
	return line.words[line.script+1:]
}

// commandsByExtension lists the files that people try to run as scripts.
var commandsByExtension = map[string]string{
	".rle": "life", ".cells": "life", ".lif": "life", ".life": "life", ".mc": "life", ".mcl": "life",
	".map": "maze", ".maz": "maze", ".duel": "replay",
}

// commandMeant names the command that takes a file which has failed as a script, or is "" if there is none.
func (line *commandLine) commandMeant(failure error) string {
	switch {
	case failure == nil || line.script == 0 || line.command != nil || !isFile(line.words[line.script]):
		return ""
	case lua51.AsError(failure).Global == "golly":
		return "golly"
	}
	return commandsByExtension[filepath.Ext(strings.TrimSuffix(strings.ToLower(line.words[line.script]), ".gz"))]
}

func (line *commandLine) wantsPrompt(t *term.Terminal) bool {
	return line.interactive || line.script == 0 && len(line.code) == 0 && t.In.IsTerminal()
}

// programVersion is the release's, or else the one that the go command took from git.
func programVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return build.Main.Version[1:]
	}
	return "devel"
}

package luabot

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/child"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

const workerArgument = "--internal-bot-worker"

// ServeWorker plays bot files for the process that started this one and
// exits, if it was started for that. Otherwise it returns at once.
func ServeWorker() {
	if len(os.Args) != 4 || os.Args[1] != workerArgument {
		return
	}
	var allowance, board int64
	_, err := fmt.Sscan(os.Args[2]+" "+os.Args[3], &allowance, &board)
	if err == nil {
		err = serve(os.Stdin, os.Stdout, capMemory(allowance, board))
	}
	if !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// serve answers requests until there are no more.
func serve(in io.Reader, out io.Writer, memory *memoryCap) error {
	requests, replies := json.NewDecoder(bufio.NewReader(in)), json.NewEncoder(out)
	var s sandbox
	for {
		var r request
		if err := requests.Decode(&r); err != nil {
			return err
		}
		var answer reply
		var err error
		if r.Begin != nil {
			s.bot, s.output = nil, new(output)
			memory.sweep()
			err = s.begin(r.Begin)
		} else {
			answer.Move, err = s.move(r.Digits)
		}
		memory.enforce()
		if s.output.flooded {
			err = &bots.Fault{Why: child.ErrFlood.Error()}
		}
		if errors.As(err, &answer.Fault) {
			answer.Fault.Why += absenceHint(answer.Fault.Why)
			answer.Fault.Output = s.output.String()
		} else if err != nil {
			return err
		}
		if err := replies.Encode(answer); err != nil {
			return err
		}
	}
}

// absenceHint explains an error about a global that the author had at the prompt.
func absenceHint(why string) string {
	for _, name := range []string{"io", "os", "debug", "package", "require", "dofile", "loadfile", "duel", "maze", "life", "json"} {
		if strings.HasSuffix(why, "global '"+name+"' (a nil value)") {
			return "; a bot file has no " + name
		}
	}
	return ""
}

// A sandbox is a worker's side of a game. Only the compiled file and the
// empty board carry over from one game to the next.
type sandbox struct {
	chunk    *lua.FunctionProto
	chunkErr error
	game     *duel.Game
	bot      *Function
	output   *output
}

// output takes what a bot prints, and stops a bot that floods it.
type output struct {
	child.Tail
	host    *Host
	flooded bool
}

func (o *output) Write(p []byte) (int, error) {
	if _, err := o.Tail.Write(p); err != nil && o.host.budget != nil {
		o.flooded = true
		_ = o.host.budget.Charge(o.host.budget.Left() + 1)
	}
	return len(p), nil
}

func (s *sandbox) begin(b *beginning) (err error) {
	if b.Options != nil {
		if s.game, err = duel.New(*b.Options); err != nil {
			return err
		}
	}
	s.game.Restart()
	if b.File != nil {
		s.chunk, s.chunkErr = lua51.Compile(b.File.Source, b.File.Name)
	}
	if s.chunkErr != nil {
		return &bots.Fault{Why: "does not compile as Lua 5.1: " + OneLine(s.chunkErr.Error())}
	}

	chance := random.New(0)
	L := lua51.New(lua51.Options{Sandbox: true, Stdout: s.output, Stderr: s.output, Random: chance})
	s.output.host = Declare(api.Attach(L, nil, chance))
	for _, name := range []string{"solve", "save"} {
		s.output.host.Game.Method(name, "", api.Rest("arguments")).
			Do(func(*api.Call, *duel.Game) error { return errors.New("a bot file may not use this") })
	}
	s.bot = s.output.host.NewFunction(L, L.NewFunctionFromProto(s.chunk), b.Instructions)
	s.bot.chance.Seed(b.Seed)
	if s.bot.fn, err = s.bot.call(context.Background()); err != nil {
		return err
	}
	if s.bot.fn.Type() != lua.LTFunction {
		return &bots.Fault{Why: fmt.Sprintf("returns %s, but a bot file must end with 'return function(game) ... end'", api.Describe(s.bot.fn))}
	}
	return nil
}

func (s *sandbox) move(digits string) (duel.Direction, error) {
	if err := s.game.PlayDigits(digits); err != nil {
		return 0, err
	}
	s.output.Renew()
	return s.bot.Move(context.Background(), s.game)
}

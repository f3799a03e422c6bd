package sandbox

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

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A request is one line to a worker, with one of its fields set.
type request[S, Q any] struct {
	Load     *load[S] `json:",omitempty"`
	Question *Q       `json:",omitempty"`
}

// A load leaves out the file and the setup if they are the worker's last.
type load[S any] struct {
	File         *File
	Setup        *S
	Seed         uint64
	Instructions int64
	Echo         bool
}

// A reply is one line from a worker.
type reply[A any] struct {
	Answer  A
	Used    int64
	Printed []byte `json:",omitempty"` // only with Echo
	Fault   *Fault `json:",omitempty"`
}

func (s *Service[S, Q, A]) argument() string { return "--internal-" + s.Name + "-worker" }

// Serve works for the process that started this one and exits, if it was
// started for this service. Otherwise it returns at once.
func (s *Service[S, Q, A]) Serve() {
	if len(os.Args) != 4 || os.Args[1] != s.argument() {
		return
	}
	var allowance, overhead int64
	_, err := fmt.Sscan(os.Args[2]+" "+os.Args[3], &allowance, &overhead)
	if err == nil {
		server := &server[S, Q, A]{service: s, guest: s.NewGuest(), memory: capMemory(allowance, overhead)}
		api.ForbidFiles()
		supervisor.ForbidOpening()
		err = server.serve(context.Background(), os.Stdin, os.Stdout)
	}
	if !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// A server is the inside of a worker. Only the compiled file, the setup and the
// guest carry over from one load to the next.
type server[S, Q, A any] struct {
	service  *Service[S, Q, A]
	guest    Guest[S, Q, A]
	memory   *memoryCap
	setup    *S
	chunk    *lua.FunctionProto
	chunkErr error
	function *Function
	output   *output
}

// serve answers requests until there are no more.
func (s *server[S, Q, A]) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	requests, replies := json.NewDecoder(bufio.NewReader(in)), json.NewEncoder(out)
	for {
		var r request[S, Q]
		if err := requests.Decode(&r); err != nil {
			return err
		}
		answer, err := s.handle(ctx, r)
		if err != nil {
			return err
		}
		if err := replies.Encode(answer); err != nil {
			return err
		}
	}
}

func (s *server[S, Q, A]) handle(ctx context.Context, r request[S, Q]) (answer reply[A], err error) {
	if r.Load != nil {
		err = s.load(ctx, r.Load)
	} else {
		s.output.renew()
		s.function.request = ctx
		answer.Answer, err = s.guest.Answer(s.function, *r.Question)
		answer.Used = s.function.Used
	}
	if s.memory.isPassed() {
		die(tracebackOf(err))
	}
	answer.Printed = s.output.printed
	if s.output.flooded {
		why := fmt.Sprintf("%v (the limit is 1 MiB for each %s)", supervisor.ErrFlood, s.service.Unit)
		err = &Fault{Why: why, Traceback: tracebackOf(err)}
	}
	if !errors.As(err, &answer.Fault) {
		return answer, err
	}
	answer.Fault.Why += s.absenceHint(answer.Fault.Why)
	answer.Fault.Output = s.output.tail.String()
	return answer, nil
}

func tracebackOf(err error) string {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault.Traceback
	}
	return ""
}

// absenceHint explains an error about a global that the author had at the prompt.
func (s *server[S, Q, A]) absenceHint(why string) string {
	const absent = "io os debug package require dofile loadfile duel maze life json csv show animate view plot film clock sleep sandbox"
	for name := range strings.FieldsSeq(absent) {
		if strings.HasSuffix(why, "global '"+name+"' (a nil value)") {
			return fmt.Sprintf("; a %s file has no %s", s.service.Name, name)
		}
	}
	return ""
}

func (s *server[S, Q, A]) load(ctx context.Context, order *load[S]) error {
	s.function, s.output = nil, &output{echo: order.Echo}
	s.memory.sweep()
	if order.Setup != nil {
		s.setup = order.Setup
	}
	if order.File != nil {
		s.chunk, s.chunkErr = lua51.Compile(order.File.Source, order.File.Name)
	}
	if s.chunkErr != nil {
		return &Fault{Why: "does not compile: " + OneLine(s.chunkErr.Error())}
	}

	chance := random.New(0)
	L := lua51.New(lua51.Options{Sandbox: true, Stdout: s.output, Stderr: s.output, Random: chance})
	registry := api.Attach(L, nil, chance)
	s.output.meter = MeterOf(registry)
	s.memory.guard(registry)
	if err := s.guest.Prepare(registry, s.setup); err != nil {
		return err
	}
	f := &Function{Registry: registry, Thread: L, Value: L.NewFunctionFromProto(s.chunk), Instructions: order.Instructions, Unit: s.service.Unit}
	f.Random.Seed(order.Seed)
	s.function = f
	results, err := f.Call(ctx)
	if err != nil {
		return err
	}
	f.Value = append(results, lua.LNil)[0]
	if f.Value.Type() != lua.LTFunction {
		why := fmt.Sprintf("returns %s, but a %s file must end with 'return function(%s) ... end'", api.Describe(f.Value), s.service.Name, s.service.Parameters)
		return &Fault{Why: why}
	}
	return nil
}

// output takes what a file prints, and stops a file that floods it.
type output struct {
	meter   *Meter
	tail    supervisor.Tail
	echo    bool
	printed []byte // since the last question, if echo is set
	flooded bool
}

func (o *output) renew() {
	o.tail.Renew()
	o.printed, o.flooded = nil, false
}

func (o *output) Write(p []byte) (int, error) {
	_, err := o.tail.Write(p)
	if _, running := o.meter.Left(); err != nil && running {
		o.flooded = true
		o.meter.exhaust()
	} else if o.echo {
		o.printed = append(o.printed, p...)
	}
	return len(p), nil
}

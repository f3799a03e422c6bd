package lua51

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
)

// Compile compiles the contents of a script file. It skips a byte order mark and a first line
// that starts with #, and decodes UTF-16 that has a mark. Messages name the chunk as chunkName.
// The prototype may be used by any number of states made by New, at the same time.
func Compile(source []byte, chunkName string) (*lua.FunctionProto, error) {
	return compileFile(context.Background(), source, compile.Options{Name: chunkName})
}

func compileFile(ctx context.Context, source []byte, options compile.Options) (_ *lua.FunctionProto, err error) {
	defer catchShortage(&err, options.Name+": ")
	claimShared(int64(len(source)))
	text := string(textutil.Decode(source))
	if strings.HasPrefix(text, "#") {
		text = "--" + text
	}
	return compileText(ctx, text, options)
}

// CompileInteractive compiles input typed at a prompt. Its top-level locals become globals, so that they outlive it.
func CompileInteractive(source []byte, chunkName string) (*lua.FunctionProto, error) {
	text := string(textutil.Decode(source))
	if strings.HasPrefix(text, "#!") { // a lone # is more likely the operator
		text = "--" + text
	}
	return compileText(context.Background(), text, compile.Options{Name: chunkName, Interactive: true})
}

// Incomplete reports whether err says that a chunk ended too early, so that more input could mend it.
func Incomplete(err error) bool {
	var mistake *compile.Error
	return errors.As(err, &mistake) && mistake.Incomplete
}

// LoadFile compiles the script at path, as Compile does, into a function of L.
func LoadFile(L *lua.LState, path string) (*lua.LFunction, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, &fileError{"cannot open " + path, err}
	}
	defer handle.Close()
	return threadOf(L).loadFrom(interruptible{handle, threadOf(L).shared}, path)
}

// ReadScript reads a script's source. Of one that is too long it reads only enough for Compile to refuse it.
func ReadScript(r io.Reader) (_ []byte, err error) {
	defer catchShortage(&err, "")
	return io.ReadAll(io.LimitReader(claimingReader{r}, 2*maxScript+4)) // it may be UTF-16
}

// claimingReader claims twice what it reads, for ReadAll to put the pieces together.
type claimingReader struct{ io.Reader }

func (r claimingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	claimShared(2 * int64(n))
	return n, err
}

func (t *thread) loadFrom(r io.Reader, name string) (*lua.LFunction, error) {
	source, err := ReadScript(r)
	if err != nil {
		return nil, &fileError{"cannot read " + name, err}
	}
	proto, err := compileFile(t.shared.ctx, source, t.shared.compileOptions(name))
	if err != nil {
		return nil, err
	}
	return t.NewFunctionFromProto(proto), nil
}

func compileText(ctx context.Context, text string, options compile.Options) (_ *lua.FunctionProto, err error) {
	defer catchShortage(&err, options.Name+": ")
	if len(text) > maxScript {
		return nil, fmt.Errorf("%s: a script may hold at most %d MiB", options.Name, maxScript>>20)
	}
	if strings.HasPrefix(text, "\x1bLua") {
		return nil, fmt.Errorf("%s: precompiled chunks cannot be loaded; use the source", options.Name)
	}
	options.Runtime, options.Claim = runtimeFunctions, claimShared
	if options.Lua54 {
		options.Runtime = runtime54()
	}
	return compile.Chunk(ctx, text, options)
}

const stringChunkPrefix = `[string "`

// shownName turns the name given to load or loadstring into the one that messages use.
func shownName(name string) string {
	const longest = 43
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:]
	}
	end := strings.IndexAny(name, "\r\n")
	if end < 0 {
		end = len(name)
	}
	if end = min(end, longest); end < len(name) {
		name = name[:end] + "..."
	}
	return stringChunkPrefix + name + `"]`
}

func (t *thread) giveChunk(text, name string) int {
	t.shared.claim(compilerBytes * int64(min(len(text), maxScript)))
	proto, err := compileText(t.shared.ctx, text, t.shared.compileOptions(shownName(name)))
	if err != nil {
		t.poll()
		return t.give(lua.LNil, lua.LString(err.Error()))
	}
	return t.give(t.NewFunctionFromProto(proto))
}

func baseLoadstring(t *thread) int {
	text := t.checkString(1)
	return t.giveChunk(text, t.optionalString(2, text))
}

func baseLoad(t *thread) int {
	if t.Get(1).Type() == lua.LTString {
		return loadText(t)
	}
	frame, reader, name := t.Frame(), t.checkFunction(1), t.optionalString(2, "=(load)")
	var text strings.Builder
	failure := t.try(func() {
		for {
			result := t.apply(reader)
			piece, ok := asString(result)
			if !ok && result != lua.LNil {
				t.fail("reader function must return a string")
			}
			if piece == "" {
				return
			}
			t.poll()
			t.write(&text, piece)
		}
	})
	if failure != nil {
		t.passHalt()
		t.Unwind(frame, frame.LocalBase)
		return t.give(lua.LNil, failure.Value)
	}
	return t.giveChunk(text.String(), name)
}

// loadArgument loads the file that argument 1 names, or else standard input.
func (t *thread) loadArgument() (*lua.LFunction, error) {
	defer t.poll()
	if t.absent(1) {
		return t.loadFrom(t.shared.streams.stdin, "stdin")
	}
	return LoadFile(t.LState, t.checkString(1))
}

func baseLoadfile(t *thread) int {
	fn, err := t.loadArgument()
	if err != nil {
		return t.give(lua.LNil, lua.LString(err.Error()))
	}
	return t.give(fn)
}

func baseDofile(t *thread) int {
	fn, err := t.loadArgument()
	if err != nil {
		t.throw(lua.LString(err.Error()))
	}
	t.SetTop(0)
	t.Push(fn)
	t.call(0, lua.MultRet)
	return t.GetTop()
}

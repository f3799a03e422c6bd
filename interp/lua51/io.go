package lua51

import (
	"os"
	"strings"
	"syscall"

	lua "github.com/yuin/gopher-lua"
)

func (t *thread) openIO() {
	s := &t.shared.streams
	s.metatable = t.install(t.CreateTable(0, 9), library{
		{"close", ioClose}, {"seek", fileSeek}, {"setvbuf", fileSetvbuf}, {"__tostring", fileTostring},
		{"flush", func(t *thread) int { return t.giveStatus("", t.checkFile().flush()) }},
		{"lines", func(t *thread) int { return t.giveLines(t.checkFile(), false) }},
		{"read", func(t *thread) int { return t.readArguments(t.checkFile(), 2) }},
		{"write", func(t *thread) int { return t.writeArguments(t.checkFile(), t.Get(1), 2) }},
	})
	s.metatable.RawSetString("__index", s.metatable)
	s.stdin = newStandardInput(t.shared)
	s.input = t.wrapFile(&file{reader: s.stdin})
	s.output = t.wrapFile(s.stdout)

	table := t.open("io", library{
		{"close", ioClose}, {"lines", ioLines}, {"open", ioOpen}, {"popen", ioPopen}, {"tmpfile", ioTmpfile}, {"type", ioType},
		{"input", func(t *thread) int { return t.chooseDefault(&s.input, "r") }},
		{"output", func(t *thread) int { return t.chooseDefault(&s.output, "w") }},
		{"flush", func(t *thread) int { return t.giveStatus("", t.defaultFile(s.output, "output").flush()) }},
		{"read", func(t *thread) int { return t.readArguments(t.defaultFile(s.input, "input"), 1) }},
		{"write", func(t *thread) int { return t.writeArguments(t.defaultFile(s.output, "output"), s.output, 1) }},
	})
	table.RawSetString("stdin", s.input)
	table.RawSetString("stdout", s.output)
	table.RawSetString("stderr", t.wrapFile(&file{writer: standardError{t.shared}}))
}

func (t *thread) defaultFile(data *lua.LUserData, direction string) *file {
	f := fileOf(data)
	if f.closed {
		t.fail("standard %s file is closed", direction)
	}
	return f
}

func (t *thread) chooseDefault(current **lua.LUserData, mode string) int {
	if path, ok := asString(t.Get(1)); ok {
		*current = t.wrapFile(t.mustOpen(path, mode))
	} else if !t.absent(1) {
		t.checkFile()
		*current = t.ToUserData(1)
	}
	return t.give(*current)
}

// openFile takes a mode of C's fopen.
func (s *state) openFile(path, mode string) (*file, error) {
	var flags int
	switch mode[:min(len(mode), 1)] {
	case "r":
		flags = os.O_RDONLY
	case "w":
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case "a":
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	default:
		return nil, syscall.EINVAL
	}
	update := strings.Contains(mode, "+")
	if update {
		flags = flags&^os.O_WRONLY | os.O_RDWR
	}
	if mode[0] != 'r' && strings.Contains(mode, "x") {
		flags |= os.O_EXCL
	}
	handle, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return nil, err
	}
	return s.adopt(handle, mode[0] == 'r' || update, mode[0] != 'r' || update), nil
}

func (t *thread) mustOpen(path, mode string) *file {
	f, err := t.shared.openFile(path, mode)
	if err != nil {
		t.failArgument(1, (&fileError{path, err}).Error())
	}
	return f
}

func ioOpen(t *thread) int {
	path := t.checkString(1)
	f, err := t.shared.openFile(path, t.optionalString(2, "r"))
	if err != nil {
		return t.giveStatus(path, err)
	}
	return t.give(t.wrapFile(f))
}

func ioClose(t *thread) int {
	if t.GetTop() == 0 {
		t.Push(t.shared.streams.output)
	}
	return t.giveStatus("", t.shared.close(t.checkFile()))
}

func ioLines(t *thread) int {
	if t.GetTop() == 0 {
		return t.giveLines(t.defaultFile(t.shared.streams.input, "input"), false)
	}
	return t.giveLines(t.mustOpen(t.checkString(1), "r"), true)
}

func ioTmpfile(t *thread) int {
	handle, err := os.CreateTemp("", "lua_")
	if err != nil {
		return t.giveStatus("", err)
	}
	f := t.shared.adopt(handle, true, true)
	if os.Remove(f.name) != nil { // Windows will not remove a file that is open
		f.afterClose = func() error { return os.Remove(f.name) }
	}
	return t.give(t.wrapFile(f))
}

func ioType(t *thread) int {
	switch f := fileOf(t.checkAny(1)); {
	case f == nil:
		return t.give(lua.LNil)
	case f.closed:
		return t.giveString("closed file")
	}
	return t.giveString("file")
}

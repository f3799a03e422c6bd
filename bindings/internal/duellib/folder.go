package duellib

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/duellib/programbot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// folderEntrant is named after its folder, and any of the folder's files is part of it.
func folderEntrant(ctx context.Context, dir string) *entrant {
	e, err := botInFolder(ctx, dir)
	if err != nil {
		e = &entrant{broken: err}
	}
	if e.broken == nil {
		e.fingerprint, e.broken = folderFingerprint(ctx, dir)
	}
	e.folder, e.path = true, dir
	if name := filepath.Base(dir); name == "." || name == ".." {
		e.path, _ = filepath.Abs(dir)
	}
	return e
}

func botInFolder(ctx context.Context, dir string) (*entrant, error) {
	has := func(name string) bool { return !isMissing(filepath.Join(dir, name)) }
	switch {
	case has("command"):
		words, err := readCommand(ctx, filepath.Join(dir, "command"))
		if err != nil {
			return nil, err
		}
		return programEntrant(programbot.Command{Words: words, Dir: dir}), nil
	case has("bot.lua") && has("bot.py"):
		return nil, errors.New("the folder has both bot.lua and bot.py; only one can play")
	case has("bot.lua"):
		return fileEntrant(filepath.Join(dir, "bot.lua")), nil
	case has("bot.py"):
		return programEntrant(programbot.Command{Words: []string{python(), "bot.py"}, Dir: dir}), nil
	}
	return nil, noBotIn(dir)
}

// noBotIn says what the folder holds instead, which is often a bot under another name.
func noBotIn(dir string) error {
	const wanted, mostListed = "bot.lua, bot.py or a file named command", 4
	files, _ := os.ReadDir(dir)
	var names []string
	for _, file := range files {
		if !ignored(file.Name()) && len(names) < mostListed {
			names = append(names, api.Quote(file.Name()))
		}
	}
	if len(names) == 0 {
		return errors.New("the folder is empty; it needs " + wanted)
	}
	return fmt.Errorf("the folder has no %s; it holds %s", wanted, strings.Join(names, ", "))
}

func python() string {
	if runtime.GOOS == "windows" {
		return "python"
	}
	return "python3"
}

func readCommand(ctx context.Context, path string) ([]string, error) {
	if err := sandbox.CheckRegular(path); err != nil {
		return nil, err
	}
	return api.ReadFile(path, func(r io.Reader) ([]string, error) {
		const largest = 64 << 10
		text, err := textfile.Read(ctx, io.LimitReader(r, largest))
		if err != nil {
			return nil, err
		}
		return parseCommand(string(text))
	})
}

// parseCommand takes one command line, among any blank lines and comments.
func parseCommand(text string) (words []string, err error) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if words != nil {
			return nil, errors.New("it must hold one command line, and has more")
		}
		words = splitCommand(line)
		if len(words) == 0 || words[0] == "" {
			return nil, fmt.Errorf("%s is not a command line such as 'python3 bot.py'", api.Quote(line))
		}
	}
	if words == nil {
		return nil, errors.New("it holds no command line")
	}
	return words, nil
}

// ignored reports whether a file is of those that tools leave beside a bot.
func ignored(name string) bool { return strings.HasPrefix(name, ".") || name == "__pycache__" }

// folderFingerprint covers the names and contents of a folder's files, at any depth.
func folderFingerprint(ctx context.Context, dir string) (string, error) {
	whole := sha256.New()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		path := filepath.Join(dir, name)
		switch {
		case name != "." && ignored(file.Name()) && file.IsDir():
			return fs.SkipDir
		case err != nil:
			return api.FileError(path, err)
		case ignored(file.Name()) || sandbox.CheckRegular(path) != nil:
			return nil
		}
		sum, err := api.ReadFile(path, func(r io.Reader) ([]byte, error) { return hashAll(ctx, r) })
		fmt.Fprintf(whole, "%q %x\n", name, sum)
		return err
	})
	return fmt.Sprintf("folder %x", whole.Sum(nil)), err
}

func hashAll(ctx context.Context, r io.Reader) ([]byte, error) {
	hash := sha256.New()
	for ctx.Err() == nil {
		_, err := io.CopyN(hash, r, 1<<20)
		if errors.Is(err, io.EOF) {
			return hash.Sum(nil), nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

package api

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"
)

var (
	filesForbidden atomic.Bool
	errForbidden   = errors.New("code in a sandbox has no files")
)

// ForbidFiles makes every attempt in this process to read an input or to save an output fail, until allow is called.
func ForbidFiles() (allow func()) {
	filesForbidden.Store(true)
	return func() { filesForbidden.Store(false) }
}

// Read is the one way to read an input. It puts the path in front of any error,
// and Ctrl-C ends even a wait on a pipe. Afterwards only the library that read
// the file may save over it.
func Read[T any](c *Call, path string, read func(context.Context, io.Reader) (T, error)) (T, error) {
	return readAs(c.Context(), c.library(), path, read)
}

// Load is Read for code that has no call. It does not keep outputs off the file.
func Load[T any](ctx context.Context, path string, read func(context.Context, io.Reader) (T, error)) (T, error) {
	return readAs(ctx, anyFile, path, read)
}

// ReadFile is Read for a script or a program, which only a script may then replace.
func ReadFile[T any](path string, read func(io.Reader) (T, error)) (T, error) {
	return readAs(context.Background(), scriptFile, path, func(_ context.Context, r io.Reader) (T, error) { return read(r) })
}

func readAs[T any](ctx context.Context, kind fileKind, path string, read func(context.Context, io.Reader) (T, error)) (value T, err error) {
	if filesForbidden.Load() {
		return value, errForbidden
	}
	file, err := os.Open(path)
	if err != nil {
		return value, FileError(path, err)
	}
	defer file.Close()
	if kind != anyFile {
		if err := inUse.mayUse(kind, path); err != nil {
			inUse.noteInput(kind, file, false) // so that the save is refused too, should the caller carry on
			return value, FileError(path, err)
		}
	}
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	value, err = read(ctx, file)
	if err == nil && kind != anyFile {
		inUse.noteInput(kind, file, false)
	}
	return value, FileError(path, err)
}

// FileError makes "path:line: cause" of an error whose text begins with its
// position, and "path: cause" of any other. Nil stays nil.
func FileError(path string, err error) error {
	if err == nil {
		return nil
	}
	if _, ok := err.(interface{ Position() string }); ok { // a wrapped one no longer begins with its position
		return fmt.Errorf("%s:%w", path, err)
	}
	var pathError *fs.PathError
	var linkError *os.LinkError
	if errors.As(err, &pathError) {
		err = pathError.Err
	} else if errors.As(err, &linkError) {
		err = linkError.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

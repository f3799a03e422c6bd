package api

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// ReadFile opens a file for read, and puts its path in front of any error.
func ReadFile[T any](path string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		value, err = read(file)
	}
	return value, FileError(path, err)
}

// Load is ReadFile for a reader that takes a context. The end of ctx also closes
// the file, so that even a wait on a pipe ends.
func Load[T any](ctx context.Context, path string, read func(context.Context, io.Reader) (T, error)) (T, error) {
	return ReadFile(path, func(file io.Reader) (T, error) {
		defer context.AfterFunc(ctx, func() { _ = file.(io.Closer).Close() })()
		return read(ctx, file)
	})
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

// WriteFile replaces a file with what write gives. The old file stays whole
// until the new one is complete and on disk. The writer is buffered and keeps
// its first error, so write may ignore those of single writes.
func WriteFile(path string, write func(io.Writer) error) error {
	return FileError(path, replaceFile(path, write))
}

func replaceFile(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	if exists := err == nil; exists {
		// Renaming would ignore a read-only file's mode, and destroy a device or a pipe.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		if !old.Mode().IsRegular() {
			defer file.Close()
			return writeBuffered(file, write)
		}
		_ = file.Close()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".gridsh-%016x.tmp", rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	defer file.Close()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err := writeBuffered(file, write); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

func writeBuffered(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

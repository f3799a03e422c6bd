package joblib

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

// Read opens a log for job.Replay, until done is called.
func Read(path string) (log *job.Log, done func(), err error) {
	file, done, err := api.OpenLog(path, os.O_RDONLY)
	if err != nil {
		return nil, nil, err
	}
	log, err = job.Open(path, file)
	if err != nil {
		done()
		return nil, nil, err
	}
	return log, done, nil
}

// logFile is the log of a running job, locked against a second run.
type logFile struct {
	path    string
	file    *os.File // nil until there is one
	done    func()
	whole   int64    // the length of its whole lines; the rest was torn by a kill
	earlier *job.Log // nil if it holds nothing yet
	syncer  syncer
}

func openLogFile(path string) (*logFile, error) {
	l := &logFile{path: path}
	err := l.open(0)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	}
	if err == nil {
		err = l.readHeader()
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *logFile) open(flags int) (err error) {
	l.file, l.done, err = api.OpenLog(l.path, os.O_RDWR|flags)
	if err == nil && !lock(l.file) {
		return api.FileError(l.path, errors.New("another run is writing this log"))
	}
	return err
}

func (l *logFile) close() {
	if l.file != nil {
		_ = l.syncer.flush() // a job that ended well has seen this error already
		l.done()
	}
}

func (l *logFile) readHeader() error {
	info, err := l.file.Stat()
	if err == nil {
		l.whole, err = afterLastNewline(l.file, info.Size())
	}
	if err != nil {
		return api.FileError(l.path, err)
	}
	start := make([]byte, min(info.Size(), 1<<20))
	if _, err := l.file.ReadAt(start, 0); err != nil {
		return api.FileError(l.path, err)
	}
	if l.whole == 0 && job.IsTornHeader(start) {
		return nil
	}
	if l.earlier, err = job.Open(l.path, io.NewSectionReader(l.file, 0, l.whole)); err != nil {
		return err
	}
	if !utf8.Valid(start[:3]) { // the marks of gzip and UTF-16 are not
		return fmt.Errorf("%s: to be resumed, a log must be uncompressed UTF-8", l.path)
	}
	return nil
}

func afterLastNewline(file *os.File, size int64) (int64, error) {
	buffer := make([]byte, 64<<10)
	for end := size; end > 0; end -= int64(len(buffer)) {
		start := max(0, end-int64(len(buffer)))
		if _, err := file.ReadAt(buffer[:end-start], start); err != nil {
			return 0, err
		}
		if i := bytes.LastIndexAny(buffer[:end-start], "\r\n"); i >= 0 {
			return start + int64(i) + 1, nil
		}
	}
	return 0, nil
}

// begin makes the file ready for the job's results, if it is that job's log or a new one.
func (l *logFile) begin(header job.Header) error {
	if l.earlier != nil {
		difference := l.earlier.Difference(header)
		if difference == "" && l.earlier.Shard != header.Shard {
			difference = fmt.Sprintf("shard %v, not %v", l.earlier.Shard, header.Shard)
		}
		if difference != "" {
			return fmt.Errorf("%s is the log of another job: it has %s; name a new log to start afresh", l.path, difference)
		}
	}
	if l.file == nil {
		if err := l.open(os.O_CREATE | os.O_EXCL); err != nil {
			return err
		}
	}
	err := l.file.Truncate(l.whole)
	if err == nil {
		_, err = l.file.Seek(l.whole, io.SeekStart)
	}
	if err == nil && l.earlier == nil {
		err = l.writeHeader(header)
	}
	l.syncer.sync = l.file.Sync
	return api.FileError(l.path, err)
}

// writeHeader puts the first line on disk at once, since nothing else can be read without it.
func (l *logFile) writeHeader(header job.Header) error {
	if err := header.Write(l.file); err != nil {
		return err
	}
	return l.file.Sync()
}

func (l *logFile) Write(line []byte) (int, error) {
	n, err := l.file.Write(line)
	if err == nil {
		err = l.syncer.written()
	}
	return n, api.FileError(l.path, err)
}

func (l *logFile) sync() error { return api.FileError(l.path, l.syncer.flush()) }

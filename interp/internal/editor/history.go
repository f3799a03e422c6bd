package editor

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// History is the entries of this and earlier runs.
//
// Its file is JSON Lines, and is only ever appended to, an entry in a single
// write, so that several shells can share it and a crash loses nothing.
type History struct {
	path    string
	entries []string
	warn    func(error)
	torn    bool // the file does not end with a whole line
}

type historyLine struct {
	Version int    `json:"version"`
	Input   string `json:"input"`
}

const (
	historyVersion = 1
	historyLength  = 5000    // entries within reach
	historyTail    = 4 << 20 // bytes read from the end of the file
)

// OpenHistory reads the file, if there is one. After a failure to read or write
// it, which warn is told of, the history lasts for this run only.
func OpenHistory(path string, warn func(error)) *History {
	h := &History{path: path, warn: warn}
	data, err := readTail(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		h.giveUp(err)
	}
	for text := range bytes.Lines(data) {
		var line historyLine
		if json.Unmarshal(text, &line) == nil && line.Input != "" {
			h.entries = append(h.entries, line.Input)
		}
		h.torn = !bytes.HasSuffix(text, []byte("\n"))
	}
	h.entries = slices.Compact(h.entries[max(0, len(h.entries)-historyLength+1):])
	return h
}

func readTail(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	_, _ = file.Seek(-historyTail, io.SeekEnd) // fails if the file is shorter, and then all of it is read
	return io.ReadAll(io.LimitReader(file, historyTail))
}

func (h *History) giveUp(err error) {
	h.path = ""
	h.warn(err)
}

func (h *History) add(entry string) {
	if entry == "" || len(h.entries) > 0 && h.entries[len(h.entries)-1] == entry {
		return
	}
	h.entries = append(h.entries, entry)
	if h.path == "" {
		return
	}
	if err := h.write(entry); err != nil {
		h.giveUp(err)
	}
}

func (h *History) write(entry string) error {
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	line, _ := json.Marshal(historyLine{historyVersion, entry})
	if h.torn {
		line, h.torn = slices.Insert(line, 0, '\n'), false
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

package demolib

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/scripts"
)

// Version is the program's. A live lesson needs the page of the same one.
var Version = "devel"

const (
	pageName       = "gridsh.html"
	handoutTag     = `<script id="handout" type="application/json">`
	largestHandout = 64 << 20
)

// A handout is what scripts/mkpage/page/handout.js finds in the page.
type handout struct {
	Title  string       `json:"title"`
	Lesson string       `json:"lesson"`
	Step   int          `json:"step"`
	Files  []handedFile `json:"files"`

	size int64
}

type handedFile struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// saveLive writes a copy of the page that runs gridsh, which opens on a lesson.
func saveLive(c *api.Call, name string, source []byte, bundled bool) error {
	before, after, err := readPage()
	if err != nil {
		return err
	}
	h := &handout{Lesson: name, Step: c.Int("step"), Files: []handedFile{}}
	if text := textutil.Decode(source); bytes.HasPrefix(text, []byte("--")) {
		h.Title = scripts.Script{Source: text}.Summary()
	}
	if h.Title == "" {
		h.Title = filepath.Base(name)
	}
	paths := api.Get[[]string](c, "with")
	if !bundled {
		h.Lesson, paths = nameInPage(name, name), slices.Insert(paths, 0, name)
	}
	for _, path := range paths {
		if err := h.addAll(path, name); err != nil {
			return err
		}
	}
	return c.Save(c.String("file"), func(w io.Writer) error {
		_, _ = w.Write(before)
		err := json.NewEncoder(w).Encode(h) // which escapes every <
		_, _ = w.Write(after)
		return err
	})
}

// addAll adds a file, or all that are in a folder and not hidden.
func (h *handout) addAll(top, lesson string) error {
	info, err := os.Stat(top)
	if err != nil {
		return api.FileError(top, err)
	}
	name := nameInPage(top, lesson)
	if !info.IsDir() {
		return h.add(top, name)
	}
	entries, err := os.ReadDir(top)
	for _, entry := range entries {
		if err == nil && !strings.HasPrefix(entry.Name(), ".") {
			err = h.addAll(filepath.Join(top, entry.Name()), lesson)
		}
	}
	return err
}

func (h *handout) add(path, name string) error {
	if err := sandbox.CheckRegular(path); err != nil {
		return err
	}
	data, err := api.ReadFile(path, func(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, largestHandout+1)) })
	if err != nil {
		return err
	}
	for _, other := range h.Files {
		if other.Name == name && !bytes.Equal(other.Data, data) {
			return fmt.Errorf("two different files would be named %s in the page", api.Quote(name))
		}
		if other.Name == name {
			return nil
		}
	}
	if h.size += int64(len(data)); h.size > largestHandout {
		return fmt.Errorf("%s: the lesson's files are past the limit of %s", path, api.FormatBytes(largestHandout))
	}
	h.Files = append(h.Files, handedFile{name, data})
	return nil
}

// nameInPage is a file's path from the current folder, or else from the lesson's. One that is in neither goes at the top.
func nameInPage(path, lesson string) string {
	absolute, _ := filepath.Abs(path) // after a failure, the last resort is right
	for _, folder := range []string{".", filepath.Dir(lesson)} {
		folder, _ = filepath.Abs(folder)
		if name, err := filepath.Rel(folder, absolute); err == nil && filepath.IsLocal(name) {
			return filepath.ToSlash(name)
		}
	}
	return filepath.Base(path)
}

// readPage gives the text of gridsh.html on either side of its handout.
func readPage() (before, after []byte, err error) {
	const remedy = "releases contain it, and in a clone 'go run ./scripts/mkpage gridsh.html' makes it"
	path := findPage()
	page, err := api.ReadFile(path, func(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, 2*largestHandout)) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("a live lesson needs %s, beside the program or named by GRIDSH_PAGE, and there is no %s; %s", pageName, path, remedy)
	}
	if err != nil {
		return nil, nil, err
	}
	head, rest, _ := bytes.Cut(page, []byte(handoutTag))
	_, version, _ := bytes.Cut(head, []byte(`<meta name="generator" content="gridsh `))
	version, _, hasVersion := bytes.Cut(version, []byte(`"`))
	end := bytes.Index(rest, []byte("</script>"))
	if !hasVersion || end < 0 || !bytes.HasSuffix(bytes.TrimSpace(page), []byte("</html>")) {
		return nil, nil, fmt.Errorf("%s is not a whole %s; %s", path, pageName, remedy)
	}
	if string(version) != Version {
		return nil, nil, fmt.Errorf("%s is the page of gridsh %s, and this is gridsh %s; %s", path, sandbox.OneLine(string(version)), Version, remedy)
	}
	return page[:len(head)+len(handoutTag)], rest[end:], nil
}

// findPage looks at GRIDSH_PAGE, then where the package puts the page, and settles for the program's own folder.
func findPage() string {
	if path := os.Getenv("GRIDSH_PAGE"); path != "" {
		return path
	}
	program, _ := os.Executable() // without it, the current folder is tried
	if target, err := filepath.EvalSymlinks(program); err == nil {
		program = target
	}
	beside, packaged := filepath.Join(program, "..", pageName), filepath.Join(program, "..", "..", "share", "gridsh", pageName)
	if sandbox.CheckRegular(beside) != nil && sandbox.CheckRegular(packaged) == nil {
		return packaged
	}
	return beside
}

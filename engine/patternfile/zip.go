package patternfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
)

// An archive is read in memory, and nothing in it is written out or run, so its paths lead nowhere.

// maxListed is how many of an archive's patterns an error names.
const maxListed = 30

func isZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

// decodeZip reads the one pattern of an archive, or the chosen one, with the archive's rule files at hand.
func (d *decoder) decodeZip(data []byte) error {
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("the zip archive is cut short or damaged (%w)", err)
	}
	files := slices.DeleteFunc(slices.Clone(r.File), isClutter)
	entry, err := chooseEntry(files, d.Entry)
	if err != nil {
		return err
	}
	data, err = d.unpack(entry)
	if err == nil {
		d.archive = archive{files, path.Dir(entryName(entry))}
		err = d.decode(data)
	}
	if _, located := err.(*textfile.Error); located { //nolint:errorlint // only then does the text begin with the line
		return fmt.Errorf("%s:%w", textutil.Clean(entry.Name), err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", textutil.Clean(entry.Name), err)
	}
	return nil
}

func entryName(f *zip.File) string { return strings.ReplaceAll(f.Name, `\`, "/") }

// isClutter knows folders, and the hidden files that macOS adds.
func isClutter(f *zip.File) bool {
	name := "/" + entryName(f)
	return !f.Mode().IsRegular() || strings.Contains(name, "/__MACOSX/") || strings.HasPrefix(path.Base(name), ".")
}

// patternsOf lists the files that are named as patterns are. If there are none, it lists those that could be.
func patternsOf(files []*zip.File) []*zip.File {
	named := func(extensions ...string) []*zip.File {
		return slices.DeleteFunc(slices.Clone(files), func(f *zip.File) bool {
			name := strings.TrimSuffix(strings.ToLower(path.Base(entryName(f))), ".gz")
			return !slices.Contains(extensions, path.Ext(name)) || strings.Contains(name, "readme") && path.Ext(name) != ".rle"
		})
	}
	extensions := []string{".mcl", ".l"}
	for extension := range Extensions() {
		extensions = append(extensions, extension)
	}
	if patterns := named(extensions...); len(patterns) > 0 {
		return patterns
	}
	return named("", ".txt")
}

// chooseEntry returns the file that has the wanted path or name, or the only pattern if none is wanted.
func chooseEntry(files []*zip.File, wanted string) (*zip.File, error) {
	patterns := patternsOf(files)
	choices := patterns
	if wanted != "" {
		if i := slices.IndexFunc(files, func(f *zip.File) bool { return f.Name == wanted }); i >= 0 {
			return files[i], nil
		}
		choices = slices.DeleteFunc(slices.Clone(files), func(f *zip.File) bool {
			return !strings.HasSuffix(strings.ToLower("/"+entryName(f)), strings.ToLower("/"+wanted))
		})
	}
	switch {
	case len(choices) == 1:
		return choices[0], nil
	case len(choices) > 1:
		return nil, fmt.Errorf("the zip archive holds %d patterns; choose one with the option entry (--entry): %s", len(choices), list(choices))
	case len(patterns) > 0:
		return nil, fmt.Errorf("the zip archive has no entry %s; its patterns are %s", textutil.Quote(wanted), list(patterns))
	}
	return nil, errors.New("the zip archive holds no pattern, and its scripts are never run")
}

func list(files []*zip.File) string {
	var names []string
	for _, f := range files[:min(len(files), maxListed)] {
		names = append(names, "'"+textutil.Truncate(strings.ReplaceAll(textutil.Clean(f.Name), "\n", " "), 200)+"'")
	}
	if len(files) > maxListed {
		names = append(names, fmt.Sprintf("and %d more", len(files)-maxListed))
	}
	return strings.Join(names, ", ")
}

func (d *decoder) unpack(f *zip.File) ([]byte, error) {
	file, err := openEntry(f)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := textfile.ReadRaw(d.ctx, file)
	if errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("it is damaged, and does not unpack to what the archive says of it")
	}
	if err == nil && isZip(data) {
		return nil, errors.New("it is a zip archive inside another, which is not opened")
	}
	return data, err
}

// openEntry gives a file that knows its size, which the zip package holds it to. So one that
// is too large is refused unread.
func openEntry(f *zip.File) (fs.File, error) {
	const encrypted = 1
	if f.Flags&encrypted != 0 {
		return nil, errors.New("it is encrypted")
	}
	if f.UncompressedSize64 > maxFile {
		return nil, errors.New("it is larger than the limit of 1 GiB, once unpacked")
	}
	contents, err := f.Open()
	return entryFile{contents, f}, err
}

type entryFile struct {
	io.ReadCloser
	entry *zip.File
}

func (f entryFile) Stat() (fs.FileInfo, error) { return f.entry.FileInfo(), nil }

// An archive is a folder that holds every file of a zip archive, wherever it lies there.
type archive struct {
	files  []*zip.File
	folder string // the pattern's, whose files come first
}

func (a archive) Open(name string) (fs.File, error) {
	var found *zip.File
	for _, f := range a.files {
		if strings.EqualFold(path.Base(entryName(f)), name) && (found == nil || path.Dir(entryName(f)) == a.folder) {
			found = f
		}
	}
	if found == nil {
		return nil, fs.ErrNotExist
	}
	return openEntry(found)
}

package maze

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/gridsh/gridsh/engine/internal/imagefile"
	"github.com/gridsh/gridsh/engine/textfile"
)

// Read reads a maze in any known format, which it recognises by content: text, a drawing of posts and walls, a
// Moving AI map, a micromouse .num or .maz file, or a PNG, BMP or GIF picture, gzipped or not. A fault in a text is
// a *textfile.Error.
func Read(ctx context.Context, r io.Reader) (*Maze, error) { return Legend{}.Read(ctx, r) }

// Read is the function Read for a text with signs of its own.
func (l Legend) Read(ctx context.Context, r io.Reader) (*Maze, error) {
	data, err := textfile.ReadRaw(ctx, r)
	if err != nil {
		return nil, err
	}
	m, err := l.parse(ctx, data)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return m, err
}

var errNoUseForLegend = errors.New("a legend is for a map of text, and this file is in a format with signs of its own")

func (l Legend) parse(ctx context.Context, data []byte) (*Maze, error) {
	format, isImage := imagefile.FormatOf(data)
	switch {
	case l != Legend{} && (isImage || isWallBytes(data)):
		return nil, errNoUseForLegend
	case isImage:
		return parseImage(ctx, format, data)
	case isWallBytes(data):
		return parseWallBytes(data), nil
	}
	if name := unreadFormat(data); name != "" {
		return nil, fmt.Errorf("this is %s, which gridsh does not read; a maze can be text, or a PNG, BMP or GIF picture", name)
	}
	return l.parsePage(newPage(ctx, textfile.Tidy(data)).unfenced(l))
}

func (l Legend) parsePage(p page) (*Maze, error) {
	word := firstWord(p.firstRow())
	isMovingAI := word == "type" || word == "height" || word == "width"
	switch {
	case p.height == 0:
		return nil, textfile.Errorf(1, 0, "there is no map, only blank space")
	case word == "version":
		return nil, textfile.Errorf(p.firstLine, 0, "this is a file of scenarios, not a map")
	case isMovingAI && l != Legend{}:
		return nil, errNoUseForLegend
	case isMovingAI:
		return parseMovingAI(p)
	case l == Legend{} && isWallList(p):
		return parseWallList(p)
	case l.Wall == "" && postPitch(p) > 0:
		return parseDrawing(p, l)
	}
	return parseText(p, l)
}

// unreadFormats lists, by how they begin, the kinds of file that people are likely to offer as mazes in vain.
var unreadFormats = []struct{ signature, name string }{
	{"\xff\xd8\xff", "a JPEG picture"},
	{"%PDF-", "a PDF document"},
	{"%!PS", "a PostScript document"},
	{"II*\x00", "a TIFF picture"},
	{"MM\x00*", "a TIFF picture"},
	{"<svg", "an SVG picture"},
	{"<?xml", "an SVG picture or other XML"},
	{"<!DOCTYPE", "a web page"},
	{"<!doctype", "a web page"},
	{"<html", "a web page"},
	{"PK\x03\x04", "a zip archive or an office document"},
	{"\xd0\xcf\x11\xe0", "an office document"},
	{"{\\rtf", "an RTF document"},
	{"\x93NUMPY", "a NumPy array"},
	{"version https://git-lfs", "a Git LFS pointer to a file"},
}

// unreadFormat names the format of a file that cannot be a maze, if it is a common one.
func unreadFormat(data []byte) string {
	for _, format := range unreadFormats {
		if bytes.HasPrefix(data, []byte(format.signature)) {
			return format.name
		}
	}
	switch {
	case len(data) < 12:
		return ""
	case string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return "a WebP picture"
	case string(data[4:8]) == "ftyp":
		return "a HEIF or AVIF picture, or a video"
	case data[0] == 'P' && '1' <= data[1] && data[1] <= '6' && data[2] <= ' ':
		return [...]string{"a PBM picture", "a PGM picture", "a PPM picture"}[(data[1]-'1')%3]
	}
	return ""
}

// firstWord returns the first word of a header line in lower case, cut short if it is too long to be a keyword.
func firstWord(line []byte) string {
	line = bytes.TrimLeft(line, blanks)
	line = line[:min(len(line), 16)]
	if end := bytes.IndexAny(line, blanks); end >= 0 {
		line = line[:end]
	}
	return string(bytes.ToLower(line))
}

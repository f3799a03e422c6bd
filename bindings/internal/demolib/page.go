package demolib

import (
	"errors"
	"io"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/bindings/internal/host/webpage"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/prompt"
)

// savePage plays a lesson onto a web page. If the lesson fails, no file is written.
func savePage(c *api.Call, name, source string) error {
	path := c.String("file")
	var lessonErr error
	err := c.Save(path, func(w io.Writer) error {
		page := &lessonPage{to: w, registry: c.Registry, stopCapture: func() {}}
		lessonErr = prompt.Present(interp.Of(c.Registry), name, source, c.Int("step"), page)
		page.stopCapture()
		if failed(lessonErr) {
			return lessonErr
		}
		return page.Close()
	})
	if err != nil && !failed(lessonErr) { // it is the file's fault
		return err
	}
	return lessonErr
}

// failed reports whether a lesson ended otherwise than at its last step, or by os.exit with status 0.
func failed(err error) bool {
	exit, exited := errors.AsType[*lua51.Exit](err)
	return err != nil && (!exited || exit.Code != 0)
}

// lessonPage puts the parts of a lesson on a web page.
type lessonPage struct {
	*webpage.Page
	to          io.Writer
	registry    *api.Registry
	stopCapture func()
}

func (p *lessonPage) Begin(title string) {
	p.Page = webpage.New(p.to, title)
	p.Title(title)
	p.stopCapture = drawlib.Capture(p.registry, p.Page)
}

func (p *lessonPage) Paragraph(text string) { p.Page.Paragraph(spansOf(text)...) }

func (p *lessonPage) List(items []string, numbered bool) {
	spans := make([][]webpage.Span, len(items))
	for i, item := range items {
		spans[i] = spansOf(item)
	}
	if numbered {
		p.Numbered(spans...)
	} else {
		p.Bullets(spans...)
	}
}

func (p *lessonPage) Code(pieces [][2]string) {
	spans := make([]webpage.Span, len(pieces))
	for i, piece := range pieces {
		spans[i] = webpage.Span{Class: piece[0], Text: piece[1]}
	}
	p.Page.Code(spans...)
}

// spansOf sets what stands between backquotes as code.
func spansOf(text string) (spans []webpage.Span) {
	for {
		before, rest, _ := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed {
			return append(spans, webpage.Span{Text: text})
		}
		spans, text = append(spans, webpage.Span{Text: before}, webpage.Span{Class: "code", Text: code}), after
	}
}

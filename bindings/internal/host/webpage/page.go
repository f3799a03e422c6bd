// Package webpage writes pages that need no server and no network: one HTML file holds the text, the frames that
// were recorded, and the player that shows them. Users' text goes in only through html/template, or inside a
// reel, from which the player sets it as text.
package webpage

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/chart"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/term"
)

var (
	//go:embed page.html league.html
	markup embed.FS
	//go:embed page.css
	style string
	//go:embed player/*.js
	player embed.FS
)

// templates are parsed when the first page is written, so that starting the shell costs nothing.
var templates = sync.OnceValue(func() *template.Template {
	points := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	return template.Must(template.New("").Funcs(template.FuncMap{"clean": textutil.Clean, "points": points}).ParseFS(markup, "*.html"))
})

// A Page is written from top to bottom. It keeps its first error, and writes nothing after it.
type Page struct {
	to     io.Writer
	err    error
	output strings.Builder // printed text that the next block will end
}

// New starts a page on w. The title is only the window's; [Page.Title] shows one. [Page.Close] ends the page.
func New(w io.Writer, title string) *Page { return start(w, title, "") }

// WriteFigure writes a page that one figure has to itself.
func WriteFigure(ctx context.Context, w io.Writer, f Figure, progress func(share float64)) error {
	p := start(w, cmp.Or(f.Title, f.Pictures[0].Caption()), "alone")
	if f.Title != "" {
		p.Title(f.Title)
		f.Title = ""
	}
	if err := p.Figure(ctx, f, progress); err != nil {
		return err
	}
	return p.Close()
}

func start(w io.Writer, title, class string) *Page {
	p := &Page{to: w}
	digest := sha256.Sum256([]byte(script()))
	p.execute("top", struct {
		Title, Class, ScriptHash string
		Style                    template.CSS
	}{title, class, base64.StdEncoding.EncodeToString(digest[:]), template.CSS(style)})
	return p
}

// script joins the player's files, each after those that it uses.
func script() string {
	var joined []byte
	for _, name := range []string{"reel", "stage", "elements", "player", "start"} {
		source, _ := player.ReadFile("player/" + name + ".js") // It is compiled in.
		joined = append(joined, source...)
	}
	return string(joined)
}

// Close ends the page, and returns the first error in writing it.
func (p *Page) Close() error {
	p.block("bottom", template.JS(script()))
	return p.err
}

func (p *Page) execute(name string, data any) {
	if p.err == nil {
		p.err = templates().ExecuteTemplate(p.to, name, data)
	}
}

// block writes a template, after any text that has been printed.
func (p *Page) block(name string, data any) {
	if printed := strings.TrimRight(term.StripEscapes(p.output.String()), "\n"); printed != "" {
		p.execute("output", printed)
	}
	p.output.Reset()
	p.execute(name, data)
}

// A Span is a piece of text with one look. Its class is empty, or one of: code, strong, and for Lua's syntax
// keyword, string, number, comment and function.
type Span struct{ Class, Text string }

// Title adds the heading of the whole page.
func (p *Page) Title(text string) { p.block("title", text) }

// Paragraph adds prose.
func (p *Page) Paragraph(spans ...Span) { p.block("paragraph", spans) }

// Bullets adds a list.
func (p *Page) Bullets(items ...[]Span) { p.block("bullets", items) }

// Numbered adds a list whose items count from 1.
func (p *Page) Numbered(items ...[]Span) { p.block("numbered", items) }

// Verbatim adds prose that keeps its layout.
func (p *Page) Verbatim(text string) { p.block("verbatim", text) }

// Code adds source text, whose lines are kept.
func (p *Page) Code(spans ...Span) { p.block("code", spans) }

// Error adds the message of an error.
func (p *Page) Error(text string) { p.block("error", text) }

// Write adds to the text that a program has printed, which is one block until something else is added.
// Codes for a terminal, such as colours, are left out.
func (p *Page) Write(text []byte) (int, error) {
	p.output.Write(text)
	return len(text), p.err
}

// Chart adds a plot.
func (p *Page) Chart(c chart.Chart) error {
	var svg bytes.Buffer
	if err := c.WriteSVG(&svg); err != nil {
		return err
	}
	p.block("chart", struct {
		Title string
		SVG   template.HTML
	}{c.Title, template.HTML(svg.String())}) // The chart has escaped its texts.
	return p.err
}

// A Figure is some pictures, still or animated.
type Figure struct {
	picture.Sheet
	// Pace is nil for the pictures as they now stand.
	Pace        *picture.Pace
	Uncaptioned bool
}

// Figure adds a figure, recording it as it goes. It advances no world. If it is refused, the page stays usable.
func (p *Page) Figure(ctx context.Context, f Figure, progress func(share float64)) error {
	reel := &reelElement{page: p, figure: f}
	encoder := base64.NewEncoder(base64.StdEncoding, reel)
	err := f.WriteReel(ctx, encoder, f.Pace, progress)
	if err == nil {
		err = encoder.Close()
	}
	if reel.open {
		p.execute("figure end", nil)
	}
	if err != nil {
		return err
	}
	return p.err
}

// A reelElement opens a figure on its page when the first of its reel comes.
type reelElement struct {
	page   *Page
	figure Figure
	open   bool
}

func (e *reelElement) Write(base64Text []byte) (int, error) {
	p := e.page
	if !e.open {
		p.block("figure", e.figure)
		e.open = true
	}
	if p.err == nil {
		_, p.err = p.to.Write(base64Text)
	}
	return len(base64Text), p.err
}

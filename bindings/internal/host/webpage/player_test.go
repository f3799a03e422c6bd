package webpage_test

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/bindings/internal/host/webpage"
)

var lifeColors = map[string]string{"ffffff": "O", "000000": "."}

const hostile = `</script></data></title><img src=data:, onerror=console.error(1)> & "é" <!--`

func TestThePlayerShowsEachGeneration(t *testing.T) {
	w := newWorkspace(t)
	w.lua(`g = life.new(37, 21):randomize(0.4, 1) g:save("soup.html", {frames = 21, step = 2, fps = 5, title = "A soup"})`)
	p := openPage(t, "soup.html")
	wantFrame := func(frame int) {
		t.Helper()
		want := strings.TrimSpace(w.lua(fmt.Sprintf("print(g:after(%d))", 2*frame)))
		if got := p.cells("canvas", 37, 21, lifeColors); got != want {
			t.Errorf("frame %d is\n%s\nwant\n%s", frame, got, want)
		}
		p.want(fmt.Sprintf(`texts(".caption").includes("generation %d,") + " " + texts(".count")`, 2*frame), fmt.Sprintf("true %d / 20", frame))
	}
	wantFrame(0)
	p.do(chromedp.KeyEvent("nn" + kb.ArrowRight + "b"))
	wantFrame(2)
	p.click("[name=step]")
	wantFrame(3)
	p.click("[name=back]")
	wantFrame(2)
	p.click("[name=frame]") // its middle
	wantFrame(10)
	p.do(chromedp.KeyEvent(kb.Home + kb.ArrowLeft + "++++"))
	wantFrame(0)
	p.want(`one("select").value`, "16")
	p.click("[name=play]")
	p.until(`texts(".count") === "20 / 20" && one("[name=play]").ariaLabel === "Play"`)
	wantFrame(20)

	// At the end, play starts again. Space then presses the button that has the focus, once.
	p.do(chromedp.KeyEvent("------- "))
	p.want(`one("[name=play]").ariaLabel`, "Pause")
	p.do(chromedp.KeyEvent(" "))
	p.want(`one("[name=play]").ariaLabel + " " + (one("input").value < 20)`, "Play true")
	p.checkAccess("soup")
}

func TestZoomingAndPanning(t *testing.T) {
	w := newWorkspace(t)
	rows := strings.Fields(w.lua(`g = life.new(16, 16):randomize(0.5, 2) g:save("soup.html", {frames = 2}) print(g)`))
	p := openPage(t, "soup.html")
	wantPart := func(how string, x, y, side int) {
		t.Helper()
		var part []string
		for _, row := range rows[y : y+side] {
			part = append(part, row[x:x+side])
		}
		if got, want := p.cells("canvas", side, side, lifeColors), strings.Join(part, "\n"); got != want {
			t.Errorf("after %s it shows\n%s\nwant\n%s", how, got, want)
		}
	}
	place := func(name string) float64 {
		n, err := strconv.ParseFloat(p.eval(`one("canvas").getBoundingClientRect().`+name), 64)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	left, top, side := place("left"), place("top"), place("width")
	p.click("[name=in]")
	wantPart("a click", 4, 4, 8)
	p.do(chromedp.KeyEvent(kb.ArrowRight+kb.ArrowUp+kb.ArrowUp, chromedp.KeyModifiers(chromedp.ModifierShift)))
	wantPart("the arrows", 5, 2, 8)
	p.do(chromedp.MouseEvent("mousePressed", left+9, top+9, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseMoved", left+9+side/4, top+9+side/2, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", left+9+side/4, top+9+side/2, chromedp.ButtonLeft))
	wantPart("a drag", 3, 0, 8)
	p.do(chromedp.KeyEvent("f"))
	wantPart("f", 0, 0, 16)

	x, y := left+side/2, top+side/2
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y, ID: new(1.0)}, {X: x + 60, Y: y, ID: new(2.0)}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: x, Y: y, ID: new(1.0)}, {X: x + 120, Y: y, ID: new(2.0)}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, touch); err != nil {
			t.Fatal(err)
		}
	}
	p.until(`one(".zoomed")`)
	wantPart("a pinch", 4, 4, 8)
}

func TestUsersTextStaysText(t *testing.T) {
	newWorkspace(t).lua(`local text = [[` + hostile + `]]
		animate({film():add(life.pattern("glider"), text)}, {title = text, labels = {text}, file = "text.html"})`)
	p := openPage(t, "text.html")
	p.want(`document.title + "|" + texts("h1, .label, .caption")`, strings.Repeat(hostile+"|", 3)+hostile)
	p.want(`document.querySelectorAll("img, script").length`, "1")
}

// A search ends, and goes back, with the colours that its PNG has at those moments.
func TestASearchLooksAsItsPNGDoes(t *testing.T) {
	newWorkspace(t).lua(`local m = maze.generate{width = 21, height = 11, braid = 0.5, seed = 1}
		local search = m:solve{algorithm = "astar", trace = true}
		animate({search, m:distances()}, {labels = {"A*", "Distances"}, title = "Two ways through a maze", step = 1, file = "maze.html"})
		search:save("end.png", {scale = 20})
		search:save("9.png", {scale = 20, at = 9})`)
	p := openPage(t, "maze.html")
	p.do(chromedp.KeyEvent(kb.End))
	p.wantCellsOfPNG("canvas", "end.png", 21, 11)
	p.checkAccess("maze")
	p.do(chromedp.KeyEvent(kb.Home + "nnnnnnnnnnb"))
	p.wantCellsOfPNG("canvas", "9.png", 21, 11)
}

func TestACapturedSessionBecomesAPage(t *testing.T) {
	w := newWorkspace(t)
	file, err := os.Create("session.html")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	page := webpage.New(file, "Session")
	defer drawlib.Capture(w.Registry, page)()
	page.Title(hostile)
	page.Paragraph(webpage.Span{Text: "Call "}, webpage.Span{Class: "code", Text: hostile})
	page.Bullets([]webpage.Span{{Text: "one"}}, []webpage.Span{{Class: "strong", Text: "two"}})
	page.Code(webpage.Span{Class: "keyword", Text: "local"}, webpage.Span{Text: " g\n  "}, webpage.Span{Class: "string", Text: hostile})
	fmt.Fprint(page, "\nprinted ")
	fmt.Fprintln(page, hostile)
	printed := w.lua(`g = life.pattern("glider") show(g) animate(g, {frames = 4, step = 2}) view(g)
		plot({1, 2}, {title = [[` + hostile + `]]})
		print(g:generation(), (pcall(animate, g, {frames = 1e6})))`)
	page.Error("it went wrong")
	if err := page.Close(); err != nil || printed != "8\tfalse\n" {
		t.Fatalf("the session printed %q, and closing gave %v", printed, err)
	}
	p := openPage(t, "session.html")
	p.want(`[...one("main").children].map(e => e.className || e.localName).join()`,
		"noscript,h1,p,ul,source,output,player,player,player,chart,error")
	p.want(`texts("h1, p, li, pre")`, strings.ReplaceAll("@|Call @|one|two|local g\n  @|\nprinted @|it went wrong", "@", hostile))
	p.want(`texts(".count") + " " + one(".chart").ariaLabel`, "0 / 4|0 / 99 "+hostile)
	// Keys go to the player that has the focus.
	p.do(chromedp.Focus(chromedp.CSS(".player + .player .panels")), chromedp.KeyEvent("nn"))
	p.want(`texts(".count")`, "2 / 4|0 / 99")
	p.checkAccess("session")
	p.do(chromedp.EmulateViewport(360, 740))
	p.until(`innerWidth === 360 && one(".chart svg").getBoundingClientRect().right <= innerWidth`)
}

// wantCellsOfPNG compares a canvas with a PNG file whose cells are 20 pixels a side.
func (p *tab) wantCellsOfPNG(selector, path string, columns, rows int) {
	p.t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		p.t.Fatal(err)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		p.t.Fatal(err)
	}
	key, want := map[string]string{}, make([]string, rows)
	for i := range columns * rows {
		r, g, b, _ := img.At(i%columns*20, i/columns*20).RGBA()
		color := fmt.Sprintf("%02x%02x%02x", r>>8, g>>8, b>>8)
		if key[color] == "" {
			key[color] = string(rune('À' + len(key)))
		}
		want[i/columns] += key[color]
	}
	if got := p.cells(selector, columns, rows, key); got != strings.Join(want, "\n") {
		p.t.Errorf("the canvas is\n%s\nand %s is\n%s", got, path, strings.Join(want, "\n"))
	}
}

func TestEveryStateHasItsColour(t *testing.T) {
	newWorkspace(t).lua(`local g = life.new(24, 16, {rule = "345/2/256", border = "warping"})
		for state = 0, 255 do g:set_state(state % 24, math.floor(state / 24), state) end
		local wires = life.pattern("x = 6, y = 3, rule = WireWorld\n.BA2C$C4.C$.4C!", {topology = "T0,3"})
		animate({g, wires}, {frames = 3, file = "states.html"})
		g:save("grid.png", {scale = 20, at = 2})
		wires:save("tube.png", {scale = 20, at = 2})`)
	p := openPage(t, "states.html")
	p.do(chromedp.KeyEvent(kb.End))
	p.wantCellsOfPNG("canvas", "grid.png", 24, 16)
	p.wantCellsOfPNG(".panel + .panel canvas", "tube.png", 8, 5)
	p.want(`texts(".legend li")`, "empty|head|tail|wire")
	p.checkAccess("states")
}

// The other tests pass by hearing of no error and no request, so here both must be heard.
func TestErrorsAndRequestsAreNoticed(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"noisy.html": `<!DOCTYPE html><script src="noisy.js"></script><script>throw Error("oh")</script>`,
		"noisy.js":   `console.error(1)`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p := openPage(t, "noisy.html")
	var heard string
	for p.ctx.Err() == nil && strings.Count(heard, "\x00") < 3 {
		time.Sleep(10 * time.Millisecond)
		for _, fault := range takeFaults() {
			heard += fault + "\x00"
		}
	}
	for _, want := range []string{"a request for file:", "console.error", "Error: oh"} {
		if !strings.Contains(heard, want) {
			t.Errorf("%q is not among %q", want, heard)
		}
	}
}

package webpage_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/gridsh/gridsh/bindings"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/term"
	"github.com/gridsh/gridsh/scripts"
)

// browser is the one Chromium, with one tab, that all tests share, since starting it costs more than they do.
var browser struct {
	ctx  context.Context
	stop func()

	mutex  sync.Mutex
	faults []string // errors on the console, and requests for anything but the page
}

func TestMain(m *testing.M) {
	bindings.ServeIfChild()
	status := m.Run()
	if browser.stop != nil {
		browser.stop()
	}
	os.Exit(status)
}

// startBrowser skips the test if there is no Chromium, unless GRIDSH_REQUIRE_BROWSER is set.
func startBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	if browser.ctx != nil {
		return
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		path, err = exec.LookPath("chromium-browser")
	}
	if err != nil && os.Getenv("GRIDSH_REQUIRE_BROWSER") != "" {
		t.Fatal("GRIDSH_REQUIRE_BROWSER is set, and there is no chromium on the PATH")
	}
	if err != nil {
		t.Skip("needs chromium")
	}
	// chromedp makes an empty profile. The defaults turn off background networking and sync.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(2*time.Minute))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopTab := chromedp.NewContext(allocator, chromedp.WithListener(noteFault))
	browser.stop = func() {
		stopTab()
		stopAllocator()
	}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal("starting chromium:", err)
	}
	browser.ctx = ctx
}

func noteFault(event any) {
	browser.mutex.Lock()
	defer browser.mutex.Unlock()
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		browser.faults = append(browser.faults, "console."+string(e.Type))
	case *runtime.EventExceptionThrown:
		fault := e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			fault += " " + thrown.Description
		}
		browser.faults = append(browser.faults, fault)
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			browser.faults = append(browser.faults, e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		if e.Type != network.ResourceTypeDocument && e.Request.URL != "data:," || strings.HasPrefix(e.Request.URL, "http") {
			browser.faults = append(browser.faults, "a request for "+e.Request.URL)
		}
	}
}

func takeFaults() []string {
	browser.mutex.Lock()
	defer browser.mutex.Unlock()
	faults := browser.faults
	browser.faults = nil
	return faults
}

// A workspace is a shell in an empty folder, which is the current one.
type workspace struct {
	*interp.Shell
	t   testing.TB
	out bytes.Buffer
}

func newWorkspace(t testing.TB) *workspace {
	t.Chdir(t.TempDir())
	w := &workspace{t: t}
	w.Shell = bindings.NewShell(term.Embed(strings.NewReader(""), &w.out, &w.out), 1)
	t.Cleanup(w.Close)
	return w
}

// lua runs some code, and returns what it prints.
func (w *workspace) lua(code string) string {
	w.t.Helper()
	return w.finish(w.Run("test", []byte(code)))
}

// command runs a bundled command, and returns what it prints.
func (w *workspace) command(name string, args ...string) string {
	w.t.Helper()
	commands := scripts.Commands()
	i := slices.IndexFunc(commands, func(s scripts.Script) bool { return s.Name == name })
	w.SetArgs(append([]string{name}, args...), 0)
	return w.finish(w.RunCommand("gridsh "+name, commands[i].Source, args...))
}

func (w *workspace) finish(err error) string {
	w.t.Helper()
	_ = w.Terminal.Out.Flush() // A buffer takes whatever is written.
	if err != nil {
		w.t.Fatalf("%v\n%s", err, &w.out)
	}
	defer w.out.Reset()
	return w.out.String()
}

// A tab is a page in the browser. Its test fails if the page reports an error or makes a request.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// openPage loads a file in a window of 1000 by 800 pixels, and waits for the players that are in sight.
func openPage(t *testing.T, file string) *tab {
	t.Helper()
	startBrowser(t)
	ctx, cancel := context.WithTimeout(browser.ctx, 3*time.Minute)
	t.Cleanup(func() {
		cancel()
		for _, fault := range takeFaults() {
			t.Error("in the browser:", fault)
		}
	})
	path, err := filepath.Abs(file)
	if err != nil {
		t.Fatal(err)
	}
	p, address := &tab{t, ctx}, url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	p.do(chromedp.EmulateViewport(1000, 800), chromedp.Navigate(address.String()))
	p.until(`!document.querySelector(".reel:not(details *)")`)
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// prelude gives the expressions of tests one(selector), and texts(selector) for what is in sight.
const prelude = `const one = s => document.querySelector(s),
	texts = s => [...document.querySelectorAll(s)].filter(e => e.checkVisibility()).map(e => e.innerText ?? e.textContent).join("|");`

// eval returns the value of a JavaScript expression, as a string.
func (p *tab) eval(expression string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf("{%s String(%s)}", prelude, expression)))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (p *tab) want(expression, want string) {
	p.t.Helper()
	if got := p.eval(expression); got != want {
		p.t.Errorf("%s is\n%s\nwant\n%s", expression, got, want)
	}
}

func (p *tab) until(condition string) {
	p.t.Helper()
	for p.eval("Boolean("+condition+")") != "true" {
		time.Sleep(20 * time.Millisecond)
	}
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// cells reads a canvas of so many columns and rows, by the colour just inside each cell's top left corner. The key
// gives a letter to each colour, as "rrggbb"; any other is "?".
func (p *tab) cells(selector string, columns, rows int, key map[string]string) string {
	p.t.Helper()
	letters, err := json.Marshal(key)
	if err != nil {
		p.t.Fatal(err)
	}
	return p.eval(fmt.Sprintf(`((canvas, columns, rows, key) => {
		const {width, height} = canvas, pixels = canvas.getContext("2d").getImageData(0, 0, width, height).data;
		return Array.from({length: rows}, (_, y) => Array.from({length: columns}, (_, x) => {
			const at = 4 * (Math.floor((y + 0.08) * height / rows) * width + Math.floor((x + 0.08) * width / columns));
			return key[[...pixels.slice(at, at + 3)].map(n => n.toString(16).padStart(2, "0")).join("")] ?? "?";
		}).join("")).join("\n");
	})(one(%q), %d, %d, %s)`, selector, columns, rows, letters))
}

// checkAccess checks that every control has a name and can take the focus, and that the page fits the widths of a
// phone and a projector. If GRIDSH_SCREENSHOTS names a folder, it leaves pictures of both there, light and dark.
func (p *tab) checkAccess(name string) {
	p.t.Helper()
	tree, err := chromedp.Call(p.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	if err != nil {
		p.t.Fatal(err)
	}
	controls := []string{`"button"`, `"slider"`, `"combobox"`, `"link"`, `"image"`, `"DisclosureTriangle"`}
	for _, node := range tree.Nodes {
		if !node.Ignored && slices.Contains(controls, string(node.Role.Value)) && string(node.Name.Value) == `""` {
			p.t.Errorf("a %s has no name", node.Role.Value)
		}
	}
	p.want(`[...document.querySelectorAll("a, button, input, select, summary")].filter(e => e.tabIndex < 0).length`, "0")
	for _, window := range []struct{ width, height, scale int64 }{{360, 740, 2}, {1920, 1080, 1}} {
		p.do(chromedp.EmulateViewport(window.width, window.height, chromedp.EmulateScale(float64(window.scale))))
		p.until(fmt.Sprintf(`innerWidth === %d && document.documentElement.scrollWidth <= innerWidth`, window.width))
		if folder := os.Getenv("GRIDSH_SCREENSHOTS"); folder != "" {
			p.photograph(filepath.Join(folder, fmt.Sprintf("%s-%d", name, window.width)))
		}
	}
}

func (p *tab) photograph(path string) {
	for _, scheme := range []string{"dark", "light"} {
		media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, media)
		var png []byte
		if err == nil {
			png, err = chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		}
		if err == nil {
			err = os.WriteFile(path+"-"+scheme+".png", png, 0o644)
		}
		if err != nil {
			p.t.Fatal(err)
		}
	}
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests drive the page that GRIDSH_PAGE names in Chromium, and skip without one.
// If GRIDSH_SCREENSHOTS names a folder, they leave pictures there.

var built = os.Getenv("GRIDSH_PAGE")

// scratch holds the native program, to compare with.
var scratch string

func TestMain(m *testing.M) {
	status := m.Run()
	if scratch != "" {
		_ = os.RemoveAll(scratch)
	}
	os.Exit(status)
}

var buildNative = sync.OnceValue(func() (err error) {
	scratch, err = os.MkdirTemp("", "gridsh")
	if err != nil {
		return err
	}
	return exec.Command("go", "build", "-o", scratch, "../../cmd/gridsh").Run()
})

func needPage(t testing.TB) {
	if built == "" {
		t.Skip("GRIDSH_PAGE names no page")
	}
}

// native runs the native program in a folder, and gives what it prints.
func native(t *testing.T, folder string, args ...string) string {
	t.Helper()
	needPage(t)
	check(t, buildNative())
	command := exec.Command(filepath.Join(scratch, "gridsh"), args...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("gridsh %q: %v\n%s", args, err, output)
	}
	return string(output)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, folder, name, text string) {
	t.Helper()
	path := filepath.Join(folder, name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o644))
}

func onDisk(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// onServer serves a page's folder on loopback, and gives the page's address.
func onServer(t testing.TB, path string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(path))))
	t.Cleanup(server.Close)
	return server.URL + "/" + filepath.Base(path)
}

// A tab is a Chromium with an empty profile. Its test fails if the page reports an error or makes a request.
type tab struct {
	t         testing.TB
	ctx       context.Context
	downloads string

	mutex  sync.Mutex
	faults []string
}

// spy runs before the page. It keeps what the terminal is sent, and answers dialogs with the value of answer.
const spy = `window.printed = ""; window.answer = true;
	window.prompt = window.confirm = () => answer;
	window.one = selector => document.querySelector(selector);
	window.names = () => [...document.querySelectorAll("#list bdi")].map(name => name.textContent).join("|");
	window.plain = () => printed.replace(/\x1b\[[0-9;?]*[a-zA-Z]|\r/g, "");
	window.atPrompt = () => printed.lastIndexOf("\x1b[?2004h") > printed.lastIndexOf("\x1b[?2004l");
	window.Worker = class extends Worker {
		constructor(script) {
			super(script);
			const decoder = new TextDecoder();
			window.worker = this;
			printed = "";
			this.addEventListener("message", ({data}) => data.chunks?.forEach(chunk => printed += decoder.decode(chunk, {stream: true})));
		}
	};`

func newTab(t testing.TB) *tab {
	needPage(t)
	path, err := exec.LookPath("chromium")
	check(t, err)
	p := &tab{t: t, downloads: t.TempDir()}
	// The defaults turn off background networking and sync.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(2*time.Minute))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopTab := chromedp.NewContext(allocator, chromedp.WithListener(p.noteFault))
	p.ctx = ctx
	t.Cleanup(func() {
		stopTab()
		stopAllocator()
		p.mutex.Lock()
		defer p.mutex.Unlock()
		for _, fault := range p.faults {
			t.Error("in the browser:", fault)
		}
	})
	p.do(chromedp.EmulateViewport(1366, 680))
	p.before(spy)
	_, err = chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: p.downloads})
	check(t, err)
	return p
}

func (p *tab) noteFault(event any) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		if e.Type != "warning" { // xterm.js warns of a busy machine
			p.faults = append(p.faults, fmt.Sprintf("console.%s %s", e.Type, e.Args[0].Value))
		}
	case *runtime.EventExceptionThrown:
		p.faults = append(p.faults, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			p.faults = append(p.faults, e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		scheme, _, _ := strings.Cut(e.Request.URL, ":")
		if e.Type != network.ResourceTypeDocument && !slices.Contains([]string{"data", "blob"}, scheme) {
			p.faults = append(p.faults, "a request for "+e.Request.URL)
		}
	}
}

// before has a script run ahead of every page that is opened.
func (p *tab) before(script string) {
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	check(p.t, err)
}

// open goes to an address, and waits for the prompt.
func (p *tab) open(address string) *tab {
	p.t.Helper()
	p.stored()
	p.do(chromedp.Navigate(address))
	p.until(`atPrompt()`)
	return p
}

// stored waits until the page would let its user leave without a question.
func (p *tab) stored() {
	p.t.Helper()
	p.until(`dispatchEvent(new Event("beforeunload", {cancelable: true}))`)
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	check(p.t, chromedp.Do(p.ctx, steps...))
}

// eval returns the value of a JavaScript expression, as a string.
func (p *tab) eval(expression string) string {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (p *tab) eventually(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) || p.eval(`/crashed/.test(window.one?.("#notices")?.textContent) && !window.mayCrash`) == "true" {
			p.t.Fatalf("never: %s\n%s\n%s", what, p.eval(`one("#notices").textContent`), p.eval(`plain().slice(-1500)`))
		}
	}
}

func (p *tab) until(condition string) {
	p.t.Helper()
	p.eventually(condition, func() bool { return p.eval("Boolean(("+condition+"))") == "true" })
}

func quoted(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}

// see waits for the terminal to be sent a text.
func (p *tab) see(text string) {
	p.t.Helper()
	p.until(`plain().includes(` + quoted(text) + `)`)
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *tab) keys(keys string) { p.do(chromedp.KeyEvent(keys)) }

func (p *tab) control(key string) {
	code := int64(strings.ToUpper(key)[0])
	if key == "Enter" {
		code = '\r'
	}
	for _, kind := range []input.DispatchKeyEventType{"rawKeyDown", "keyUp"} {
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Modifiers: 2, Key: key, WindowsVirtualKeyCode: code})
		check(p.t, err)
	}
}

// paste pastes where the focus is.
func (p *tab) paste(text string) {
	p.eval(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + quoted(text) + `);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	})()`)
}

// begin enters code at the prompt, and forgets what was printed before it started.
func (p *tab) begin(code string) {
	p.t.Helper()
	p.until(`atPrompt()`)
	p.eval(`one("#terminal textarea").focus(), printed = ""`)
	p.paste(code)
	p.keys(kb.Enter)
	p.until(`printed.includes("\x1b[?2004l")`)
	p.eval(`printed = printed.slice(printed.indexOf("\x1b[?2004l"))`)
}

// finish waits for the prompt, and gives what was printed above it, without lines of progress.
func (p *tab) finish() string {
	p.t.Helper()
	p.until(`atPrompt()`)
	return p.eval(`printed.slice(0, printed.lastIndexOf("\x1b[?2004h")).replace(/\r\x1b\[K.*(?=\r\x1b\[K)|\x1b\[[0-9;?]*[a-zA-Z]|\r/g, "")`)
}

func (p *tab) lua(code string) string {
	p.t.Helper()
	p.begin(code)
	return p.finish()
}

// want checks that code prints a text, among any other.
func (p *tab) want(code, text string) {
	p.t.Helper()
	if got := p.lua(code); !strings.Contains(got, text) {
		p.t.Errorf("%s printed\n%s\nwant %q in it", code, got, text)
	}
}

// drop drops a file on the page, and waits for it to be opened.
func (p *tab) drop(name, text string) {
	p.t.Helper()
	p.eval(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([` + quoted(text) + `], ` + quoted(name) + `));
		one("#name").textContent = "";
		one("#terminal").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})()`)
	p.until(`one("#name").textContent`)
}

func (p *tab) choose(name string) {
	p.t.Helper()
	button := `[...document.querySelectorAll("#list bdi")].find(name => name.textContent === ` + quoted(name) + `)`
	p.until(button)
	p.eval(button + `.click()`)
}

// download gives the text of one of the page's files.
func (p *tab) download(name string) string {
	p.t.Helper()
	p.choose(name)
	p.click("#download")
	path := filepath.Join(p.downloads, filepath.Base(name))
	var data []byte
	p.eventually("the download of "+name, func() bool {
		data, _ = os.ReadFile(path)
		return len(data) > 0
	})
	check(p.t, os.Remove(path))
	return string(data)
}

func (p *tab) photograph(name string) {
	if folder := os.Getenv("GRIDSH_SCREENSHOTS"); folder != "" {
		p.do(chromedp.Sleep(time.Second))
		png, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		check(p.t, err)
		write(p.t, folder, name+".png", string(png))
	}
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const firstBot = `return function(game)
  return game:moves()[1]
end
`

// create makes a file with the button, and pastes its text into the editor.
func (p *tab) create(name, text string) {
	p.t.Helper()
	p.eval(`answer = ` + quoted(name))
	p.click("#new")
	p.paste(text)
}

func TestAStudentWritesABotAndHandsItIn(t *testing.T) {
	for name, address := range map[string]string{"file": onDisk(built), "server": onServer(t, built)} {
		t.Run(name, func(t *testing.T) {
			p := newTab(t).open(address)
			p.create("first", firstBot)
			p.create("try.lua", `local match = duel.match("first.lua", "random", {games = 10, seed = 1}) print(match)`)
			p.control("Enter")
			p.see("first against random, 10 games")

			for _, place := range []string{"#editor", "header", "#terminal"} {
				p.keys(kb.F6)
				p.until(`document.activeElement.closest("` + place + `")`)
			}

			p.lua(`life.pattern("gosper glider gun"):step(90):save("gun.png")`)
			p.until(`one("#picture").checkVisibility() && one("#picture").naturalWidth > 0`)
			p.photograph("picture")
			p.lua(`remembered = "in the history"`)

			p.open(address)
			p.until(`names() === "first.lua|gun.png|try.lua"`)
			p.keys(kb.ArrowUp)
			p.see(`remembered = "in the history"`)
			p.choose("try.lua")
			p.click("#run") // over what is typed
			p.see("first against random, 10 games")
			if got := p.download("first.lua"); got != firstBot {
				t.Errorf("the download is %q", got)
			}

			p.lua(`variable = 1 os.rename("try.lua", "moved.lua")`)
			p.click("#restart")
			p.see("Ctrl-D leaves")
			p.want(`print(variable, io.open("moved.lua"):read(5))`, "nil\tlocal")
			p.choose("gun.png")
			p.click("#delete")
			p.choose("first.lua")
			p.eval(`answer = "bots/best.lua"`)
			p.click("#rename")
			p.open(address)
			p.until(`names() === "bots/best.lua|moved.lua"`)
		})
	}
}

func TestATeacherHandsOutALesson(t *testing.T) {
	p, folder := newTab(t), t.TempDir()
	for _, name := range []string{"starter.lua", "watch.lua"} {
		source, err := os.ReadFile("../examples/assignment/" + name)
		check(t, err)
		write(t, folder, name, string(source))
	}
	write(t, folder, "data/small.txt", "#####\n#S.E#\n#####\n")
	write(t, folder, "week1.lua", "-- Routes </script><img src=x>\n\n-- The shortest one.\nmaze.load('data/small.txt'):solve().length + 1000\n")
	handOut := func() string {
		native(t, folder, "demo", "week1.lua", "--live", "--out", "week1.html", "--with", "starter.lua", "--with", "watch.lua", "--with", "data")
		return onDisk(filepath.Join(folder, "week1.html"))
	}
	p.open(onDisk(built)).create("watch.lua", "-- the student's own")

	p.open(handOut()).see("The shortest one.")
	p.until(`document.title === "Routes </script><img src=x> · gridsh" && one("#name").textContent === "starter.lua"`)
	p.until(`one("#notices").textContent.includes("this lesson's is watch-2.lua")`)
	p.keys(kb.Enter)
	p.see("1002")
	p.click("#editor .cm-line")
	p.paste("--[[my work]]")
	edited := p.download("starter.lua")
	if !strings.Contains(edited, "--[[my work]]") {
		t.Fatal("the edit is not in", edited)
	}

	p.open(handOut()).until(`names() === "data/small.txt|starter.lua|watch-2.lua|watch.lua|week1.lua" && !one("#notices p")`)
	write(t, folder, "starter.lua", "-- corrected")
	write(t, folder, "week1.lua", "-- Routes\n\n-- A better lesson.\n1 + 1\n")
	p.open(handOut()).see("A better lesson.")
	p.until(`names() === "data/small.txt|starter-2.lua|starter.lua|watch-2.lua|watch.lua|week1.lua"`)
	for name, want := range map[string]string{"starter.lua": edited, "starter-2.lua": "-- corrected", "watch.lua": "-- the student's own"} {
		if got := p.download(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestAStudentWatchesASearchOnEveryScreen(t *testing.T) {
	p, folder := newTab(t), t.TempDir()
	examples, err := filepath.Abs("../examples/assignment")
	check(t, err)
	native(t, folder, "demo", "weights", "--live", "--out", "search.html",
		"--with", filepath.Join(examples, "answer.lua"), "--with", filepath.Join(examples, "watch.lua"))
	for _, screen := range []struct {
		name          string
		width, height int64
		options       []chromedp.EmulateViewportOption
	}{
		{"laptop", 1366, 680, nil},
		{"tablet", 820, 1110, []chromedp.EmulateViewportOption{chromedp.EmulateTouch, chromedp.EmulateMobile}},
		{"tablet-wide", 1080, 740, []chromedp.EmulateViewportOption{chromedp.EmulateTouch, chromedp.EmulateMobile}},
	} {
		p.do(chromedp.EmulateViewport(screen.width, screen.height, screen.options...))
		p.open(onDisk(filepath.Join(folder, "search.html")))
		p.keys("\r\r\r")
		p.photograph(screen.name + "-lesson")
		p.control("d")
		p.see("Ctrl-D leaves")
		p.want(`do local columns, rows = term.size() print(columns >= 80, rows >= 24) end`, "true\ttrue")
		p.until(`document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight`)
		p.choose("watch.lua")
		p.eval(`one("#arguments").value = "answer.lua", printed = ""`)
		p.click("#run")
		p.see("expanded")
		p.photograph(screen.name + "-search")
	}
}

func TestNamesAndContentsStayText(t *testing.T) {
	p := newTab(t).open(onDisk(built))
	const name = `<img src=x onerror=console.error(1)>") os.exit() --.lua`
	p.drop(name, `print("<script>console.error(2)</script>" .. 6 * 7)`)
	p.until(`names() === ` + quoted(name) + ` && document.querySelectorAll("img:not(.cm-editor img)").length === 1`)
	p.click("#run")
	p.see("</script>42")
	p.drop("evil.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="console.error(3)"><script>console.error(4)</script></svg>`)
	p.until(`one("#picture").naturalWidth === 9`)
	p.drop("page.html", `<script>console.error(5)</script>`)
	p.until(`one("#editor").textContent.includes("<script>")`)

	p.lua(`do local f = io.open("a\nb\27.lua", "w") f:write("print(8 * 111)") f:close() end`)
	p.choose("a\nb\x1b.lua")
	p.click("#run")
	p.see("888")
	p.lua(`do local f = io.open("latin.txt", "w") f:write("caf\233") f:close() end`)
	if got := p.download("latin.txt"); got != "caf\xe9" || p.eval(`one("#opaque").checkVisibility()`) != "true" {
		t.Errorf("a file that is not UTF-8 came back as %q, or was shown", got)
	}

	p.eval(`answer = false`)
	p.drop("page.html", "another")
	p.until(`names().includes("page-2.html|page.html")`)
}

func TestFilesBehaveAsTheyDoNatively(t *testing.T) {
	p := newTab(t).open(onDisk(built))
	const code = `do
		local f = io.open("a.txt", "w+") f:write("0123456789") f:seek("set", 12) f:write("x") f:seek("set", 8) print(("%q"):format(f:read("*a")))
		os.rename("a.txt", "b.txt") f:write("y") f:close()
		f = io.open("b.txt", "a") f:write("z") f:close() print(#io.open("b.txt"):read("*a"))
		io.open("b.txt", "w"):close() print(#io.open("b.txt"):read("*a"))
		print(os.remove("b.txt"), io.open("b.txt") == nil, io.open("none/c.txt", "w") == nil, io.open(".", "w") == nil)
		csv.save("/dev/stdout", {{n = 1}})
		for _ = 1, 2 do print(#sweep({n = {1, 2, 3}}, function(row) return {twice = 2 * row.n} end, {log = "sweep.log", seed = 1})) end
	end`
	if got, want := p.lua(code), native(t, t.TempDir(), "-e", code); got != want {
		t.Errorf("the page printed\n%s\nwant\n%s", got, want)
	}
}

func TestATabTakesInWhatAnotherHasStored(t *testing.T) {
	p := newTab(t).open(onServer(t, built))
	p.create("shared.lua", "return 'first'")
	p.stored()
	p.eval(`window.other = open(location.href)`)
	p.until(`other.document.querySelector("#list bdi")`)
	p.choose("shared.lua")
	p.eval(`other.confirm = () => true, other.document.querySelector("#list button").click(), other.document.querySelector("#delete").click()`)
	p.until(`dispatchEvent(new Event("focus")), names() === "" && one("#open").hidden`)
	p.eval(`other.close()`)
	p.want(`io.open("shared.lua") == nil`, "true")
}

func TestADeadWorkerLosesNoFile(t *testing.T) {
	p := newTab(t).open(onDisk(built))
	p.begin(`do local f = io.open("notes.txt", "w") f:write("so far") f:flush() print("flushed") while true do end end`)
	p.see("flushed")
	p.eval(`mayCrash = true, worker.postMessage({kind: "change"})`) // which throws in the worker
	p.until(`one("#notices").textContent.includes("gridsh has crashed")`)
	p.click("#restart")
	p.want(`io.open("notes.txt"):read("*a")`, "so far")
	p.control("d")
	p.until(`one("#notices").textContent.includes("gridsh has ended")`)
}

func TestThePageSaysWhenNothingIsStored(t *testing.T) {
	for name, refusal := range map[string]string{
		"refused": `IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError") }`,
		"full":    `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") }`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newTab(t)
			p.before(refusal)
			p.open(onDisk(built)).create("kept.lua", "return 6 * 7")
			p.until(`one("#notices").textContent.includes("not storing your files")`)
			p.want(`dofile("kept.lua")`, "42")
		})
	}
}

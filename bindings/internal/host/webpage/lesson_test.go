package webpage_test

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/gridsh/gridsh/scripts"
)

func TestALessonBecomesAPage(t *testing.T) {
	const markup = `</script></title><b class=source> & "é" <!--`
	w := newWorkspace(t)
	lesson := strings.ReplaceAll(`-- Title @

-- Call `+"`step`"+` for @
-- - one
-- - two
--
-- 1. first
--
--     kept   @
g = life.pattern("glider") sleep(1000)
g
print([[@]], io.read())
do io.write("\27[", 31, "mbefore\27[0m\n") animate(g, {frames = 4}) io.stderr:write("after") end

g:stpe() --> error
plot{1, 2}
view(g)
-- The end.
`, "@", markup)
	if err := os.WriteFile("lesson.lua", []byte(lesson), 0o600); err != nil {
		t.Fatal(err)
	}
	if printed := w.lua(`demo("lesson.lua", {file = "lesson.html"})`); printed != "" {
		t.Errorf("it printed %q", printed)
	}
	p := openPage(t, "lesson.html")
	p.want(`[...one("main").children].map(e => e.className || e.localName).join(" ")`, "noscript h1 p ul ol verbatim source player "+
		"source output source output player output source error source chart source player p")
	p.want(`document.title`, "Title "+markup)
	p.want(`texts("h1, main > p, ul:not(.legend) > li, ol > li, .verbatim, .output, pre.error")`, strings.ReplaceAll("Title @|Call step for @|one|two|first|"+
		"    kept   @|@\tnil|before|after|life pattern has no method 'stpe'; did you mean 'step'?|The end.", "@", markup))
	p.want(`texts(".code") + " " + texts(".keyword") + " " + texts(".comment")`, "step do|end --> error")
	p.do(chromedp.Focus(chromedp.CSS(".output + .player .panels")), chromedp.KeyEvent("nn"))
	p.until(`one(".output + .player .caption").textContent.includes("generation 2,")`)
	p.checkAccess("lesson")

	w.lua(`demo("lesson.lua", {step = 4, file = "later.html"})`)
	openPage(t, "later.html").want(`[...one("main").children].map(e => e.className || e.localName).join(" ")`,
		"noscript h1 source error source chart source player p")
}

func TestBundledLessonsMakeSmallPages(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays every lesson")
	}
	for _, lesson := range scripts.Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			newWorkspace(t).lua(`demo("` + lesson.Name + `", {file = "lesson.html"})`)
			if info, err := os.Stat("lesson.html"); err != nil || info.Size() > 2e6 {
				t.Fatalf("the page is missing or over 2 MB: %v, %v", info, err)
			}
			if lesson.Name != "tour" && os.Getenv("GRIDSH_SCREENSHOTS") == "" { // the tour has every kind of picture
				return
			}
			p := openPage(t, "lesson.html")
			p.want(`texts("h1") + " " + document.querySelectorAll("pre.error").length`, lesson.Summary()+" 0")
			p.until(`one("canvas").width > 0`)
			p.checkAccess("lesson-" + lesson.Name)
		})
	}
}

package webpage_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestALeagueLeadsFromItsTablesToItsGames(t *testing.T) {
	const name = `<i>ann</i> & "co"`
	w := newWorkspace(t)
	w.lua(`local function quitter(game)
			if #game:history() > 5 then error([[` + hostile + `]], 0) end
			return game:moves()[1]
		end
		report = duel.tournament({safe = "safe", random = "random", voronoi = "voronoi", [ [[` + name + `]] ] = quitter},
			{variant = "cycles", width = 10, height = 10, games = 4, seed = 1, log = "week 1.jsonl"})`)
	w.command("replay", "week 1.jsonl", "--out", "league.html")
	p := openPage(t, "league.html")
	p.want(`document.title + "|" + texts("h2")`, "week 1|Standings|Cross table|Forfeits")
	p.want(`texts(".standings tbody :is(.bot, .strong)") + "|"`,
		w.lua(`for _, s in ipairs(report.standings) do io.write(s.name, "|", s.points, "|") end`))
	p.want(`texts(".forfeits .strong") + " " + texts(".forfeits .why").includes(`+fmt.Sprintf("%q", hostile)+`)`, name+" true")
	p.want(`document.querySelectorAll("img, i, script").length`, "1")
	p.checkAccess("league")

	// The leader's cell against the second leads to their four games, in place of the tables.
	p.click(".cross tbody tr:first-child a")
	p.until(`texts("h2") === "safe against voronoi"`)
	games := w.lua(`games = duel.games("week 1.jsonl", {where = function(game)
			return game:players().X .. game:players().O == "safevoronoi" or game:players().O .. game:players().X == "safevoronoi"
		end})
		for _, game in ipairs(games) do io.write("Game ", game:number(), ".|") end
		games[1]:save("end.png", {scale = 20})
		games[1]:save("start.png", {scale = 20, at = 0})`)
	p.want(`texts("summary .strong") + "|"`, games)
	p.do(chromedp.Focus(chromedp.CSS(":target summary")), chromedp.KeyEvent(kb.Enter))
	p.until(`one("[open] input")?.value > 0`)
	p.do(chromedp.KeyEvent(kb.Tab + kb.Home))
	p.wantCellsOfPNG("[open] canvas", "start.png", 10, 10)
	p.do(chromedp.KeyEvent(kb.End))
	p.wantCellsOfPNG("[open] canvas", "end.png", 10, 10)
	p.checkAccess("pairing")

	p.click(":target .back")
	p.until(`texts("h2").startsWith("Standings")`)
	p.click(".forfeits a")
	p.until(`one(":target[open] canvas")`)
	p.want(`one(":target .why").innerText === one(".forfeits .why").textContent`, "true")
}

func readPage(t *testing.T, path string) string {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestALeagueOf300GamesIsSmall(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	newWorkspace(t).lua(`duel.match("safe", "voronoi", {variant = "cycles", width = 10, height = 10, games = 300, log = "log.jsonl"})
		duel.save_page("log.jsonl", "page.html")`)
	page := readPage(t, "page.html")
	if games := strings.Count(page, "<details"); games != 300 || len(page) > 2e6 || strings.Contains(page, `class="choice"`) {
		t.Errorf("the page has %d games in %d bytes", games, len(page))
	}
}

func TestALargeLeagueKeepsItsFirstGamesAndForfeits(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	w := newWorkspace(t)
	w.lua(`duel.match("random", "random", {variant = "trails", width = 3, height = 2, opening = 0, games = 2100, log = "log.jsonl"})`)
	// Two late games become forfeits by X, whom the same bot plays in both.
	late := regexp.MustCompile(`("number":20[57]1,.*)"winner":.*"history":"\d*"`)
	log := late.ReplaceAllString(readPage(t, "log.jsonl"), `$1"winner":"O","reason":"forfeit","moves":0,"history":"","why":"overslept"`)
	if err := os.WriteFile("log.jsonl", []byte(log), 0o600); err != nil {
		t.Fatal(err)
	}
	w.lua(`duel.save_page("log.jsonl", "page.html")`)
	page := readPage(t, "page.html")
	for text, want := range map[string]int{
		"<details": 2001, `id="game-2000"`: 1, `id="game-2051"`: 1, "forfeited 2 games": 1, "This page has 2001 of these 2100 games.": 1,
		"The tables count all 2100 games. This page can play 2001 of them: the first 2000, and each bot&#39;s first forfeit.": 1,
	} {
		if got := strings.Count(page, text); got != want {
			t.Errorf("the page has %q %d times, want %d", text, got, want)
		}
	}
}

package duellib

import (
	"bytes"
	"os"
	"testing"

	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/term"
)

func FuzzReportOfALogIsSafeToPrint(f *testing.F) {
	sample, err := os.ReadFile("../../../cmd/gridsh/testdata/formats/duel_tournament_1.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	for _, edit := range [][2]string{
		{`"west"`, `"\u001b[2J"`}, {"illegal", `\u001b[2J`}, {`"games":2`, `"games":4`}, {`"X"`, `"draw"`},
		{`"opening":0`, `"sprt":{"elo0":0,"elo1":5,"alpha":0.1,"beta":0.1},"skipped":["a"]`},
	} {
		f.Add(bytes.ReplaceAll(sample, []byte(edit[0]), []byte(edit[1])))
	}
	cycles, err := os.ReadFile("../../../cmd/gridsh/testdata/formats/duel_tournament_1_cycles.jsonl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(cycles)
	f.Add(bytes.ReplaceAll(cycles, []byte("illegal"), []byte(`\u001b[2J`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		log, err := job.Open("log", bytes.NewReader(data))
		if err != nil {
			return
		}
		terms, err := readTerms(log.Header)
		if err != nil {
			return
		}
		games := terms.newCount(log.Shard)
		_ = job.Replay(t.Context(), log, func(unit int64, record tournament.Record) (bool, error) {
			start, _ := terms.Board(int(unit))
			_, _ = record.Replay(start) // it must only not panic
			return games.fold(unit, record)
		})
		for _, match := range []bool{false, true} {
			text := tournament.Report{Tally: games.Tally, Match: match, Skipped: terms.Skipped, Width: term.Width}.String()
			if text != term.Clean(text) {
				t.Errorf("got %q", text)
			}
		}
	})
}

func FuzzCommandFile(f *testing.F) {
	for _, text := range []string{"python3 bot.py\n", "# mine\n\n./bot 'a b'", "a\nb", `"`, `""`, ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		words, err := parseCommand(text)
		if err == nil && words[0] == "" {
			t.Errorf("%q names no program", text)
		}
	})
}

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
	f.Fuzz(func(t *testing.T, data []byte) {
		log, err := job.Open("log", bytes.NewReader(data))
		if err != nil {
			return
		}
		terms, start, err := readTerms(log.Header)
		if err != nil {
			return
		}
		tally := tournament.NewTally(&terms.Plan)
		count := foldInto(tally, log.Shard)
		_ = job.Replay(t.Context(), log, func(unit int64, record tournament.Record) (bool, error) {
			_, _ = record.Replay(start) // it must only not panic
			return count(unit, record)
		})
		for _, match := range []bool{false, true} {
			text := tournament.Report{Tally: tally, Match: match, Skipped: terms.Skipped, Width: term.Width}.String()
			if text != term.Clean(text) {
				t.Errorf("got %q", text)
			}
		}
	})
}

package job

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestALogWithZeroBytesResumes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := &squares{units: 30, stopAt: -1}
		text := logged(t, whole.work(Shard{}, 1))
		results := bytes.IndexByte(text, '\n') + 1
		for range rapid.IntRange(1, 3).Draw(t, "runs") {
			from := rapid.IntRange(results, len(text)-1).Draw(t, "from")
			clear(text[from:rapid.IntRange(from+1, len(text)).Draw(t, "to")])
		}
		resumed := &squares{units: 30, stopAt: -1}
		work := resumed.work(Shard{}, 2)
		work.Resume = open(t, "log", text)
		must(t, Run(context.Background(), work))
		if !slices.Equal(resumed.report, whole.report) || work.Resume.Damage() == nil {
			t.Fatalf("got %v, with the damage %v", resumed.report, work.Resume.Damage())
		}
	})
}

func TestAVastResultIsReadBack(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second")
	}
	row := `"` + strings.Repeat("x", longestHeader) + `"`
	var text bytes.Buffer
	must(t, Header{Kind: "sweep", Units: 1}.Write(&text))
	text.WriteString(`{"unit":0,"result":` + row + "}\n")
	_, got, err := readResult[json.RawMessage](t.Context(), open(t, "vast", text.Bytes()))
	if err != nil || string(got) != row {
		t.Errorf("got %d bytes, and %v", len(got), err)
	}
}

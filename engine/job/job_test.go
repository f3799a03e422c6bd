package job

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

// squares is a job whose report lists each unit's square, up to the unit stopAt.
type squares struct {
	units, stopAt int64
	report        []int64
	done          atomic.Int64
}

func (s *squares) fold(unit, result int64) (bool, error) {
	s.report = append(s.report, result)
	return unit == s.stopAt, nil
}

func (s *squares) work(shard Shard, workers int) Work[int64] {
	do := WorkerFunc[int64](func(_ context.Context, unit int64) (int64, error) {
		for range unit % 3 {
			runtime.Gosched()
		}
		s.done.Add(1)
		return unit * unit, nil
	})
	return Work[int64]{
		Header:  Header{Kind: "squares", Seed: 1, Units: s.units, Shard: shard, Options: []byte(`{"a":{"b":[1,2]}}`)},
		Workers: workers, Fold: s.fold, NewWorker: func() (Worker[int64], error) { return do, nil },
	}
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func logged(t rapid.TB, work Work[int64]) []byte {
	var log bytes.Buffer
	must(t, work.Write(&log))
	work.Log = &log
	must(t, Run(context.Background(), work))
	return log.Bytes()
}

func open(t rapid.TB, name string, text []byte) *Log {
	log, err := Open(name, bytes.NewReader(text))
	must(t, err)
	return log
}

func TestWorkersShardsAndResumingGiveOneReport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx := context.Background()
		units, stopAt := rapid.Int64Range(0, 60).Draw(t, "units"), rapid.Int64Range(0, 120).Draw(t, "stop")
		workers := rapid.IntRange(1, 5).Draw(t, "workers")
		var want []int64
		for unit := range min(units, stopAt+1) {
			want = append(want, unit*unit)
		}
		check := func(how string, s *squares) {
			if !slices.Equal(s.report, want) {
				t.Fatalf("%s: got %v, want %v", how, s.report, want)
			}
		}

		direct := &squares{units: units, stopAt: stopAt}
		log := logged(t, direct.work(Shard{}, workers))
		check("direct", direct)

		// A kill may cut the log anywhere after its first line.
		torn := log[:rapid.IntRange(bytes.IndexByte(log, '\n')+1, len(log)).Draw(t, "cut")]
		resumed := &squares{units: units, stopAt: stopAt}
		work := resumed.work(Shard{}, workers)
		work.Resume = open(t, "log", torn)
		must(t, Run(ctx, work))
		check("resumed", resumed)
		if kept := int64(bytes.Count(torn, []byte("}\n")) - 1); resumed.done.Load() > units-kept {
			t.Fatalf("%d units were done again", resumed.done.Load()-(units-kept))
		}

		var logs []*Log
		for i, count := 1, rapid.IntRange(1, 4).Draw(t, "shards"); i <= count; i++ {
			shard, err := ParseShard(fmt.Sprintf("%d/%d", i, count))
			must(t, err)
			logs = append(logs, open(t, "log", logged(t, (&squares{units: units, stopAt: -1}).work(shard, workers))))
		}
		shards, err := Gather(rapid.Permutation(logs).Draw(t, "order"))
		must(t, err)
		merged := &squares{stopAt: stopAt}
		must(t, Merge(ctx, shards, merged.fold))
		check("merged", merged)
	})
}

func TestTheFirstFailureInOrderIsReported(t *testing.T) {
	laterFailed := make(chan struct{})
	work := (&squares{units: 100, stopAt: -1}).work(Shard{}, 3)
	work.NewWorker = func() (Worker[int64], error) {
		return WorkerFunc[int64](func(ctx context.Context, unit int64) (int64, error) {
			switch unit {
			case 5:
				<-laterFailed
				panic("five")
			case 6:
				<-ctx.Done() // it would run for ever, were it not called off
			case 7:
				close(laterFailed)
				return 0, errors.New("seven")
			}
			return unit, nil
		}), nil
	}
	if err := Run(context.Background(), work); err == nil || err.Error() != "internal error: five" {
		t.Errorf("got %v", err)
	}
}

func TestWorkersStayWithinTheWindow(t *testing.T) {
	var furthest atomic.Int64
	work := (&squares{units: 3 * window, stopAt: -1}).work(Shard{}, 2)
	work.NewWorker = func() (Worker[int64], error) {
		return WorkerFunc[int64](func(_ context.Context, unit int64) (int64, error) {
			if unit > 0 {
				furthest.Store(unit)
				return 0, nil
			}
			for waits := 0; waits < 1000; runtime.Gosched() {
				if furthest.Load() >= window-1 {
					waits++
				}
			}
			return furthest.Load(), nil
		}), nil
	}
	work.Fold = func(_, result int64) (bool, error) {
		if result != window-1 {
			t.Errorf("unit %d was begun before unit 0 ended", result)
		}
		return true, nil
	}
	must(t, Run(context.Background(), work))
}

func TestReplayGivesWhatIsThereOnceInOrder(t *testing.T) {
	log := logged(t, (&squares{}).work(Shard{}, 1))
	log = bytes.Replace(log, []byte(`"units":0`), []byte(`"units":9`), 1)
	for _, unit := range []int{1, 0, 7, 1, 4} {
		log = fmt.Appendf(log, "\r\n{\"unit\":%d,\"result\":%[1]d}\r\n", unit)
	}
	s := squares{stopAt: -1}
	must(t, Replay(context.Background(), open(t, "log", append([]byte("\ufeff"), log...)), s.fold))
	if !slices.Equal(s.report, []int64{0, 1, 4, 7}) {
		t.Errorf("got %v", s.report)
	}
}

func TestBadLogsAreNamed(t *testing.T) {
	shard := func(i, count int) string {
		return string(logged(t, (&squares{units: 6, stopAt: -1}).work(Shard{i, count}, 1)))
	}
	one, two := shard(1, 2), shard(2, 2)
	with := func(old, replacement string) []string {
		return []string{one, strings.Replace(two, old, replacement, 1)}
	}
	for want, texts := range map[string][]string{
		"shard 2/2 is missing":                                 {one},
		"shards 1/3, 3/3 are missing":                          {shard(2, 3)},
		"shard 1/2 is repeated, in a and b":                    {one, one},
		"b is shard 2/3, from another split than a":            {one, shard(2, 3)},
		"b is from another job than a: it has seed 2, not 1":   with(`"seed":1`, `"seed":2`),
		"it has a.b[2] 3, not 2":                               with(`[1,2]`, `[1,3]`),
		"b: shard 2/2 is unfinished, with 2 of its 3 results":  with(`{"unit":3,"result":9}`, ""),
		"b:3: the line is damaged":                             with(`"result":9}`, ""),
		"b:3: the line is not a result of this job":            with(`"unit":3`, `"unit":2`),
		"b:1: the log has version 2, and needs a newer gridsh": with(`"version":1`, `"version":2`),
		"a:1: this is not the log of a gridsh job":             {"x = 3, y = 3\n"},
	} {
		if err := mergeTexts(texts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func mergeTexts(texts []string) error {
	var logs []*Log
	for i, text := range texts {
		log, err := Open(string(rune('a'+i)), strings.NewReader(text))
		if err != nil {
			return err
		}
		logs = append(logs, log)
	}
	shards, err := Gather(logs)
	if err != nil {
		return err
	}
	return Merge(context.Background(), shards, (&squares{stopAt: -1}).fold)
}

func FuzzLog(f *testing.F) {
	f.Add(`{"format":"gridsh-log","version":1,"kind":"k","seed":1,"units":2,"shard":"1/1","options":{}}` + "\n" + `{"unit":1,"result":1}` + "\n")
	f.Add("\x1f\x8b")
	f.Fuzz(func(t *testing.T, text string) {
		if err := mergeTexts([]string{text}); err == io.EOF { //nolint:errorlint // a bare one explains nothing
			t.Fatal("an unexplained end of file")
		}
		log, err := Open("log", strings.NewReader(text))
		if err != nil {
			return
		}
		last := int64(-1)
		_ = Replay(context.Background(), log, func(unit, _ int64) (bool, error) {
			if unit <= last || unit >= log.Units {
				t.Fatalf("unit %d came after %d, of %d", unit, last, log.Units)
			}
			last = unit
			return false, nil
		})
	})
}

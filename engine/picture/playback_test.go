package picture_test

import (
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/picture"
)

// The oracle is a stack of every state that the world has been in.
func TestSteppingBackRetracesEveryState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom([]picture.Subject{soup(12, 9, 3), glider()}).Draw(t, "world").Picture()
		state := func(p picture.Picture) string { return p.Caption() + glyphs(p) }
		b, past := picture.Play(p, picture.HistoryBytes), []string{state(p)}
		for _, action := range rapid.SliceOfN(rapid.IntRange(-30, 20), 1, 12).Draw(t, "actions") {
			switch {
			case action > 0:
				ahead := p.(picture.World).Copy()
				for range action {
					check(ahead.Step(t.Context(), 1))
					past = append(past, state(ahead))
				}
				check(b.Forward(t.Context(), uint64(action)))
			case action > -4:
				b.Editing()
				p.(picture.Canvas).Fill(int64(-action), 1, !p.(picture.Canvas).Filled(int64(-action), 1))
				past = append(past, state(p))
			}
			for range -action - 3 {
				if moved := must(b.Back(t.Context())); moved != (len(past) > 1) {
					t.Fatalf("Back reports %v with %d states behind", moved, len(past)-1)
				}
				past = past[:max(1, len(past)-1)]
			}
			if got, want := state(p), past[len(past)-1]; got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	})
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestHistoryKeepsToItsBudget(t *testing.T) {
	const budget, steps = 256 << 10, 1600
	g := soup(256, 256, 1)
	check(g.Step(t.Context(), 1))
	b, before := picture.Play(g.Picture(), budget), liveHeap()
	for range steps {
		check(b.Forward(t.Context(), 1))
	}
	if held := liveHeap() - before; held > budget {
		t.Errorf("history holds %d bytes, past its budget of %d", held, budget)
	}
	back := 0
	for must(b.Back(t.Context())) {
		back++
	}
	if back < 200 || back >= steps || g.Generation() != uint64(1+steps-back) {
		t.Errorf("went back %d steps, to generation %d", back, g.Generation())
	}
}

func TestPaceDefaults(t *testing.T) {
	world := glider().Picture()
	flood := must(smallMaze().Distances(t.Context(), nil)).Picture() // 10 steps
	for _, c := range []struct {
		pictures    []picture.Picture
		asked, want picture.Pace
	}{
		{[]picture.Picture{world}, picture.Pace{}, picture.Pace{Frames: 50, Step: 1, FPS: 10}},
		{[]picture.Picture{flood}, picture.Pace{}, picture.Pace{Frames: 10, Step: 1, FPS: 10}},
		{[]picture.Picture{flood}, picture.Pace{Frames: 4}, picture.Pace{Frames: 4, Step: 3, FPS: 10}},
		{[]picture.Picture{flood}, picture.Pace{Frames: 4, Step: 1}, picture.Pace{Frames: 4, Step: 1, FPS: 10}},
		{[]picture.Picture{flood}, picture.Pace{Frames: 99, FPS: 2}, picture.Pace{Frames: 10, Step: 1, FPS: 2}},
		{[]picture.Picture{smallMaze().Picture()}, picture.Pace{Frames: 9}, picture.Pace{Step: 1, FPS: 10}},
	} {
		if got := c.asked.For(c.pictures, 50); got != c.want {
			t.Errorf("%+v became %+v, want %+v", c.asked, got, c.want)
		}
	}
}

package census

import (
	"context"
	"math"
)

// A proof is costly, so it is tried when the population's growth, sampled every
// so often, has begun to repeat. The sampling decides only how soon a pattern is
// known to have settled, not whether it has.
const (
	interval    = 24 // generations between samples; most periods divide it
	longestBeat = 16 // the longest repetition looked for, in samples
	firstWindow = 4  // enough for still lifes, blinkers and the common ships

	// Long periods show no beat. From this generation on, each time that it has
	// doubled, a proof is tried anyway with a window of that fraction of it.
	firstAudit = 1 << 13
	auditShare = 32

	longestWindow = 1 << 12

	samplesPerCount = 16
)

// A watch decides when to try a proof, and with what window.
type watch struct {
	samples [longestBeat]int // the latest first
	matches [longestBeat]int // for how long each sample has equalled the one i+1 before
	taken   int
	beat    int // the generations in which they repeat, or 0

	window   int   // for the next proof on this beat
	patience int64 // generations to wait if that fails
	notUntil int64
	audit    int64
	wasted   uint64 // the work of the long proofs that failed

	peak uint64 // the highest population seen
}

func newWatch() watch { return watch{window: firstWindow, audit: firstAudit} }

func (w *watch) auditWindow() int { return int(min(w.audit/auditShare, longestWindow)) }

// countIsDue reports whether the whole population is to be counted with the next sample.
func (w *watch) countIsDue() bool { return w.taken%samplesPerCount == samplesPerCount-1 }

// listen takes a sample, and returns the number of generations in which the samples repeat, or 0.
func (w *watch) listen(growth int) (generations int) {
	for i := min(w.taken, longestBeat) - 1; i >= 0; i-- {
		if w.samples[i] != growth {
			w.matches[i] = 0
		} else if w.matches[i]++; w.matches[i] >= 2 && growth == 0 && i == 0 || w.matches[i] > i+4 {
			generations = (i + 1) * interval
		}
	}
	copy(w.samples[1:], w.samples[:])
	w.samples[0] = growth
	w.taken++
	return generations
}

// due takes a sample, and returns the window for a proof to be tried now, or 0.
func (w *watch) due(generation int64, growth int, asleep bool) int {
	if w.beat = w.listen(growth); asleep {
		w.beat = interval
	}
	switch {
	case generation >= w.audit && !asleep:
		return w.auditWindow()
	case w.beat == 0:
		w.window, w.patience = firstWindow, 0
		return 0
	case generation < w.notUntil:
		return 0
	case w.beat > interval:
		w.window = max(w.window, w.beat)
	}
	return w.window
}

// failed backs off, so that failed proofs take a bounded share of the time. The
// window stays a multiple of the beat, so that the samples after it keep in step.
func (w *watch) failed(began int64, v verdict) {
	if began >= w.audit {
		w.audit *= 2
		return
	}
	w.patience += max(w.patience/2, interval)
	if v == aperiodic {
		w.patience = max(w.patience, 8*int64(w.window))
		if w.window < w.beat || int64(w.window) < min(began/auditShare, longestWindow/2) {
			w.window = max(2*w.window, w.beat)
		}
	}
	w.notUntil = began + w.patience
}

// limits says when to give up on a pattern.
type limits struct {
	generation int64
	population uint64
	work       uint64 // in steps of a tile
}

const unlimited = math.MaxUint64

// An ending says why settle returned.
type ending int

const (
	settled  ending = iota // l.ash holds the proof
	timedOut               // at the limit of generations or of work
	exploded               // past the limit of population
)

// settle runs the world until it is proved to have settled, or reaches a limit.
// It never passes the limit of generations, and can be called again with a higher one.
func (l *lab) settle(ctx context.Context, w *watch, limit limits, progress func(generation int64)) (ending, error) {
	for l.generation < limit.generation && l.world.Work() < limit.work {
		if err := l.step(ctx, min(interval-l.generation%interval, limit.generation-l.generation)); err != nil {
			return timedOut, err
		}
		if l.generation%interval != 0 {
			break
		}
		if w.countIsDue() {
			if w.peak = max(w.peak, l.world.Population()+l.fleet.cells); w.peak > limit.population {
				return exploded, nil
			}
			if progress != nil {
				progress(l.generation)
			}
		}
		window := w.due(l.generation, l.world.Growth(), l.world.Active() == 0)
		began, work := l.generation, l.world.Work()
		if window == 0 || int64(leadIn(window)+window) > limit.generation-l.generation || window > interval && w.wasted > work/3 {
			continue
		}
		v, err := l.prove(ctx, window)
		if err != nil || v == proved {
			return settled, err
		}
		if window > interval {
			w.wasted += l.world.Work() - work
		}
		w.failed(began, v)
	}
	return timedOut, nil
}

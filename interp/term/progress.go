package term

import (
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"time"
)

// Progress is a line on standard error that appears once work has taken a
// second, and vanishes when it ends. A nil *Progress does nothing.
type Progress struct {
	owner   *Terminal
	label   string
	total   float64
	done    atomic.Uint64 // the bits of a float64
	started time.Time
	timer   *time.Timer
	visible bool

	// The rate is measured from the first drawing, so that work resumed from a
	// log does not count as speed.
	firstTime time.Time
	firstDone float64
}

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
)

// Progress starts showing the progress of work towards total, or just the time
// taken if total is 0. It returns nil off a terminal, and inside other work
// that already shows its own.
func (t *Terminal) Progress(label string, total float64) *Progress {
	if !t.Err.terminal {
		return nil
	}
	t.screen.Lock()
	defer t.screen.Unlock()
	if t.progress != nil || t.mode != 0 {
		return nil
	}
	p := &Progress{owner: t, label: label, total: total, started: time.Now()}
	p.timer = time.AfterFunc(progressDelay, p.draw)
	t.progress = p
	return p
}

// Set records how much is done. Any goroutine may call it, as often as it likes.
func (p *Progress) Set(done float64) {
	if p != nil {
		p.done.Store(math.Float64bits(done))
	}
}

// End removes the line.
func (p *Progress) End() {
	if p == nil {
		return
	}
	p.owner.screen.Lock()
	defer p.owner.screen.Unlock()
	p.timer.Stop()
	if p.owner.progress == p {
		p.owner.hideProgress()
		p.owner.progress = nil
	}
}

const eraseLine = "\r\x1b[K"

func (t *Terminal) hideProgress() {
	if p := t.progress; p != nil && p.visible {
		p.visible = false
		_, _ = t.Err.file.WriteString(eraseLine)
	}
}

func (p *Progress) draw() {
	t := p.owner
	t.screen.Lock()
	defer t.screen.Unlock()
	if t.progress != p {
		return
	}
	p.timer.Reset(progressInterval)
	if t.midLine || t.mode != 0 {
		return
	}
	columns, _ := t.Size()
	p.visible = true
	_, _ = t.Err.file.WriteString(eraseLine + Truncate(p.line(time.Now()), columns-1))
}

func (p *Progress) line(now time.Time) string {
	const barWidth = 24
	done, elapsed := math.Float64frombits(p.done.Load()), now.Sub(p.started)
	if p.total <= 0 {
		spinner := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
		return fmt.Sprintf("%s %c %v", p.label, spinner[int(elapsed/progressInterval)%len(spinner)], elapsed.Truncate(time.Second))
	}
	if p.firstTime.IsZero() {
		p.firstTime, p.firstDone = now, done
	}
	share := max(0, min(1, done/p.total))
	filled := int(share * barWidth)
	line := fmt.Sprintf("%s %s%s %3d%% %v", p.label, strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled),
		int(share*100), elapsed.Truncate(time.Second))
	if left := now.Sub(p.firstTime).Seconds() * (p.total - done) / (done - p.firstDone); left >= 1 && left < 1e8 {
		line += fmt.Sprintf(", %v left", time.Duration(left)*time.Second)
	}
	return line
}

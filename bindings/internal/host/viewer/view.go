package viewer

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/term"
)

// A viewer is the state of the full screen.
type viewer struct {
	*gallery
	terminal *term.Terminal
	readKey  func(context.Context) (term.Key, error)
	reel     reel
	window   image.Point
	shown    *picture.Page // what the screen holds, or nil if that is unknown

	running, helping, following bool
	steered                     bool // the cameras are where the user put them
	speed                       speed
	due                         time.Time  // of the next frame, while running
	notice                      string     // stands in the status line until the next key
	stroke                      *stroke    // while a mouse button is down
	question                    *question  // while the user types where to go
	mouse                       term.Key   // its latest report
	brush                       int        // the state that the mouse draws
	afterDigit                  bool       // the last key was one
	waiting                     []term.Key // came during a slow step
}

// View shows the scene full screen until the user leaves. Worlds keep the state that they were left in.
func View(ctx context.Context, t *term.Terminal, s Scene) error {
	if !t.Interactive() {
		return errors.New("needs a terminal for both input and output; use show, animate or save instead")
	}
	leave, err := t.Enter(term.Raw | term.FullScreen | term.Mouse | term.Hover | term.HiddenCursor)
	if err != nil {
		return err
	}
	defer leave()
	v := newViewer(s, t.Out.ColorDepth() == term.NoColor, image.Pt(t.Size()))
	v.terminal, v.readKey = t, t.ReadKey
	for {
		if _, err := t.Out.Write(v.refresh(t.Out.ColorDepth())); err != nil {
			return err
		}
		key, err := v.latestKey(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errFrameDue):
			v.tick(ctx)
		case err != nil:
			return err
		case key.Name == "ctrl-c":
			t.Interrupt() // In raw mode the key sends no signal.
			return ctx.Err()
		case leaves(key) && (key.Name != "escape" || !v.helping && v.question == nil):
			return nil
		default:
			v.press(ctx, key)
		}
	}
}

func leaves(key term.Key) bool {
	return key.Name == "q" || key.Name == "Q" || key.Name == "escape" || key.Name == "ctrl-d"
}

func newViewer(s Scene, plain bool, window image.Point) *viewer {
	v := &viewer{gallery: newGallery(s, plain), speed: usualSpeed, brush: 1}
	v.reel = v.play(picture.HistoryBytes)
	for i := range v.panels {
		// An endless pattern starts small, to have room to move.
		if p := &v.panels[i]; !p.look.Endless {
			p.limit = picture.Closest
		}
	}
	v.resize(window)
	return v
}

var errFrameDue = errors.New("a frame is due")

// latestKey is nextKey, but passes over a move of the mouse when another key is there already, since a frame can take
// longer than a move.
func (v *viewer) latestKey(ctx context.Context) (term.Key, error) {
	key, err := v.nextKey(ctx)
	atOnce, cancel := context.WithCancel(ctx)
	cancel()
	for err == nil && key.Name == "hover" && len(v.waiting) == 0 {
		next, none := v.readKey(atOnce)
		if none != nil {
			break
		}
		v.mouse, key = key, next
	}
	return key, err
}

func (v *viewer) nextKey(ctx context.Context) (term.Key, error) {
	if len(v.waiting) > 0 {
		key := v.waiting[0]
		v.waiting = v.waiting[1:]
		return key, nil
	}
	if !v.running {
		return v.readKey(ctx)
	}
	// Even a late frame waits a moment, so that keys are heard.
	wait, cancel := context.WithTimeout(ctx, max(time.Until(v.due), time.Millisecond))
	defer cancel()
	key, err := v.readKey(wait)
	if err != nil && wait.Err() != nil {
		err = errFrameDue
	}
	return key, err
}

func (v *viewer) tick(ctx context.Context) {
	interval, steps := v.speed.pace()
	v.due = time.Now().Add(interval)
	v.forward(ctx, steps)
}

func (v *viewer) forward(ctx context.Context, steps uint64) {
	v.attempt(ctx, func(ctx context.Context) error { return v.reel.forward(ctx, steps) })
	v.running = v.running && !v.reel.ended()
}

// attempt does work that may be slow. Once it is, keys are read meanwhile, and one that stops or slows the run
// cuts the work short.
func (v *viewer) attempt(ctx context.Context, work func(context.Context) error) {
	const patience = 100 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	heard := make(chan []term.Key, 1)
	listener := time.AfterFunc(patience, func() {
		var keys []term.Key
		for ctx.Err() == nil {
			key, err := v.readKey(ctx)
			if err != nil {
				break
			}
			if keys = append(keys, key); leaves(key) || key.Name == "ctrl-c" || key.Name == " " || key.Name == "-" {
				cancel()
			}
		}
		heard <- keys
	})
	defer func() {
		if cancel(); !listener.Stop() {
			v.waiting = append(v.waiting, <-heard...)
		}
	}()
	if err := work(yield.Context(ctx)); err != nil && ctx.Err() == nil {
		v.running, v.notice = false, err.Error()
	}
	if v.following {
		v.fit()
	}
}

func (v *viewer) press(ctx context.Context, key term.Key) {
	switch key.Name {
	case "resize":
		v.resize(image.Pt(v.terminal.Size()))
		return
	case "release":
		v.stroke = nil
		return
	case "hover":
		v.mouse = key
		if v.running && time.Now().After(v.due) {
			v.tick(ctx) // A mouse that keeps moving must not hold up the run.
		}
		return
	}
	afterDigit := v.afterDigit
	v.notice, v.afterDigit = "", false
	if v.helping {
		v.helping = false
		return
	}
	if v.question != nil {
		v.answer(ctx, key)
		return
	}
	switch key.Name {
	case "g":
		v.ask()
	case "s", "S":
		v.chooseState(key.Name, false)
	case "0", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		v.chooseState(key.Name, afterDigit)
		v.afterDigit = true
	case " ":
		v.toggle()
	case "n", "enter":
		if v.running = false; v.reel.ended() {
			v.notice = "there are no more steps"
		}
		v.forward(ctx, 1)
	case "b", "backspace":
		v.back(ctx)
	case "+", "=":
		v.speed, v.due = min(v.speed+1, topSpeed), time.Now()
	case "-", "_":
		v.speed = max(v.speed-1, 0)
	case "home", "end":
		v.running = false
		v.reel.wind(key.Name == "end")
	case "?", "h":
		v.helping, v.running = true, false
	case "ctrl-z":
		v.terminal.Suspend()
		v.shown = nil
	case "ctrl-l":
		v.shown = nil
	case "click", "drag":
		v.mouse = key
		v.point(key)
	default:
		v.steer(key.Name)
	}
}

func (v *viewer) toggle() {
	if v.reel.ended() {
		v.reel.wind(false)
	}
	if v.reel.ended() {
		v.notice = "there is nothing to play"
		return
	}
	v.running, v.due = !v.running, time.Now()
}

func (v *viewer) back(ctx context.Context) {
	v.running = false
	v.attempt(ctx, func(ctx context.Context) error {
		moved, err := v.reel.back(ctx)
		if !moved {
			v.notice = "cannot step back any further"
		}
		return err
	})
}

// A speed is a position on the scale that + and - move along.
type speed int

const (
	usualSpeed speed = 3
	topSpeed   speed = 50
)

// pace returns the time between frames and the steps in each. Past the top frame rate, the steps double.
func (s speed) pace() (interval time.Duration, steps uint64) {
	rates := [...]time.Duration{1, 2, 5, 10, 20, 40}
	slowest := min(int(s), len(rates)-1)
	return time.Second / rates[slowest], 1 << (int(s) - slowest)
}

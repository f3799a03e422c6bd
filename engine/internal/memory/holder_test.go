package memory

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
)

type owner struct{ _ [64]byte }

// withRoom sets the budget to so many bytes more than is in use.
func withRoom(t *testing.T, bytes int64) {
	ForceBudget(InUse() + bytes)
	t.Cleanup(func() { ForceBudget(0) })
}

// hold makes a holder of so many bytes. It closes with the test, so that a later one does not gain the room.
func hold(t *testing.T, bytes int64, trim func()) *Holder {
	o := new(owner)
	h := NewHolder(o, trim, nil)
	t.Cleanup(func() {
		h.Lock()
		defer h.Unlock()
		h.close()
		runtime.KeepAlive(o)
	})
	if err := h.Take(t.Context(), bytes); err != nil {
		t.Fatal(err)
	}
	return h
}

func TestHoldersShareTheBudget(t *testing.T) {
	withRoom(t, 1000)
	first, second := hold(t, 600, nil), hold(t, 400, nil)
	if err := second.Take(t.Context(), 1); !errors.Is(err, ErrBudget) || second.Held() != 400 {
		t.Errorf("got %v, holding %d", err, second.Held())
	}
	first.Charge(-1)
	if !second.Reserve(1) {
		t.Error("what was given back cannot be had")
	}
}

func TestADroppedOwnerGivesAllBack(t *testing.T) {
	withRoom(t, 1000)
	freed := 0
	NewHolder(new(owner), nil, func() { freed++ }).Charge(1000)
	if hold(t, 1000, nil); freed != 1 {
		t.Errorf("it was freed %d times", freed)
	}
}

func TestACacheGivesWay(t *testing.T) {
	for _, how := range []string{"idle", "answers", "falls idle"} {
		t.Run(how, func(t *testing.T) {
			withRoom(t, 1000)
			var cache *Holder
			trim := func() { cache.Charge(-cache.Held()) }
			cache = hold(t, 1000, trim)
			if how != "idle" {
				cache.Lock()
				go func() {
					defer cache.Unlock()
					for !cache.Asked() {
						runtime.Gosched()
					}
					if how == "answers" {
						trim()
						cache.Answer()
						<-t.Context().Done()
					}
				}()
			}
			hold(t, 1000, nil)
		})
	}
}

func TestAWaitCanBeCancelled(t *testing.T) {
	withRoom(t, 1000)
	deaf := hold(t, 1000, func() {})
	deaf.Lock()
	defer deaf.Unlock()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := hold(t, 0, nil).Take(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheMachineLimitsALargerBudget(t *testing.T) {
	withRoom(t, plenty)
	err := hold(t, 0, nil).Take(t.Context(), plenty-1)
	if !errors.Is(err, ErrBudget) || !strings.Contains(err.Error(), "not enough memory") {
		t.Errorf("got %v", err)
	}
}

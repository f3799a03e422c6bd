package api

import (
	"context"
	"errors"
	"testing"
)

func TestAwaitLeavesWorkWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	release := make(chan int)
	defer close(release)
	if _, err := Await(ctx, func() int { cancel(); return <-release }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAwaitPassesAPanicOn(t *testing.T) {
	defer func() {
		if raised := recover(); raised != "fault" {
			t.Errorf("recovered %v", raised)
		}
	}()
	_, _ = Await(t.Context(), func() int { panic("fault") })
}

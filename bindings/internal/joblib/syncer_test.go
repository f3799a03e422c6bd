package joblib

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAWriteIsSyncedWithinSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var syncs atomic.Int32
		lost := errors.New("the disk is gone")
		s := syncer{sync: func() error {
			if syncs.Add(1) == 2 {
				return lost
			}
			return nil
		}}
		for range 1000 {
			_ = s.written()
		}
		time.Sleep(time.Hour)
		if syncs.Load() != 1 {
			t.Fatalf("a burst of writes, and then none, was synced %d times", syncs.Load())
		}
		_ = s.written()
		time.Sleep(syncDelay + time.Second)
		if !errors.Is(s.written(), lost) || !errors.Is(s.flush(), lost) {
			t.Error("a failure in the background was not reported")
		}
	})
}

package abi

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestShutdownWaitsForACallbackAndLetsNoOtherStart(t *testing.T) {
	h := newTrial(t)
	inside, leave := make(chan struct{}), make(chan struct{})
	var calls, returns atomic.Int32
	h.every(func(Writer) int32 {
		if calls.Add(1) == 1 {
			close(inside)
		}
		<-leave
		returns.Add(1)
		return 0
	})
	w, e := h.world(nil), currentEra.Load()
	var view View
	h.ok(WorldPin(w, -1, &view))
	var threads sync.WaitGroup
	threads.Go(func() {
		if WorldStepTo(w, 1000) == nil {
			t.Error("the world went on stepping")
		}
	})
	<-inside
	threads.Go(func() {
		for e.during(func() error { return nil }) == nil {
			runtime.Gosched()
		}
		close(leave)
	})
	h.ok(Shutdown())
	returned := returns.Load()
	if threads.Wait(); returned != 1 || calls.Load() != 1 {
		t.Errorf("%d callbacks began, and %d had returned by the shutdown", calls.Load(), returned)
	}
	h.gives(ViewRelease(view), BadHandle, "destroyed")
	if len(handles.entries) != 0 {
		t.Errorf("%d handles are left", len(handles.entries))
	}
	fresh := newTrial(t)
	fresh.tally()
	fresh.play(fresh.world(nil), 2)
}

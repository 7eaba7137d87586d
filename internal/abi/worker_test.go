package abi

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
)

// start starts a worker on a clock of the test's.
func (h trial) start(w World, last cadence.Tick) *cadence.ManualClock {
	h.Helper()
	if oneThread {
		h.gives(WorldStart(w, last), WrongState, "one thread")
		h.SkipNow()
	}
	clock := cadence.NewManualClock()
	h.inner(w).config.Clock = clock
	h.ok(WorldStart(w, last))
	return clock
}

func (h trial) await(w World, done func(Progress) bool) {
	for !done(h.progress(w)) {
		runtime.Gosched()
	}
}

func workerIdle(p Progress) bool { return p.Running == 0 }

func TestTheWorkerKeepsTimeAtAScale(t *testing.T) {
	h := newTrial(t)
	h.tally()
	w := h.world(nil)
	clock := h.start(w, 0)
	reach := func(elapsed time.Duration, tick cadence.Tick) {
		clock.Advance(elapsed)
		h.await(w, func(p Progress) bool { return p.Tick >= tick })
		h.ok(clock.AwaitWaiters(t.Context(), 1))
		h.at(w, tick)
	}
	h.ok(WorldOrderJSON(w, 0, "pay", "4"))
	reach(100*time.Millisecond, 12)
	h.gives(WorldStart(w, 0), WrongState, "already")
	h.gives(WorldStepTo(w, 20), WrongState, "st_world_stop")
	h.gives(WorldAdvance(w, 0), WrongState, "st_world_stop")
	h.ok(WorldScale(w, 0))
	clock.Advance(time.Hour)
	h.ok(WorldScale(w, fixed.One/120))
	reach(time.Second+time.Millisecond, 13)
	h.ok(WorldStop(w))
	h.ok(WorldStop(w))
	if h.play(w, 14); h.score(w) != 4 {
		t.Errorf("the score is %d", h.score(w))
	}
	h.gives(WorldStart(w, 3), Invalid, "past 3")
	h.start(w, 0) // for the world's destruction to stop
}

func TestTheWorkerWaitsForASystemOnAnyThread(t *testing.T) {
	for own := range uint32(2) {
		h := newTrial(t)
		h.ok(DefineSystem(h.game, "ai", &SystemDef{Width: 4, Lag: 1, OwnThread: own}))
		w := h.world(nil)
		h.start(w, 12).Advance(time.Minute)
		for range 3 {
			_, err := shove(w, 60_000)
			h.ok(err)
		}
		h.await(w, workerIdle)
		h.ok(WorldStop(w))
		if p := h.progress(w); p.Tick != 12 || p.Windows != 3 {
			t.Errorf("got %+v", p)
		}
	}
}

func TestStopGivesTheWorkersError(t *testing.T) {
	h := newTrial(t)
	h.every(func(Writer) int32 { return 9 })
	w := h.world(nil)
	h.start(w, 0).Advance(time.Second)
	h.await(w, workerIdle)
	h.gives(WorldStop(w), Failed, "returned 9")
	if !slices.ContainsFunc(h.warnings(), func(s string) bool { return strings.Contains(s, "returned 9") }) {
		t.Error("no warning told of it")
	}
}

package abi

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

func (h trial) open(data []byte) (w World, last cadence.Tick) {
	h.Helper()
	h.ok(ReplayOpen(h.game, nil, data, &w, &last))
	h.Cleanup(func() { _ = WorldDestroy(w) })
	return w, last
}

func TestAReplayPlaysItsInputsAndSystems(t *testing.T) {
	for _, mode := range []uint32{Mirrored, Owned} {
		h := newTrial(t)
		h.tally()
		h.ok(DefineSystem(h.game, "ai", &SystemDef{Mode: mode}))
		h.ok(GameRules(h.game, &Rules{Rate: 4})) // a keyframe every 40 ticks
		live := h.world(nil)
		h.gives(RecordFinish(live, Out[byte]{}), WrongState, "st_record_start")
		h.play(live, 3)
		h.ok(RecordStart(live))
		h.gives(RecordStart(live), WrongState, "already")
		h.gives(WorldLoad(live, h.save(live, -1)), WrongState, "st_record_finish")
		h.gives(ReplayRewind(live, 0), WrongState, "no replay")
		h.ok(WorldOrderJSON(live, 0, "pay", "6"))
		want := h.play(live, 50)
		data := h.finish(live)

		w, last := h.open(data)
		clear(data)
		h.gives(WorldHold(w, 0, &Held{}), WrongState, "no inputs")
		h.gives(WorldRollback(w, 3), WrongState, "st_replay_rewind")
		h.gives(WorldLoad(w, nil), WrongState, "st_replay_rewind")
		h.gives(h.serving(w, func() error { return WorldStepTo(w, 99) }), Nothing, "")
		if last != 50 || h.progress(w).Hash != want || h.score(w) != 6 {
			t.Errorf("it ends at tick %d with %+v", last, h.progress(w))
		}
		h.gives(ReplayRewind(w, 2), Invalid, "before the replay")
		h.ok(ReplayRewind(w, 39))
		h.at(w, 3)
		h.ok(ReplayRewind(w, 45))
		h.at(w, 40)
		for err := error(nil); StatusOf(err) != Nothing; {
			if err = h.serving(w, func() error { return WorldAdvance(w, int64(time.Second)) }); StatusOf(err) != Nothing {
				h.ok(err)
			}
		}
		if h.progress(w).Hash != want {
			t.Error("after a rewind the hash differs")
		}
	}
}

func TestAReplayThatDiffersStaysAMismatch(t *testing.T) {
	h := newTrial(t)
	var gain int64
	h.every(func(w Writer) int32 { return int32(StatusOf(addToScore(w, gain))) })
	live := h.world(nil)
	h.ok(RecordStart(live))
	h.play(live, 5)
	data := h.finish(live)
	w, _ := h.open(data)
	h.play(w, 4)
	gain = 1
	h.gives(WorldStepTo(w, 5), Mismatch, "score")
	h.gives(WorldStepTo(w, 5), Mismatch, "score")
	gain = 0
	h.ok(ReplayRewind(w, 0))
	h.gives(ReplayOpen(newTrial(t).game, nil, data, new(World), new(cadence.Tick)), Invalid, "every")
	h.gives(ReplayOpen(h.game, nil, data[:9], new(World), new(cadence.Tick)), Invalid, "")

	h.start(w, 0).Advance(time.Second)
	h.await(w, workerIdle)
	h.ok(WorldStop(w))
	h.at(w, 5)
}

func TestARecordingAtItsLimitGivesWhatItHas(t *testing.T) {
	h := newTrial(t)
	whole, cut := h.world(nil), h.world(nil)
	h.ok(RecordStart(whole))
	h.play(whole, 200)
	h.ok(startRecording(cut, len(h.finish(whole))-100))
	h.play(cut, 200)
	h.gives(RecordFinish(cut, Out[byte]{}), Failed, "limit")
	w, last := h.open(h.finish(cut))
	if h.play(w, last); last < 120 {
		t.Errorf("it ends at tick %d", last)
	}
	h.ok(RecordStart(cut)) // for the world's destruction to end
}

func TestAWorkerStopsWhileAReplayWaitsForTheHost(t *testing.T) {
	h := newTrial(t)
	h.ok(DefineSystem(h.game, "ai", &SystemDef{OwnThread: 1, TimeoutMs: 3_600_000}))
	live := h.world(nil)
	h.ok(RecordStart(live))
	_, err := shove(live, 0)
	h.ok(err)
	h.play(live, 10)
	w, _ := h.open(h.finish(live))
	h.start(w, 0).Advance(time.Second)
	h.await(w, func(p Progress) bool { return p.Stalls > 0 })
	h.ok(WorldStop(w))
	h.at(w, 7)
}

// differing returns a world whose next step is the first to differ from its replay,
// which has a system "ai" and runs to tick 20. Each step from then on calls meanwhile.
func (h trial) differing(def SystemDef, meanwhile func()) World {
	h.Helper()
	var gain int64
	h.every(func(w Writer) int32 {
		if gain != 0 {
			meanwhile()
		}
		return int32(StatusOf(addToScore(w, gain)))
	})
	h.ok(DefineSystem(h.game, "ai", &def))
	live := h.world(nil)
	h.ok(RecordStart(live))
	for tick := range cadence.Tick(20) {
		_, err := shove(live, 0)
		h.ok(err)
		h.play(live, tick+1)
	}
	w, _ := h.open(h.finish(live))
	h.play(w, 2)
	gain = 1
	return w
}

func TestAnOwnedSystemDoesNotCutShortTheReportOfAMismatch(t *testing.T) {
	// An era's WaitGroup must not be used both in the bubble and outside it.
	defer currentEra.Store(currentEra.Swap(new(era)))
	synctest.Test(t, func(t *testing.T) {
		h := newTrial(t)
		w := h.differing(SystemDef{Mode: Owned, OwnThread: 1}, func() { time.Sleep(patience / 4) })
		h.gives(WorldStepTo(w, 20), Mismatch, "attributes/score: 0 | ")
	})
}

func TestAMismatchSaysWhyItsFieldsAreNotKnown(t *testing.T) {
	h := newTrial(t)
	w := h.differing(SystemDef{}, func() {})
	err := WorldStepTo(w, 20)
	h.gives(err, Mismatch, `keyframe is at tick 20, and system "ai" cannot be served`)
	if h.at(w, 3); strings.Contains(err.Error(), "waiting") {
		t.Errorf("nothing waits, and the report is: %v", err)
	}
}

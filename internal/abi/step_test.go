package abi

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/scene"
)

func TestAdvanceKeepsTheTimeThatItCouldNotUse(t *testing.T) {
	h := newTrial(t)
	h.ok(DefineSystem(h.game, "ai", &SystemDef{OwnThread: 1}))
	w := h.world(nil)
	if oneThread {
		h.gives(WorldStepTo(w, 12), Serve, "")
		return
	}
	h.gives(WorldAdvance(w, int64(100*time.Millisecond)), Stalled, "")
	h.at(w, 7)
	_, err := shove(w, 0)
	h.ok(errors.Join(err, WorldAdvance(w, 0)))
	h.at(w, 12)
	h.gives(WorldStepTo(w, 11), Invalid, "st_world_rollback")
}

func TestOneThreadServesEverySortOfSystemThroughRollbacksAndLoads(t *testing.T) {
	for _, def := range []SystemDef{
		{Width: 1}, {Width: 5, Lag: 4, Offset: 2},
		{Width: 4, Mode: Owned}, {Width: 4, Lag: 3, Mode: Owned, Late: Drop}, {Width: 3, Mode: Owned, Late: Defer},
	} {
		job := harvester.DefineJob("ponder", harvester.JobConfig{}, func(context.Context, *harvester.Window, int64) error {
			runtime.Gosched()
			return nil
		})
		h := trial{T: t}.supply(func() scene.Registry { return scene.Registry{scene.Hidden(job)} })
		h.every(func(w Writer) int32 {
			c, _ := lookup[*grant](w, "writer")
			job.Start(c.writer, 0, 2)
			return 0
		})
		h.ok(DefineSystem(h.game, "ai", &def))

		w, random := h.world(nil), rand.New(rand.NewPCG(1, uint64(def.Width)))
		for floor, now := cadence.Tick(0), cadence.Tick(0); now < 70; now = h.progress(w).Tick {
			switch random.IntN(8) {
			case 0:
				floor = max(floor, now-3)
				h.ok(WorldRollback(w, floor))
			case 1:
				floor = now
				h.ok(WorldLoad(w, h.save(w, -1)))
			case 2:
				h.play(w, now+3)
			default:
				elapsed := random.Int64N(int64(40 * time.Millisecond))
				err := h.serving(w, func() error { defer func() { elapsed = 0 }(); return WorldAdvance(w, elapsed) })
				if !errors.Is(err, Stalled) { // by a job
					h.ok(err)
				}
			}
		}
		last := h.progress(w).Tick + 10 // time that a stall kept may have taken it far past 70
		if h.play(w, last) != h.play(h.world(nil), last) || h.progress(w).Requests == 0 {
			t.Errorf("with %+v the hash differs, or the system did nothing", def)
		}
	}
}

func TestAWaitingStepLetsOtherThreadsIn(t *testing.T) {
	if oneThread {
		t.Skip("no step waits")
	}
	h := newTrial(t)
	h.ok(DefineSystem(h.game, "ai", &SystemDef{OwnThread: 1, TimeoutMs: 3_600_000}))
	w := h.world(nil)
	var stepper sync.WaitGroup
	var stepped error
	stepper.Go(func() { stepped = WorldStepTo(w, 100) })
	for h.progress(w).Stalls == 0 {
		runtime.Gosched()
	}
	h.ok(WorldRollback(w, 2))
	for range 3 {
		_, err := shove(w, 60_000)
		h.ok(err)
	}
	h.ok(WorldDestroy(w))
	stepper.Wait()
	h.gives(stepped, BadHandle, "destroyed")
}

func TestASystemThatIsNeverServedTimesOut(t *testing.T) {
	if oneThread {
		t.Skip("no step waits")
	}
	h := newTrial(t)
	h.ok(DefineSystem(h.game, "ai", &SystemDef{OwnThread: 1, TimeoutMs: 1}))
	w := h.world(nil)
	h.gives(WorldStepTo(w, 20), Failed, `"ai"`)
	h.at(w, 7)
}

func TestAStepAllocatesNothing(t *testing.T) {
	h := newTrial(t)
	h.ok(GameScene(h.game, "steady", []byte("{}"))) // the store allocates while its load changes
	w := h.world(&Options{Workers: 1})
	h.ok(WorldHold(w, 1, &Held{Buttons: 1}))
	tick := cadence.Tick(100)
	h.play(w, tick)
	if n := testing.AllocsPerRun(50, func() {
		tick += 2
		if WorldAdvance(w, int64(time.Second/120)) != nil || WorldStepTo(w, tick) != nil {
			t.Error("a step failed")
		}
	}); n != 0 {
		t.Errorf("got %v allocations", n)
	}
}

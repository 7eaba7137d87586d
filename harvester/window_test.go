package harvester_test

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const crowd = 2000

var morale = attributes.Define[int64]("morale")

// fanningOut has one worker, and a system that thinks about a crowd.
func fanningOut(t *testing.T, think func(entity.ID, *harvester.Batch)) *sim.Sim {
	run := func(_ context.Context, w *harvester.Window) error {
		return w.FanOut(0, slices.Collect(w.Entities()), think)
	}
	return rig.New(t, sim.Config{
		Workers: 1, Definitions: []sim.Definition{morale}, Systems: []harvester.System{{Name: "crowd", Width: 8, Run: run}},
		Setup: func(w *ticklite.Writer) {
			for range crowd {
				w.Spawn()
			}
		},
	})
}

func TestFanOutTakesNoMoreThanWorkers(t *testing.T) {
	var thinking atomic.Int32
	rig.Steps(t, fanningOut(t, func(entity.ID, *harvester.Batch) {
		if thinking.Add(1) > 1 {
			panic("two agents are thinking at once")
		}
		runtime.Gosched()
		thinking.Add(-1)
	}), 8)
}

func TestAgentsShareAllocations(t *testing.T) {
	s := fanningOut(t, func(id entity.ID, b *harvester.Batch) {
		morale.Set(b, id, 1)
		attributes.Add(b, morale, id, 1)
	})
	rig.Steps(t, s, 64)
	if allocations := testing.AllocsPerRun(4, func() { rig.Steps(t, s, 8) }); allocations > crowd/2 {
		t.Errorf("a window of %d agents allocates %v times", crowd, allocations)
	}
}

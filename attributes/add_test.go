package attributes_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestRepeatedWritesInAStepMatchAMap(t *testing.T) {
	level := attributes.Define[int8]("level")
	r := rand.New(rand.NewPCG(1, 0))
	rig.New(t, sim.Config{Definitions: []sim.Definition{level}, Setup: func(w *ticklite.Writer) {
		ids, want := []entity.ID{0}, map[entity.ID]int{}
		for range 20_000 {
			id, n := ids[r.IntN(len(ids))], r.IntN(256)+math.MinInt8
			switch choice := r.IntN(100); {
			case choice == 0:
				ids = append(ids, w.Spawn(), w.Spawn())
			case choice == 1:
				w.Despawn(id)
			case choice < 10:
				level.Remove(w, id)
				want[id] = 0
			case choice < 30:
				level.Set(w, id, int8(n))
				want[id] = n
			default:
				attributes.Add(w, level, id, int8(n))
				if n != 0 {
					want[id] = min(max(want[id]+n, -math.MaxInt8), math.MaxInt8)
				}
			}
			if !w.Alive(id) {
				want[id] = 0
			}
			if got := level.Get(w, id); int(got) != want[id] {
				t.Fatalf("%v has %d, want %d", id, got, want[id])
			}
		}
	}})
}

func TestKeptWriterCannotReachAPageThatItWrote(t *testing.T) {
	level := attributes.Define[int8]("level")
	var kept *ticklite.Writer
	var id entity.ID
	rig.New(t, sim.Config{Definitions: []sim.Definition{level}, Setup: func(w *ticklite.Writer) {
		kept, id = w, w.Spawn()
		level.Set(w, id, 1)
	}})
	defer func() {
		if recover() == nil {
			t.Error("Add through a kept writer did not panic")
		}
	}()
	attributes.Add(kept, level, id, 1)
}

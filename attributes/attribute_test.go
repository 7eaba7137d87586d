package attributes_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	health = attributes.Define[fixed.Q32]("health", attributes.Lookback(3))
	ammo   = attributes.Define[uint8]("ammo")
	score  = attributes.DefineGlobal[int32]("score", attributes.Lookback(1))
	floor  = attributes.DefineGlobal[plain.Grid[uint8]]("floor")
	all    = []sim.Definition{health, ammo, score, floor}
)

func inSetup(t *testing.T, setup func(w *ticklite.Writer)) *sim.Sim {
	return rig.New(t, sim.Config{Definitions: all, Setup: setup})
}

func TestSetHasRemove(t *testing.T) {
	inSetup(t, func(w *ticklite.Writer) {
		id := w.Spawn()
		if ammo.Has(w, id) || ammo.Has(w, 0) {
			t.Error("an attribute is present before Set")
		}
		if ammo.Set(w, id, 0); !ammo.Has(w, id) {
			t.Error("a zero value does not count as present")
		}
		ammo.Set(w, id, 7)
		if ammo.Remove(w, id); ammo.Has(w, id) || ammo.Get(w, id) != 0 {
			t.Error("Remove left the value")
		}
	})
}

func TestADeadIDIsNeverTakenForItsSlotsNextOwner(t *testing.T) {
	inSetup(t, func(w *ticklite.Writer) {
		dead := w.Spawn()
		ammo.Set(w, dead, 1)
		w.Despawn(dead)
		heir := w.Spawn()
		if heir.Slot() != dead.Slot() || heir == dead || ammo.Has(w, heir) {
			t.Fatalf("%v after %v has ammo: %v", heir, dead, ammo.Has(w, heir))
		}
		ammo.Set(w, heir, 5)
		ammo.Set(w, dead, 9)
		attributes.Add(w, ammo, dead, 1)
		ammo.Remove(w, dead)
		w.Despawn(dead)
		if w.Alive(dead) || ammo.Get(w, dead) != 0 || !w.Alive(heir) || ammo.Get(w, heir) != 5 {
			t.Errorf("writes to %v reached %v, whose ammo is %d", dead, heir, ammo.Get(w, heir))
		}
		if w.Alive(heir + entity.Max<<32) {
			t.Error("an id past the last slot is alive")
		}
	})
}

func TestAddSaturates(t *testing.T) {
	inSetup(t, func(w *ticklite.Writer) {
		id := w.Spawn()
		for range 3 {
			attributes.Add(w, ammo, id, 100)
			attributes.Add(w, health, id, fixed.Min)
			attributes.AddGlobal(w, score, math.MaxInt32/2)
		}
		if ammo.Get(w, id) != 255 || health.Get(w, id) != fixed.Min || score.Get(w) != math.MaxInt32 {
			t.Errorf("sums are %d, %v and %d", ammo.Get(w, id), health.Get(w, id), score.Get(w))
		}
	})
}

func TestAllGoesInIDOrderAndSeesTheLoopsWrites(t *testing.T) {
	var ids, seen []entity.ID
	s := rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) {
		for id := range ammo.All(w) {
			seen = append(seen, id)
			w.Despawn(ids[1])
		}
	}}.With(sim.Config{Definitions: all, Setup: func(w *ticklite.Writer) {
		for range 5000 {
			ids = append(ids, w.Spawn())
		}
		for _, i := range []int{4999, 1, 64, 0} {
			ammo.Set(w, ids[i], 1)
		}
	}}))
	rig.Steps(t, s, 1)
	if want := []entity.ID{ids[0], ids[64], ids[4999]}; !slices.Equal(seen, want) {
		t.Errorf("All gave %v, want %v", seen, want)
	}
}

func TestALoopThatSpawnsEnds(t *testing.T) {
	inSetup(t, func(w *ticklite.Writer) {
		ammo.Set(w, w.Spawn(), 1)
		for range ammo.All(w) {
			ammo.Set(w, w.Spawn(), 1)
		}
		if got := len(slices.Collect(w.Entities())); got != 2 {
			t.Errorf("one entity split into %d", got)
		}
	})
}

func TestPastReadsStopAtTheLookbackWhateverTheHistory(t *testing.T) {
	for _, history := range []int{1, 100} {
		var id entity.ID
		back := cadence.Tick(3)
		s := rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) {
			attributes.Add(w, health, id, fixed.One)
			attributes.AddGlobal(w, score, 1)
			if got, want := health.At(w, id, w.Tick()-back), fixed.Int(int(max(w.Tick()-back, 0))); got != want {
				t.Errorf("tick %d: past health is %v, want %v", w.Tick(), got, want)
			}
			if got := score.At(w, w.Tick()); got != int32(w.Tick()) {
				t.Errorf("tick %d: committed score is %d", w.Tick(), got)
			}
		}}.With(sim.Config{Definitions: all, History: history, Setup: func(w *ticklite.Writer) { id = w.Spawn() }}))
		rig.Steps(t, s, 10)
		view := rig.Pin(t, s)
		rig.Steps(t, s, 10)
		if got := health.At(view, id, 7); got != fixed.Int(7) {
			t.Errorf("a held view reads %v three ticks back, want 7", got)
		}
		back = 4
		rig.Mentions(t, s.Step(), `Lookback of attribute "health" is 3`, "raise it to 4", "attribute_test.go")
		back = -1
		rig.Mentions(t, s.Step(), "future")
	}
}

func TestAGridIsStateCellByCell(t *testing.T) {
	hashWith := func(cell uint8) uint64 {
		return inSetup(t, func(w *ticklite.Writer) {
			floor.Set(w, plain.NewGrid[uint8](512, 512).With(plain.Pt(300, 7), 9).With(plain.Pt(300, 7), cell))
		}).Hash()
	}
	untouched := inSetup(t, func(w *ticklite.Writer) { floor.Set(w, plain.NewGrid[uint8](512, 512)) }).Hash()
	if hashWith(0) != untouched || hashWith(1) == untouched {
		t.Error("the hash does not follow the grid's contents")
	}
}

func Example() {
	gold := attributes.Define[int64]("gold")
	purse := gold.ReadOnly // what other packages would be given

	var hero entity.ID
	s, err := sim.New(sim.Config{
		Definitions: []sim.Definition{gold},
		Setup: func(w *ticklite.Writer) {
			hero = w.Spawn()
			gold.Set(w, hero, 10)
			attributes.Add(w, gold, hero, 5)
		},
	})
	if err != nil {
		panic(err)
	}
	defer s.Close()

	view, err := s.Pin()
	if err != nil {
		panic(err)
	}
	defer view.Release()
	fmt.Println(purse.Get(view, hero))
	// Output: 15
}

package attributes_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	status   = attributes.DefineTags("status", "wet", "burning")
	wet      = status.Tag("wet")
	targets  = attributes.DefineLink("targets")
	parent   = attributes.DefineParent("parent")
	meddlers = ticklite.Define[meddler]("meddler")
	related  = []sim.Definition{status, targets, parent, meddlers, ammo, score}
)

func TestLinksAgreeWithASetOfPairs(t *testing.T) {
	rig.New(t, sim.Config{Definitions: related, Setup: func(w *ticklite.Writer) {
		r, ids, pairs := w.Rand(), make([]entity.ID, 40), map[[2]entity.ID]bool{}
		for range 4000 {
			i := r.Uint64() % 40
			a, b := ids[i], ids[r.Uint64()%40]
			switch n := r.Uint64() % 100; {
			case n < 70:
				if targets.Add(w, a, b); a != 0 && b != 0 {
					pairs[[2]entity.ID{a, b}] = true
				}
			case n < 94:
				targets.Remove(w, a, b)
				delete(pairs, [2]entity.ID{a, b})
			case n < 95:
				targets.Clear(w, a)
				maps.DeleteFunc(pairs, func(p [2]entity.ID, _ bool) bool { return p[0] == a })
			default:
				w.Despawn(a)
				ids[i] = w.Spawn()
				targets.Add(w, ids[i], ids[i])
				pairs[[2]entity.ID{ids[i], ids[i]}] = true
				maps.DeleteFunc(pairs, func(p [2]entity.ID, _ bool) bool { return p[0] == a || p[1] == a })
			}
			var to, from []entity.ID
			for _, id := range slices.Sorted(slices.Values(ids)) {
				if pairs[[2]entity.ID{a, id}] {
					to = append(to, id)
				}
				if pairs[[2]entity.ID{id, a}] {
					from = append(from, id)
				}
			}
			if !slices.Equal(slices.Collect(targets.Targets(w, a)), to) || !slices.Equal(slices.Collect(targets.Sources(w, a)), from) || targets.Has(w, a, b) != pairs[[2]entity.ID{a, b}] {
				t.Fatalf("%v should have targets %v and sources %v", a, to, from)
			}
		}
		if err := state.Reading(w).World.CheckLoaded(); err != nil || len(pairs) < 100 {
			t.Errorf("%d pairs: %v", len(pairs), err)
		}
	}})
}

// meddler makes random changes of every sort.
type meddler struct{ Tag attributes.Tag }

func (m *meddler) Apply(w *ticklite.Writer) {
	meddle(w, w.Spawn(), w.Despawn, slices.Collect(w.Entities()), w.Rand(), m.Tag)
}

func meddle(w access.Writer, fresh entity.ID, despawn func(entity.ID), ids []entity.ID, r *fixed.Rand, tag attributes.Tag) {
	pick := func() entity.ID { return ids[r.Uint64()%uint64(len(ids))] }
	tag.Add(w, fresh)
	tag.Remove(w, pick())
	ammo.Set(w, pick(), uint8(r.Uint64()%2))
	score.Set(w, int32(r.Uint64()%2))
	targets.Add(w, pick(), fresh)
	targets.Add(w, pick(), pick())
	targets.Remove(w, pick(), pick())
	parent.Set(w, pick(), pick())
	parent.Remove(w, pick())
	if r.Uint64()%3 == 0 {
		despawn(pick())
	}
}

func meddled() sim.Config {
	return sim.Config{
		Definitions: related,
		Setup: func(w *ticklite.Writer) {
			w.Spawn()
			meddlers.Add(w, meddler{wet})
			meddlers.Add(w, meddler{status.Tag("burning")})
		},
		Systems: []harvester.System{{Name: "outsider", Width: 4, Run: func(_ context.Context, w *harvester.Window) error {
			return w.Batch(0, func(b *harvester.Batch) {
				r, fresh := fixed.NewRand(1, uint64(w.Tick()), 0), b.Spawn()
				meddle(b, fresh, b.Despawn, append(slices.Collect(wet.All(w)), fresh), &r, wet)
			})
		}}},
	}
}

func TestRelationsAreDeterministic(t *testing.T) {
	simtest.Check(t, meddled, simtest.Options{Ticks: 40, Seed: 1})
}

func TestAFaceListsWhatChanged(t *testing.T) {
	s := rig.New(t, meddled())
	for range 60 {
		before := state.Reading(rig.Pin(t, s))
		rig.Steps(t, s, 2)
		after := state.Reading(rig.Pin(t, s))
		ids := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(before.Entities), after.Entities))))
		for _, f := range after.World.Faces() {
			among := ids
			if f.Sort == state.SortGlobal {
				among = []entity.ID{0}
			}
			var got, want []entity.ID
			for _, id := range among {
				was, _ := f.JSON(before.At, id)
				if now, _ := f.JSON(after.At, id); !slices.Equal(was, now) {
					want = append(want, id)
				}
			}
			f.Changed(before.At, after.At, func(id entity.ID) bool { got = append(got, id); return true })
			if !slices.Equal(got, want) {
				t.Fatalf("tick %d: %s changed for %v, not %v", s.Tick(), f.Name, want, got)
			}
		}
	}
}

func TestAFaceRefusesBadBytes(t *testing.T) {
	inSetup(t, func(w *ticklite.Writer) {
		a, id := state.Writing(w), w.Spawn()
		f := a.World.Face("ammo")
		if f.Set(a, id, []byte{7}) != nil || f.Set(a, id, []byte{1, 2}) == nil || f.Set(a, id, nil) == nil || ammo.Get(w, id) != 7 {
			t.Errorf("ammo is %d", ammo.Get(w, id))
		}
	})
}

func TestRelationsAllocateNothing(t *testing.T) {
	rig.New(t, sim.Config{Definitions: related, Setup: func(w *ticklite.Writer) {
		root, seen := w.Spawn(), 0
		meddlers.Add(w, meddler{}, ticklite.Owner(root))
		if n := testing.AllocsPerRun(20, func() {
			a, b := w.Spawn(), w.Spawn()
			wet.Add(w, a)
			targets.Add(w, root, a)
			parent.Set(w, b, a)
			for range targets.Targets(w, root) {
				for range parent.Children(w, a) {
					for range wet.All(w) {
						for range meddlers.OwnedBy(w, root) {
							seen++
						}
					}
				}
			}
			w.Despawn(a)
		}); n != 0 || seen != 21 {
			t.Errorf("%v allocations, and %d turns", n, seen)
		}
	}})
}

func TestALaterVersionLoadsTagsAndLinksByName(t *testing.T) {
	config := meddled()
	config.Systems = nil
	old := rig.New(t, config)
	rig.Steps(t, old, 20)
	file, err := old.Save()
	if err != nil {
		t.Fatal(err)
	}
	tags, aims := attributes.DefineTags("status", "armed", "soaked"), attributes.DefineLink("aims")
	s := rig.New(t, sim.Config{Definitions: []sim.Definition{tags, aims}, Renames: map[string]string{"targets": "aims", "status/wet": "status/soaked"}})
	changes, err := s.Load(file)
	if err != nil || !strings.Contains(fmt.Sprint(changes), "link parent is gone") {
		t.Fatal(err, changes)
	}
	was, now := rig.Pin(t, old), rig.Pin(t, s)
	for id := range was.Entities() {
		if wet.Has(was, id) != tags.Tag("soaked").Has(now, id) || !slices.Equal(slices.Collect(targets.Sources(was, id)), slices.Collect(aims.Sources(now, id))) {
			t.Errorf("%v changed", id)
		}
	}
	_, err = rig.New(t, sim.Config{Definitions: []sim.Definition{attributes.DefineParent("targets")}}).Load(file)
	rig.Mentions(t, err, "two parents")
}

func TestALoadRefusesLinksWhoseTablesDisagree(t *testing.T) {
	for _, column := range []string{"links/targets", "linked/targets"} {
		rig.New(t, sim.Config{Definitions: related, Setup: func(w *ticklite.Writer) {
			targets.Add(w, w.Spawn(), w.Spawn())
			world := state.Reading(w).World
			for _, port := range world.Store.Ports() {
				if port.Column().Name == column {
					_ = port.Import(0, nil) // a blank page cannot fail
				}
			}
			rig.Mentions(t, world.CheckLoaded(), `"targets"`, "do not agree")
		}})
	}
}

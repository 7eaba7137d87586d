package attributes_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestChildrenEndAGenerationAtATime(t *testing.T) {
	var ended []int
	rig.New(t, sim.Config{Definitions: []sim.Definition{parent, rig.Scripts}, Setup: func(w *ticklite.Writer) {
		var ids [7]entity.ID
		for i := range ids {
			ids[i] = w.Spawn()
			rig.Scripts.Add(w, rig.Script{Expire: func(*ticklite.Writer, ticklite.Ending) { ended = append(ended, i) }}.Value(), ticklite.Owner(ids[i]))
		}
		for _, pair := range [][2]int{{4, 3}, {2, 3}, {0, 4}, {5, 2}, {1, 2}, {1, 6}, {3, 6}} {
			parent.Set(w, ids[pair[0]], ids[pair[1]])
		}
		if parent.Set(w, ids[3], ids[0]) || parent.Set(w, ids[3], ids[3]) || parent.Set(w, ids[3], 0) || parent.Get(w, ids[3]) != ids[6] {
			t.Error("a cycle or a dead parent was not refused")
		}
		if w.Despawn(ids[3]); !slices.Equal(slices.Collect(w.Entities()), []entity.ID{ids[1], ids[6]}) || !slices.Equal(slices.Collect(parent.Children(w, ids[6])), ids[1:2]) {
			t.Errorf("%v are left", slices.Collect(w.Entities()))
		}
	}})
	if fmt.Sprint(ended) != "[3 2 4 5 0]" {
		t.Errorf("they ended in the order %v", ended)
	}
}

func TestAFamilyMayBeDeepAndWide(t *testing.T) {
	rig.New(t, sim.Config{Definitions: related, Setup: func(w *ticklite.Writer) {
		root := w.Spawn()
		for i, last := 0, root; i < 30_000; i++ {
			next := w.Spawn()
			parent.Set(w, next, last)
			parent.Set(w, w.Spawn(), root)
			last = next
		}
		if w.Despawn(root); len(slices.Collect(w.Entities())) != 0 {
			t.Error("some outlived the root")
		}
	}})
}

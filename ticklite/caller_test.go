package ticklite_test

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestWholePageGoesOnAfterAnEndingInAnyRow(t *testing.T) {
	const count = 2 * store.PageRows
	kind := ticklite.Define[rig.Scripted]("subject")
	for ender := ticklite.ID(1); ender <= store.PageRows; ender++ {
		var calculated, applied, all []ticklite.ID
		victim := ender + 3
		subject := rig.Script{
			Calculate: func(v *ticklite.View) { calculated = append(calculated, v.Self()) },
			Apply: func(w *ticklite.Writer) {
				if applied = append(applied, w.Self()); w.Self() == ender {
					w.Cancel(victim)
				}
			},
		}.Value()
		rig.Steps(t, rig.New(t, sim.Config{Workers: 1, Definitions: []sim.Definition{kind}, Setup: func(w *ticklite.Writer) {
			for range count {
				all = append(all, kind.Add(w, subject))
			}
		}}), 1)
		if !slices.Equal(calculated, all) {
			t.Fatalf("calculated %v", calculated)
		}
		if !slices.Equal(applied, slices.DeleteFunc(all, func(id ticklite.ID) bool { return id == victim })) {
			t.Fatalf("%d cancelled %d, and these were applied: %v", ender, victim, applied)
		}
	}
}

package save_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// A save leaves out pages that are blank or unchanged, as these bodies' positions are.
func TestABodyWhosePositionTellsNothingIsLoadedWhole(t *testing.T) {
	const lookback = 20
	for name, c := range map[string]struct {
		def   physics.BodyDef
		steps int
	}{
		"about to leave the origin": {physics.BodyDef{Velocity: fixed.V(1, 0)}, 0},
		"spinning at the origin":    {physics.BodyDef{Spin: fixed.Int(10)}, 30},
		"spinning elsewhere":        {physics.BodyDef{Position: fixed.V(3, 3), Spin: fixed.Int(10)}, 30},
	} {
		config := sim.Config{Physics: physics.Config{Lookback: lookback}, Setup: func(w *ticklite.Writer) {
			physics.AddBody(w, w.Spawn(), c.def, physics.Box(fixed.Int(10), fixed.Half))
		}}
		straight, loaded := rig.New(t, config), rig.New(t, config)
		rig.Steps(t, straight, c.steps)
		file, err := straight.Save()
		if err == nil {
			_, err = loaded.Load(file)
		}
		if err != nil {
			t.Fatal(err)
		}
		observe := func(s *sim.Sim) string {
			space := rig.Pin(t, s).Physics()
			seen := fmt.Sprint(slices.Collect(space.Changes()))
			for back := range cadence.Tick(lookback) {
				past := space.At(s.Tick() - back)
				for body := range past.Bodies() {
					_, hit := past.Nearest(body.Position.Add(fixed.Rotation(body.Angle).Apply(fixed.V(5, 0))), fixed.One/10, physics.Filter{})
					seen += fmt.Sprint(" ", hit)
				}
			}
			return fmt.Sprint(seen, rig.Steps(t, s, 2))
		}
		if want, got := observe(straight), observe(loaded); got != want {
			t.Errorf("%s: after a load\n%s, but without\n%s", name, got, want)
		}
	}
}

package locksteptest_test

import (
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/lockstep/locksteptest"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	rope   = attributes.DefineGlobal[uint64]("rope")
	tugged = ticklite.Define[tug]("tug")
)

type tug struct{}

func (*tug) Calculate(*ticklite.View) {}
func (*tug) Apply(w *ticklite.Writer) {
	rope.Set(w, 31*rope.Get(w)+w.Held(0).Buttons-w.Held(1).Buttons)
}

func newGame() sim.Config {
	return sim.Config{Definitions: []sim.Definition{rope, tugged}, Setup: func(w *ticklite.Writer) { tugged.Add(w, tug{}) }}
}

func Example() {
	t := new(recorder) // in a test, its *testing.T
	seats := locksteptest.Check(t, newGame, locksteptest.Options{
		Players: 3, Ticks: 200, Seed: 1, Depth: 12,
		Latency: 40 * time.Millisecond, Jitter: 10 * time.Millisecond, LossPercent: 5,
	})
	for _, status := range seats {
		fmt.Printf("seat %d: %v at tick %d; rolled back: %t\n", status.Seat, status.Phase, status.Agreed, status.Rollbacks > 0)
	}
	// Output:
	// seat 0: finished at tick 200; rolled back: true
	// seat 1: finished at tick 200; rolled back: true
	// seat 2: finished at tick 200; rolled back: true
}

package simtest_test

import (
	"context"
	"fmt"

	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

// nextSeat is the fault: every Calculate shares it.
var nextSeat int32

type guest struct{ Seat int32 }

func (g *guest) Calculate(*ticklite.View) { nextSeat++; g.Seat = nextSeat }
func (g *guest) Apply(w *ticklite.Writer) { nextSeat = 0; score.Set(w, int64(g.Seat)) }

// In a test, call simtest.Check(t, game, simtest.Options{}) instead.
func Example() {
	guests := ticklite.Define[guest]("guest")
	game := func() sim.Config {
		return sim.Config{Definitions: []sim.Definition{guests, score}, Setup: func(w *ticklite.Writer) {
			guests.Add(w, guest{})
			guests.Add(w, guest{})
		}}
	}
	report, err := simtest.Run(context.Background(), game, simtest.Options{Seed: 1})
	if err != nil {
		fmt.Println(err)
	}
	fmt.Print(report)
	// Output:
	// isolation      ok to tick 300
	// second run     ok to tick 16
	// reverse order  FAILED at tick 1
	// queries        ok to tick 16
	// delays         ok to tick 16
	// rollback       ok to tick 16
	// save and load  ok to tick 16
	// 2 workers      not run
	// 7 workers      not run
	//
	// Trial "reverse order", tick 1: the state differs from the reference (reference | trial)
	//   ticklite "guest" #1, write 0: set score: 1 | set score: 2
	//   ticklite "guest" #1, Seat: 1 | 2
	//   ticklite "guest" #2, Seat: 2 | 1
	//   attributes/score: 2 | 1
	// Blame: ticklite "guest" #1
	// Likely cause: it depends on the order of the Calculates, which must share no package variable; keep scratch in its own fields, and change shared things in Apply.
}

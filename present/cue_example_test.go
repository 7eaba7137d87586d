package present_test

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var footstep = ticklite.DefineCue[string]("footstep")

type stroller struct{}

func (*stroller) Apply(w *ticklite.Writer) {
	if w.Held(0).Buttons != 0 {
		footstep.Emit(w, w.Owner(), "gravel")
	}
}

func ExampleCueEvent() {
	strollers := ticklite.Define[stroller]("stroller")
	s, err := sim.New(sim.Config{
		Definitions: []sim.Definition{footstep, strollers},
		Setup:       func(w *ticklite.Writer) { strollers.Add(w, stroller{}, ticklite.Owner(w.Spawn())) },
	})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	stage, err := present.New(s, present.Options{})
	if err != nil {
		panic(err)
	}
	defer stage.Close()

	drawAfter := func(what string, problems ...error) {
		if err := errors.Join(problems...); err != nil {
			panic(err)
		}
		fmt.Println(what)
		for _, e := range stage.Frame(0).Cues {
			if ground, ok := footstep.Value(e.Emission); ok {
				fmt.Println(" ", e.Status, "footstep on", ground)
			}
		}
	}
	walk := ticklite.Input{Held: ticklite.Held{Buttons: 1}}
	drawAfter("a guess", s.Step(walk))
	drawAfter("the same again", s.Rollback(0), s.Step(walk))
	drawAfter("the true input", s.Rollback(0), s.Step())
	// Output:
	// a guess
	//   predicted footstep on gravel
	// the same again
	// the true input
	//   cancelled footstep on gravel
}

package portable_test

import (
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// A crate falls on a floor. Its height is the same to the last digit on every CPU.
func ExampleSolver() {
	var crate entity.ID
	s, err := sim.New(sim.Config{
		Physics: physics.Config{Gravity: fixed.V(0, -10), Solver: portable.Solver()},
		Setup: func(w *ticklite.Writer) {
			floor := w.Spawn()
			crate = w.Spawn()
			physics.AddBody(w, floor, physics.BodyDef{Type: physics.Static}, physics.Segment(fixed.V(-9, 0), fixed.V(9, 0)))
			physics.AddBody(w, crate, physics.BodyDef{Position: fixed.V(0, 3)}, physics.Box(fixed.One, fixed.One))
		},
	})
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = s.Close() }()
	for range 240 {
		if err := s.Step(); err != nil {
			log.Panic(err)
		}
	}
	view, err := s.Pin()
	if err != nil {
		log.Panic(err)
	}
	defer view.Release()

	body, _ := view.Physics().Body(crate)
	fmt.Println(body.Position.Y)
	// Output: 0.4998986507
}

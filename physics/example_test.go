package physics_test

import (
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// A crate falls on a floor, and a ray from above finds its top.
func Example() {
	s, err := sim.New(sim.Config{
		Physics: physics.Config{Gravity: fixed.V(0, -10)},
		Setup: func(w *ticklite.Writer) {
			floor, crate := w.Spawn(), w.Spawn()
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

	hit, _ := view.Physics().Cast(fixed.V(0, 10), fixed.V(0, -10), 0, physics.Filter{})
	fmt.Printf("hit %v at height %.1f\n", hit.Body, hit.Point.Y.Float64())
	// Output: hit 1v1 at height 1.0
}

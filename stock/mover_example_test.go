package stock_test

import (
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Runner turns the first player's input into steering.
type Runner struct{}

func (*Runner) Apply(w *ticklite.Writer) {
	steering := stock.Steering{Velocity: w.Held(0).Sticks[0].Scale(fixed.Int(5))}
	if stock.Press(1).Fired(w, 0) && stock.Motions.Get(w, w.Owner()).Grounded {
		steering.Jump = fixed.Int(8)
	}
	stock.Steer.Set(w, w.Owner(), steering)
}

// A character runs up to a block, and then jumps onto it.
func ExampleAddMover() {
	runners := ticklite.Define[Runner]("runner")
	var hero entity.ID
	s, err := sim.New(sim.Config{
		Definitions:   stock.Definitions(runners),
		InputLookback: 1,
		Setup: func(w *ticklite.Writer) {
			level := physics.Chain(fixed.V(-9, 0), fixed.V(3, 0), fixed.V(3, 1), fixed.V(20, 1))
			physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, level...)
			hero = w.Spawn()
			physics.AddBody(w, hero, physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(0, 1)}, physics.Box(fixed.One, fixed.Int(2)))
			stock.AddMover(w, hero, stock.Mover{Gravity: fixed.V(0, -20), Step: fixed.Ratio(3, 10)})
			runners.Add(w, Runner{}, ticklite.Owner(hero))
		},
	})
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = s.Close() }()

	for _, buttons := range []uint64{0, 1} {
		for range 120 {
			if err := s.Step(ticklite.Input{Held: ticklite.Held{Buttons: buttons, Sticks: [4]fixed.Vec{fixed.V(1, 0)}}}); err != nil {
				log.Panic(err)
			}
		}
		view, err := s.Pin()
		if err != nil {
			log.Panic(err)
		}
		motion := stock.Motions.Get(view, hero)
		fmt.Printf("grounded %v at height %.0f, blocked %v\n", motion.Grounded, motion.Point.Y.Float64(), motion.Wall != fixed.Vec{})
		view.Release()
	}
	// Output:
	// grounded true at height 0, blocked true
	// grounded true at height 1, blocked false
}

// A view answers as a ticklite did in the step that made it.
func ExamplePattern() {
	dash := stock.DoubleTap(1<<0, 4)
	s, err := sim.New(sim.Config{InputLookback: dash.Lookback()})
	if err != nil {
		log.Panic(err)
	}
	defer func() { _ = s.Close() }()

	for _, buttons := range []uint64{1, 0, 0, 1, 1, 0} {
		if err := s.Step(ticklite.Input{Held: ticklite.Held{Buttons: buttons}}); err != nil {
			log.Panic(err)
		}
		view, err := s.Pin()
		if err != nil {
			log.Panic(err)
		}
		if dash.Fired(view, 0) {
			fmt.Println("dash at tick", view.Tick())
		}
		view.Release()
	}
	// Output: dash at tick 4
}

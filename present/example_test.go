package present_test

import (
	"fmt"
	"log"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// A ship is simulated ten times a second and drawn fifty.
func Example() {
	model := attributes.Define[string]("model")
	s, err := sim.New(sim.Config{Rate: 10, Definitions: []sim.Definition{model}, Setup: func(w *ticklite.Writer) {
		ship := w.Spawn()
		model.Set(w, ship, "ship")
		physics.AddBody(w, ship, physics.BodyDef{Velocity: fixed.V(5, 0)}, physics.Circle(fixed.One))
	}})
	if err != nil {
		log.Panic(err)
	}
	defer s.Close()
	stage, err := present.New(s, present.Options{})
	if err != nil {
		log.Panic(err)
	}
	defer stage.Close()

	sprite := present.NewLocal(stage, func(_ entity.ID, file string) { fmt.Println("free", file) })
	present.Watch(stage.Scope(), model, func(c present.Change[string]) {
		if c.Kind != present.Removed {
			sprite.Set(c.Entity, c.New+".png")
		}
	})

	var bodies []present.Transform
	for i := range 15 {
		if i > 0 && i%5 == 0 { // a game would leave this to s.Start
			if err := s.Step(); err != nil {
				log.Panic(err)
			}
		}
		bodies = stage.Frame(time.Duration(i) * 20 * time.Millisecond).Transforms(bodies[:0])
		for _, body := range bodies {
			if file, ok := sprite.Get(body.ID); ok && i >= 10 {
				fmt.Printf("%s at %.1f\n", file, body.X)
			}
		}
	}
	// Output:
	// ship.png at 0.4
	// ship.png at 0.5
	// ship.png at 0.6
	// ship.png at 0.7
	// ship.png at 0.8
	// free ship.png
}

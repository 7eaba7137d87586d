package stock_test

import (
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

// play sets up a game of ten ticks a second with one entity, and shows it after each step.
func play(ticks int, setup func(w *ticklite.Writer, hero entity.ID), show func(v *shadow.View, hero entity.ID), game ...sim.Definition) {
	var hero entity.ID
	s, err := sim.New(sim.Config{Rate: 10, Definitions: stock.Definitions(game...), Setup: func(w *ticklite.Writer) {
		hero = w.Spawn()
		setup(w, hero)
	}})
	check(err)
	for range ticks {
		check(s.Step())
		v, err := s.Pin()
		check(err)
		show(v, hero)
		v.Release()
	}
	check(s.Close())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func showEvents(v *shadow.View, _ entity.ID) {
	for e := range stock.Events(v) {
		fmt.Println("tick", v.Tick(), e.Name)
	}
}

func showHealth(v *shadow.View, hero entity.ID) { fmt.Println(stock.Health.Get(v, hero)) }

// A game reacts with a handler, and a view reads the same events as data.
func Example() {
	revive := stock.On(stock.Died, func(w *ticklite.Writer, e stock.Event) {
		stock.Dead.Remove(w, e.Subject)
		stock.Health.Set(w, e.Subject, fixed.Int(100))
	})
	play(2, func(w *ticklite.Writer, hero entity.ID) {
		stock.Health.Set(w, hero, fixed.Int(5))
		stock.Burns.Add(w, stock.Burn{Amount: fixed.Int(3)}, ticklite.Owner(hero))
	}, showEvents, revive)
	// Output:
	// tick 1 stock.damaged
	// tick 2 stock.damaged
	// tick 2 stock.died
}

func ExampleTimer() {
	play(9, func(w *ticklite.Writer, _ entity.ID) {
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: "ring"}}, stock.After(5))
	}, showEvents)
	// Output: tick 5 ring
}

func ExampleRepeat() {
	play(20, func(w *ticklite.Writer, _ entity.ID) {
		stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "wave"}, Times: 2}, ticklite.Every(5))
	}, showEvents)
	// Output:
	// tick 1 wave
	// tick 6 wave
}

func ExampleWait() {
	door := attributes.DefineTags("door", "open")
	play(9, func(w *ticklite.Writer, gate entity.ID) {
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Tag: door.Tag("open")}}, ticklite.Owner(gate), stock.After(3))
		stock.Waits.Add(w, stock.Wait{Tag: door.Tag("open"), Watch: gate, Then: stock.Action{Event: "charge"}})
	}, showEvents, door)
	// Output: tick 4 charge
}

func ExamplePush() {
	play(4, func(w *ticklite.Writer, hero entity.ID) {
		physics.AddBody(w, hero, physics.BodyDef{})
		stock.Pushes.Add(w, stock.Push{Impulse: fixed.V(5, 0), Portions: 2}, ticklite.Owner(hero), stock.After(2))
	}, func(v *shadow.View, hero entity.ID) {
		body, _ := v.Physics().Body(hero)
		fmt.Println(body.Velocity)
	})
	// Output:
	// (0, 0)
	// (2.5, 0)
	// (5, 0)
	// (5, 0)
}

func ExampleHurt() {
	play(1, func(w *ticklite.Writer, hero entity.ID) {
		stock.Health.Set(w, hero, fixed.Int(100))
		stock.Shield.Set(w, hero, fixed.Int(20))
		stock.Hurt(w, hero, stock.Damage{Amount: fixed.Int(30)})
	}, showHealth)
	// Output: 90
}

func ExampleBurn() {
	play(3, func(w *ticklite.Writer, hero entity.ID) {
		stock.Health.Set(w, hero, fixed.Int(100))
		stock.Burns.Add(w, stock.Burn{Amount: fixed.Int(5)}, ticklite.Owner(hero), ticklite.For(2))
	}, showHealth)
	// Output:
	// 95
	// 90
	// 90
}

func ExampleRegeneration() {
	play(2, func(w *ticklite.Writer, hero entity.ID) {
		stock.Health.Set(w, hero, fixed.Int(88))
		stock.Regenerations.Add(w, stock.Regeneration{Amount: fixed.Int(8), Limit: fixed.Int(100)}, ticklite.Owner(hero))
	}, showHealth)
	// Output:
	// 96
	// 100
}

func ExampleModifier() {
	speed := attributes.Define[fixed.Q32]("speed")
	play(3, func(w *ticklite.Writer, hero entity.ID) {
		speed.Set(w, hero, fixed.Int(4))
		stock.Modifiers.Add(w, stock.Modifier{Attribute: speed.Name(), Add: fixed.Int(2)}, ticklite.Owner(hero), ticklite.For(2))
		stock.Modifiers.Add(w, stock.Modifier{Attribute: speed.Name(), Boost: fixed.Half}, ticklite.Owner(hero), ticklite.For(3))
	}, func(v *shadow.View, hero entity.ID) { fmt.Println(stock.Modified(v, speed, hero)) }, speed)
	// Output:
	// 9
	// 6
	// 4
}

func ExampleProjectile() {
	play(9, func(w *ticklite.Writer, victim entity.ID) {
		physics.AddBody(w, victim, physics.BodyDef{Position: fixed.V(25, 0)}, physics.Circle(fixed.Half))
		stock.Health.Set(w, victim, fixed.Int(100))
		stock.Launch(w, physics.BodyDef{Velocity: fixed.V(100, 0)}, stock.Projectile{Damage: stock.Damage{Amount: fixed.Int(20)}})
	}, showEvents)
	// Output:
	// tick 3 stock.hit
	// tick 3 stock.damaged
}

func ExampleArc() {
	play(4, func(w *ticklite.Writer, grenade entity.ID) {
		physics.AddBody(w, grenade, physics.BodyDef{Type: physics.Kinematic})
		stock.Arcs.Add(w, stock.Arc{To: fixed.V(8, 0), Height: fixed.Int(4), Ticks: 4}, ticklite.Owner(grenade))
	}, func(v *shadow.View, grenade entity.ID) {
		p := v.Physics().Position(grenade)
		fmt.Println(p.X.Round(), p.Y.Round())
	})
	// Output:
	// 2 3
	// 4 4
	// 6 3
	// 8 0
}

func ExampleHoming() {
	play(100, func(w *ticklite.Writer, plane entity.ID) {
		physics.AddBody(w, plane, physics.BodyDef{Position: fixed.V(50, 0), Velocity: fixed.V(0, 5)}, physics.Circle(fixed.One))
		missile := stock.Launch(w, physics.BodyDef{Velocity: fixed.V(20, 0)}, stock.Projectile{})
		stock.Homings.Add(w, stock.Homing{Target: plane}, ticklite.Owner(missile))
	}, showEvents)
	// Output: tick 26 stock.hit
}

func ExampleWeapon() {
	trigger := stock.On("trigger", func(w *ticklite.Writer, e stock.Event) {
		if stock.Fire(w, e.Subject) {
			fmt.Println("tick", w.Tick()+1, "leaves", stock.Weapons.Get(w, e.Subject).Rounds())
		}
	})
	play(9, func(w *ticklite.Writer, hero entity.ID) {
		stock.Weapons.Set(w, hero, stock.Weapon{Cooldown: 2, Magazine: 2, ReloadTicks: 5})
		stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "trigger"}}, ticklite.Owner(hero))
	}, func(*shadow.View, entity.ID) {}, trigger)
	// Output:
	// tick 1 leaves 1
	// tick 3 leaves 0
	// tick 8 leaves 1
}

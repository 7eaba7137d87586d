// Quickstart is a whole game: poison hurts a hero, and a slow medic heals her.
// However long the medic takes, every run prints the same.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	health   = attributes.Define[int32]("health")
	poisoned = ticklite.Define[poison]("poison", ticklite.Every(2))
)

// poison is a ticklite. Calculate reads, in parallel; Apply writes, in order.
type poison struct{ damage int32 }

func (p *poison) Calculate(v *ticklite.View) { p.damage = health.Get(v, v.Owner()) / 10 }
func (p *poison) Apply(w *ticklite.Writer)   { attributes.Add(w, health, w.Owner(), -p.damage) }

// medic is an outside system. It reads a frozen view on a goroutine of its own,
// and its requests take effect exactly Width ticks after that view.
func medic(_ context.Context, w *harvester.Window) error {
	time.Sleep(rand.N(20 * time.Millisecond))
	return w.Batch(0, func(b *harvester.Batch) {
		for patient, left := range health.All(w) {
			if left < 50 {
				attributes.Add(b, health, patient, 60)
			}
		}
	})
}

func main() {
	var hero entity.ID
	game, err := sim.New(sim.Config{
		Definitions: []sim.Definition{health, poisoned},
		Systems:     []harvester.System{{Name: "medic", Width: 8, Run: medic}},
		Setup: func(w *ticklite.Writer) {
			hero = w.Spawn()
			health.Set(w, hero, 100)
			poisoned.Add(w, poison{}, ticklite.Owner(hero))
		},
	})
	check(err)
	for game.Tick() < 32 {
		check(game.StepWait(context.Background()))
		if game.Tick()%8 == 0 {
			view, err := game.Pin()
			check(err)
			fmt.Printf("tick %d: health %d\n", view.Tick(), health.Get(view, hero))
			view.Release()
		}
	}
	check(game.Close())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

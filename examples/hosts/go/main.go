// Go plays examples/hosts/chase.json with an AI that each other language has a twin of.
//
//	go run ./examples/hosts/go examples/hosts/chase.json 600
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
)

const (
	sight     = 10 * fixed.One
	preyLayer = 1 << 1
)

var effort = attributes.Define[fixed.Q32]("effort")

// think sends each hunter at the nearest prey, or at the middle if it sees none.
func think(_ context.Context, w *harvester.Window) error {
	space := w.Physics()
	for hunter, spent := range effort.All(w) {
		position := space.Position(hunter)
		prey, _ := space.Nearest(position, sight, physics.Filter{Layers: preyLayer})
		random := w.Rand(hunter)
		velocity := fixed.Vec{
			X: prey.Point.X - position.X + random.Between(-fixed.One, fixed.One),
			Y: prey.Point.Y - position.Y + random.Between(-fixed.One, fixed.One),
		}
		err := w.Batch(hunter, func(b *harvester.Batch) {
			effort.Set(b, hunter, spent+prey.Distance)
			physics.SetVelocity(b, hunter, velocity)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func play(path, ticks string) (err error) {
	steps, err := strconv.Atoi(ticks)
	if err != nil {
		return err
	}
	level, err := scene.Load(path, scene.Stock(scene.Attribute(effort), scene.System(harvester.System{Name: "ai", Run: think})))
	if err != nil {
		return err
	}
	world, err := sim.New(level.Config())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, world.Close()) }()
	for range steps {
		if err := world.StepWait(context.Background()); err != nil {
			return err
		}
	}
	fmt.Printf("{\"tick\": %d, \"hash\": \"%016x\"}\n", world.Tick(), world.Hash())
	return nil
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: go run ./examples/hosts/go SCENE TICKS")
	}
	if err := play(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

package statetree_test

import (
	"context"
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	Energy = attributes.Define[int32]("energy")
	Worker = statetree.Define("worker")
)

type (
	senses struct{ energy int32 }
	agent  = statetree.Agent[senses]
)

const workerFile = `{
  "evaluators": ["feel"],
  "root": {"name": "day", "children": [
    {"name": "work", "tasks": [{"gain": -5}], "transitions": [{"on": "condition", "if": ["tired"], "to": "rest"}]},
    {"name": "rest", "tasks": [{"gain": 10}], "transitions": [{"on": "delay", "ticks": 16, "to": "work"}]}
  ]}
}`

func gain(amount int32) statetree.Task[senses] {
	return statetree.Task[senses]{Tick: func(a *agent) statetree.Status {
		attributes.Add(a.Writer, Energy, a.ID, amount)
		return statetree.Running
	}}
}

func Example() {
	tree, err := statetree.Parse[senses](Worker, statetree.Registry{
		statetree.Named("feel", func(a *agent) { a.Context.energy = Energy.Get(a.View, a.ID) }),
		statetree.Named("tired", func(a *agent) bool { return a.Context.energy <= 0 }),
		statetree.WithParameters("gain", gain),
	}, "worker.json", []byte(workerFile))
	if err != nil {
		log.Fatal(err)
	}
	var id entity.ID
	game, err := sim.New(sim.Config{
		Definitions: []sim.Definition{Energy, tree},
		Systems:     []harvester.System{tree.System()},
		Setup: func(w *ticklite.Writer) {
			id = w.Spawn()
			Energy.Set(w, id, 10)
			Worker.Start(w, id)
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for range 5 {
		for range 8 {
			if err := game.StepWait(context.Background()); err != nil {
				log.Fatal(err)
			}
		}
		view, err := game.Pin()
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(view.Tick(), tree.Path(view, id), Energy.Get(view, id))
		view.Release()
	}
	fmt.Println("closed:", game.Close())
	// Output:
	// 8 [day work] 5
	// 16 [day work] 0
	// 24 [day rest] 10
	// 32 [day rest] 20
	// 40 [day work] 15
	// closed: <nil>
}

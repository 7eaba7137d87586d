package arena_test

import (
	"context"
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
)

func Example() {
	config, err := arena.Config(arena.Options{Agents: 20})
	if err != nil {
		log.Fatal(err)
	}
	config.Seed = 7
	game, err := sim.New(config)
	if err != nil {
		log.Fatal(err)
	}
	for range 5 * arena.Rate {
		if err := game.StepWait(context.Background()); err != nil {
			log.Fatal(err)
		}
	}
	view, err := game.Pin()
	if err != nil {
		log.Fatal(err)
	}
	s := arena.Summarize(view)
	view.Release()
	fmt.Println("both teams scored:", s.RedKills > 0 && s.BlueKills > 0)
	fmt.Println("closed:", game.Close())
	// Output:
	// both teams scored: true
	// closed: <nil>
}

package access_test

import (
	"context"
	"fmt"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var coins = attributes.Define[int32]("coins")

// drop serves a ticklite, setup and an outside system's batch.
func drop(w access.Writer, amount int32) { coins.Set(w, w.Spawn(), amount) }

// total serves a ticklite, an outside system's window and a pinned view.
func total(r access.Reader) (sum int32) {
	for _, amount := range coins.All(r) {
		sum += amount
	}
	return sum
}

func Example() {
	game, err := sim.New(sim.Config{
		Definitions: []sim.Definition{coins},
		Setup:       func(w *ticklite.Writer) { drop(w, 5) },
		Systems: []harvester.System{{Name: "double", Run: func(_ context.Context, w *harvester.Window) error {
			return w.Batch(0, func(b *harvester.Batch) { drop(b, total(w)) })
		}}},
	})
	if err != nil {
		panic(err)
	}
	defer game.Close()
	for range 16 {
		if err := game.StepWait(context.Background()); err != nil {
			panic(err)
		}
	}
	view, err := game.Pin()
	if err != nil {
		panic(err)
	}
	defer view.Release()
	fmt.Println(total(view), "coins at tick", view.Tick())
	// Output: 20 coins at tick 16
}

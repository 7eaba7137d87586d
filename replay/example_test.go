package replay_test

import (
	"bytes"
	"context"
	"fmt"

	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func Example() {
	config := sim.Config{Version: "1.0"}
	game, err := sim.New(config)
	check(err)
	defer game.Close()

	var file bytes.Buffer
	recorder, err := replay.Record(&file, game, replay.Options{KeyframeEvery: 100})
	check(err)
	for i := range uint64(250) {
		check(game.Step(ticklite.Input{Held: ticklite.Held{Buttons: i / 10}}))
	}
	check(recorder.Close())

	recording, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	check(err)
	fmt.Println("keyframes", recording.Keyframes)

	player, err := replay.NewPlayer(recording, config)
	check(err)
	defer player.Close()
	check(player.Seek(context.Background(), 130, nil))
	view, err := player.Sim().Pin()
	check(err)
	defer view.Release()
	fmt.Println("buttons", ticklite.HeldAt(view, 0, view.Tick()).Buttons)
	// Output:
	// keyframes [0 100 200 250]
	// buttons 12
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

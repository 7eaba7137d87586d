package lockstep_test

import (
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestAFloodOfOrdersSpillsIntoLaterTicksInOrder(t *testing.T) {
	const count = 12_000
	letter := ticklite.DefineCommand[plain.List[byte]]("letter")
	text := func(size int) ticklite.Order { return letter.Order(plain.ListOf([]byte(strings.Repeat("x", size))...)) }
	orders := []ticklite.Order{text(lockstep.MaxOrderBytes + 1), {Command: "unknown"}, text(60_000), text(60_000), text(60_000)}
	for i := range int64(count) {
		orders = append(orders, coin.Order(i))
	}
	game := toy()
	game.Definitions = append(game.Definitions, letter)
	tb := newTable(t, 0, calm, lockstep.Config{Game: game, Delay: 8})
	tb.input = script(0, map[cadence.Tick]ticklite.Input{20: {Orders: orders}})
	peers := tb.seat(2)
	tb.playTo(1)
	var got []ticklite.Order
	peers[1].Sim().Watch(func(p sim.Progress) {
		if p.Cause == sim.Stepped {
			got = append(got, p.Inputs[0].Orders...)
		}
	})
	tb.playTo(250)
	if len(got) != count+3 {
		t.Fatalf("%d of %d orders came", len(got), count+3)
	}
	for i, order := range got {
		if want := orders[i+2]; order.Command != want.Command || string(order.Data) != string(want.Data) {
			t.Fatalf("order %d is another", i)
		}
	}
	rejected := peers[0].heard(lockstep.Rejected)
	if len(rejected) != 2 || len(peers[1].heard(lockstep.Rejected)) > 0 {
		t.Fatal(tb)
	}
	rig.Mentions(t, rejected[0].Err, "split it")
	rig.Mentions(t, rejected[1].Err, `"unknown"`)
}

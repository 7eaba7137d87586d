package lockstep_test

import (
	"errors"
	"slices"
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

// numbered has a seat give coins that count up from 0: one a tick until stop is set,
// and a burst that takes some ticks to send. It keeps them, and those that act.
type numbered struct {
	given, acted []ticklite.Order
	stop         bool
}

func number(tb *table, seat int, burstAt cadence.Tick) *numbered {
	n := new(numbered)
	tb.input = func(from int, tick cadence.Tick) ticklite.Input {
		first, count := len(n.given), 1
		if tick == burstAt {
			count = 3000
		}
		for ; from == seat && !n.stop && count > 0; count-- {
			n.given = append(n.given, coin.Order(int64(len(n.given))))
		}
		return ticklite.Input{Orders: n.given[first:]}
	}
	return n
}

// watch adds a spectator, which sees no prediction.
func (n *numbered) watch(tb *table, seat int, changes ...func(*lockstep.Config)) *peer {
	p := tb.join(append(changes, spectate)...)
	p.onEvent = func(e lockstep.Event) {
		if e.Kind == lockstep.Started {
			p.Sim().Watch(func(now sim.Progress) {
				if now.Cause == sim.Stepped {
					n.acted = append(n.acted, now.Inputs[seat].Orders...)
				}
			})
		}
	}
	return tb.admit(p)
}

func sameData(a, b ticklite.Order) bool { return string(a.Data) == string(b.Data) }

func TestOrdersActOnceAndInOrderAcrossAReconnectOrResync(t *testing.T) {
	t.Parallel()
	eachSeed(t, 5, func(t *testing.T, seed uint64) {
		const spoilAt, resync = 20, 0
		upset := seed % 5
		tb := newTable(t, seed, weather(seed), lockstep.Config{Game: spoiledToy(spoilAt, false), Players: 2, Depth: int(seed % 2 * 8)})
		tb.frame, tb.limits.Timeout = 8*ms, 1000*ms
		n := number(tb, 1, spoilAt+2)
		other := tb.admit(tb.join())
		watcher := n.watch(tb, 1)
		tb.until("the spectator to be ready", watcher.Flushed)
		back := tb.admit(tb.join(func(c *lockstep.Config) { c.Game = spoiledToy(spoilAt, upset == resync) }))
		tb.until("the burst", func() bool { return len(n.given) > 3000 })
		switch upset {
		case 1: // before anyone has noticed
			back.reconnect()
		case 2: // the room has agreed on ticks past the leave
			back.up.Cut()
			tb.run(tb.limits.Timeout + 300*ms)
			back.reconnect()
		case 3: // it is told of its leave
			back.idle = true
			tb.until("its removal", func() bool { return back.conn.Refusal() != nil })
			back.idle = false
			tb.until("the news", func() bool { return errors.Is(back.err, lockstep.ErrRemoved) })
			back.reconnect()
		case 4: // and again while it sends them anew
			back.reconnect()
			tb.until("its seat", func() bool { return back.Status().Phase == lockstep.Playing })
			tb.run(40 * ms)
			back.reconnect()
		}
		tb.until("its seat", func() bool {
			return len(back.heard(lockstep.Resynced)) > 0 && back.Status().Phase == lockstep.Playing
		})
		tb.playTo(other.Status().Tick + 30)
		n.stop = true
		tb.playTo(back.Status().Tick + 40)
		if !slices.EqualFunc(n.acted, n.given, sameData) || len(back.heard(lockstep.Unsure)) > 0 {
			t.Errorf("%d orders were given, and %d acted\n%v", len(n.given), len(n.acted), tb)
		}
	})
}

// The relay remembers only a seat's latest leave, which here is another session's.
func TestOrdersOfUnknownFateAreToldOfAndNotDoubled(t *testing.T) {
	t.Parallel()
	tb := newTable(t, 0, calm, lockstep.Config{Players: 2, Depth: 8})
	n := number(tb, 1, 0)
	other := tb.admit(tb.join())
	n.watch(tb, 1)
	back := tb.admit(tb.join())
	tb.playTo(20)
	back.up.Cut()
	tb.run(200 * ms)
	n.stop = true
	usurper := tb.join(func(c *lockstep.Config) { c.Ticket = back.Status().Ticket })
	tb.playTo(80, other, usurper)
	back.reconnect()
	tb.playTo(140, other, back)
	unsure := back.heardOnce(lockstep.Unsure).Orders
	sure := len(n.given) - len(unsure)
	if len(n.acted) < sure || len(n.acted) >= len(n.given) ||
		!slices.EqualFunc(n.acted, n.given[:len(n.acted)], sameData) || !slices.EqualFunc(unsure, n.given[sure:], sameData) {
		t.Errorf("of %d orders, %d acted and %d are in doubt", len(n.given), len(n.acted), len(unsure))
	}
}

package lockstep_test

import (
	"fmt"
	"log"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	rope   = attributes.DefineGlobal[int64]("rope")
	tugged = ticklite.Define[tug]("tug")
)

type tug struct{ pull int64 }

func (t *tug) Calculate(v *ticklite.View) {
	t.pull = int64(v.Held(0).Buttons) - int64(v.Held(1).Buttons)
}
func (t *tug) Apply(w *ticklite.Writer) { rope.Set(w, rope.Get(w)+t.pull) }

// Two peers play a tug of war. Here their packets go straight to a relay's core. A
// game sends them to a relay over a network, with package online or by itself.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	game := sim.Config{
		Definitions: []sim.Definition{rope, tugged},
		Setup:       func(w *ticklite.Writer) { tugged.Add(w, tug{}) },
	}
	relay, err := room.New(room.Limits{})
	check(err)
	var peers [2]*lockstep.Session
	var conns [2]*room.Conn
	for i := range peers {
		peers[i], err = lockstep.New(lockstep.Config{Game: game, Room: "tug", Players: 2, Depth: 8, LastTick: 100}, 0)
		check(err)
		conns[i], err = relay.Open(false, nil, 0)
		check(err)
	}

	for now := time.Duration(0); now < 2*time.Second; now += time.Second / 60 {
		for i, session := range peers {
			for packet := conns[i].Packet(nil, now); packet != nil; packet = conns[i].Packet(nil, now) {
				check(session.Receive(packet, now))
			}
			check(session.Advance(now, func(cadence.Tick) ticklite.Input {
				return ticklite.Input{Held: ticklite.Held{Buttons: uint64(3 - i)}}
			}))
			for packet := session.Packet(nil, now); packet != nil; packet = session.Packet(nil, now) {
				conns[i].Receive(packet, now)
			}
			for event, ok := session.Event(); ok; event, ok = session.Event() {
				fmt.Printf("peer %d: %v\n", i, event)
			}
		}
	}

	for i, session := range peers {
		view, err := session.Sim().Pin()
		check(err)
		fmt.Printf("peer %d: %v at tick %d, with the rope at %d\n", i, session.Status().Phase, view.Tick(), rope.Get(view))
		view.Release()
		check(session.Close())
	}
	// Output:
	// peer 0: welcomed to seat 0
	// peer 1: welcomed to seat 1
	// peer 0: started at tick 0
	// peer 1: started at tick 0
	// peer 0: finished at tick 100, with the rope at 100
	// peer 1: finished at tick 100, with the rope at 100
}

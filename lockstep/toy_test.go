package lockstep_test

import (
	"log/slog"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The toy game has one entity, the pot. Every input stirs it, so that any input
// that is lost, doubled or moved changes it for good.
var (
	pot  = attributes.Define[potState]("pot")
	coin = ticklite.DefineCommand[int64]("coin")
	cook = ticklite.Define[stir]("cook")
	// badCook has the same rules, and other code.
	badCook = ticklite.Define[spoil]("cook")
)

type potState struct {
	Stirred    uint64
	Coins, Sum int64
}

const (
	toySeats = 8
	// trigger is a button that panics if seat 0 holds it for two ticks running.
	trigger = 1 << 40
)

type stir struct{ SpoilAt cadence.Tick }

func (*stir) Calculate(*ticklite.View) {}

func (*stir) Apply(w *ticklite.Writer) {
	p := pot.Get(w, w.Owner())
	if w.Held(0).Buttons&ticklite.HeldAt(w, 0, w.Tick()).Buttons&trigger != 0 {
		panic("the trigger was held")
	}
	for seat := range toySeats {
		p.Stirred = p.Stirred*31 + w.Held(seat).Buttons
	}
	for _, worth := range coin.All(w) {
		p.Coins, p.Sum = p.Coins+1, p.Sum+worth
	}
	pot.Set(w, w.Owner(), p)
}

// spoil is stir, except in the step that makes SpoilAt.
type spoil stir

func (*spoil) Calculate(*ticklite.View) {}

func (s *spoil) Apply(w *ticklite.Writer) {
	(*stir)(s).Apply(w)
	if w.Tick()+1 == s.SpoilAt {
		p := pot.Get(w, w.Owner())
		p.Sum += 1000
		pot.Set(w, w.Owner(), p)
	}
}

// toy returns the toy game at 120 Hz.
func toy(systems ...harvester.System) sim.Config { return spoiledToy(0, false, systems...) }

// spoiledToy returns the toy game as a good or a bad build has it. They part at a tick.
func spoiledToy(at cadence.Tick, bad bool, systems ...harvester.System) sim.Config {
	config := sim.Config{
		Definitions: []sim.Definition{pot, coin, cook}, Systems: systems, Workers: 1, Logger: slog.New(slog.DiscardHandler),
		Setup: func(w *ticklite.Writer) {
			id := w.Spawn()
			if pot.Set(w, id, potState{}); bad {
				badCook.Add(w, spoil{at}, ticklite.Owner(id))
			} else {
				cook.Add(w, stir{at}, ticklite.Owner(id))
			}
		},
	}
	if bad {
		config.Definitions[2] = badCook
	}
	return config
}

// restless is a player whose buttons change on every tick, and who drops a coin on
// about one in eight.
func restless(seed uint64) func(seat int, tick cadence.Tick) ticklite.Input {
	return func(seat int, tick cadence.Tick) ticklite.Input {
		x := (seed<<32 ^ uint64(seat)<<24 ^ uint64(tick)) * 0x9e3779b97f4a7c15
		input := ticklite.Input{Held: ticklite.Held{Buttons: x>>56<<1 | uint64(tick&1)}}
		if x>>40&7 == 0 {
			input.Orders = []ticklite.Order{coin.Order(int64(x >> 48))}
		}
		return input
	}
}

package locksteptest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The worst network. At both, the relay's default timeout may already remove a peer.
const (
	maxLatency = time.Second
	maxLoss    = 50
)

// Options adjusts a check. The zero value is two players on a perfect network.
type Options struct {
	// Players is the number of peers, 2 by default.
	Players int
	// Ticks is the steps that they take, by default simtest.DefaultTicks.
	Ticks int64
	// Seed keys the network's faults and the default input. Zero picks one. The game
	// keeps its own Config.Seed.
	Seed uint64
	// Input returns a seat's input for the step from a tick, and is asked once for
	// each. By default each holds random buttons and sticks, and gives no orders.
	Input func(seat int, from cadence.Tick) ticklite.Input

	// Delay and Depth are as in lockstep.Config. Without a Depth nothing rolls back.
	Delay, Depth int

	// Latency is one way between a peer and the relay, and each packet takes up to
	// Jitter longer. Either may be up to a second.
	Latency, Jitter time.Duration
	// LossPercent is how many in a hundred packets are lost, up to 50.
	LossPercent int
}

// check leaves Players, Delay and Depth to lockstep.New.
func (o Options) check() error {
	switch {
	case o.Players < 1:
		return fmt.Errorf("Options.Players is %d: use a positive count, or 0 for 2", o.Players)
	case o.Ticks < 1 || o.Ticks > int64(wire.MaxTick):
		return fmt.Errorf("Options.Ticks is %d: use up to %d, or 0 for %d", o.Ticks, int64(wire.MaxTick), simtest.DefaultTicks)
	case min(o.Latency, o.Jitter) < 0 || max(o.Latency, o.Jitter) > maxLatency:
		return fmt.Errorf("Options.Latency is %v and Jitter %v: use 0 to %v for each", o.Latency, o.Jitter, maxLatency)
	case o.LossPercent < 0 || o.LossPercent > maxLoss:
		return fmt.Errorf("Options.LossPercent is %d: use 0 to %d", o.LossPercent, maxLoss)
	}
	return nil
}

func (o Options) withDefaults() Options {
	o.Players, o.Ticks = cmp.Or(o.Players, 2), cmp.Or(o.Ticks, simtest.DefaultTicks)
	o.Seed = cmp.Or(o.Seed, 1+rand.Uint64N(999_999_999))
	return o
}

// holdTicks is how long a default player keeps the same buttons and sticks, so that
// some predictions are right and some are wrong.
const holdTicks = 5

func (o Options) input(seat int, from cadence.Tick) (input ticklite.Input) {
	if o.Input != nil {
		return o.Input(seat, from)
	}
	r := fixed.NewRand(o.Seed, uint64(from/holdTicks), uint64(seat))
	input.Held.Buttons = r.Uint64()
	for i := range input.Held.Sticks {
		input.Held.Sticks[i] = r.Direction().Scale(r.Q32())
	}
	return input
}

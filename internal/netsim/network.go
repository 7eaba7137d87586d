// Package netsim is a network on simulated time, whose every fault comes from one seed.
//
// Make a [Network] with [New], and a pair of ends for each connection with
// [Network.Pipe]. Then call [End.Send], [Network.Advance] and [End.Receive] in
// a loop. Nothing here is safe for concurrent use.
package netsim

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// Conditions describe one direction of a pipe. The zero value is perfect and instant.
type Conditions struct {
	// Delay is one way. Each packet takes up to Jitter longer, which may reorder them.
	Delay, Jitter time.Duration
	// The percentages of packets that are lost, that arrive twice, and that are
	// held back for up to twice Delay plus 50 ms.
	Loss, Duplicate, Reorder int
	// Uptime and Outage are the mean lengths of the spells in which the path works
	// and is partitioned. With no Outage it always works.
	Uptime, Outage time.Duration
	// Rate is the capacity in bytes a second, or zero for no limit. A packet that
	// would wait longer than Queue for its turn is lost; zero means one second.
	Rate  int
	Queue time.Duration
	// Reliable makes the path act like TCP: every packet arrives once and in order. A
	// loss costs a round trip, a partition its length, and later packets wait behind.
	Reliable bool
}

func (c Conditions) check() {
	if min(c.Loss, c.Duplicate, c.Reorder, c.Rate) < 0 || max(c.Loss, c.Duplicate, c.Reorder) > 100 ||
		min(c.Delay, c.Jitter, c.Uptime, c.Outage, c.Queue) < 0 {
		panic(fmt.Sprintf("netsim: percentages are 0 to 100 and nothing is negative, unlike in %+v", c))
	}
	if c.Outage > 0 && c.Uptime == 0 || c.Reliable && c.Loss == 100 {
		panic("netsim: a path with an Outage needs an Uptime, and a reliable one a Loss under 100; to stop it, use Cut")
	}
}

// Network is a clock and a source of pipes.
type Network struct {
	seeds *rand.Rand
	now   time.Duration
}

// New returns a network at time zero.
func New(seed uint64) *Network { return &Network{seeds: rand.New(rand.NewPCG(seed, 0))} }

// Now returns the simulated time.
func (n *Network) Now() time.Duration { return n.now }

// Advance moves the time on by d, which must not be negative.
func (n *Network) Advance(d time.Duration) {
	if d < 0 {
		panic("netsim: time cannot go back")
	}
	n.now += d
}

// Pipe returns the ends of a new connection, with c in both directions. Each
// direction draws its own numbers, so traffic on one never changes another's luck.
// It panics if c is out of range.
func (n *Network) Pipe(c Conditions) (a, b *End) {
	a = &End{network: n, luck: n.fork(), weather: n.fork()}
	b = &End{network: n, luck: n.fork(), weather: n.fork(), peer: a}
	a.peer = b
	a.Set(c)
	b.Set(c)
	return a, b
}

func (n *Network) fork() *rand.Rand { return rand.New(rand.NewPCG(n.seeds.Uint64(), n.seeds.Uint64())) }

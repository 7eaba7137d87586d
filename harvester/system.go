// Package harvester lets a system that runs on its own threads and clock take
// part in a deterministic simulation.
//
// A [System] is given a [Window] every Width ticks: a frozen view of the world,
// and Width-Lag ticks of time to think. It writes requests in a [Batch] for each
// agent, from any goroutines, in any order. A harvester ticklite gathers them
// and, exactly Width ticks after the view, issues them all in a sorted order. So
// when the system ran, and how long it took, never reach the simulation.
//
// List systems in sim.Config.Systems.
package harvester

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Limits on systems and their blocks. A block is all the batches of one window.
const (
	MaxSystems       = 256
	MaxNameBytes     = 64
	MaxBlockRequests = 1 << 20
	MaxBlockBytes    = 64 << 20

	DefaultTimeout = 10 * time.Second
)

// System is an outside system. It is mirrored: every peer runs it, so it must
// make the same requests whenever it is shown the same view.
type System struct {
	// Name orders the blocks of systems that expire on the same tick.
	Name string
	// Width is the ticks from one window to the next, and from a window's view to
	// its effect. The default is 8.
	Width int
	// Lag is the ticks from a window's view to the call of Run, below Width.
	Lag int
	// Offset is the tick of the first view, below Width. Different offsets spread
	// systems' work over different ticks.
	Offset int
	// Run thinks about one window. It is called on a goroutine of its own, and
	// never while its last call is still going. The window closes when it
	// returns; an error or a panic discards every batch. ctx is cancelled when
	// the result is no longer wanted.
	Run func(ctx context.Context, w *Window) error
	// Timeout is how long a step waits for a late window before it gives an
	// error. The default is DefaultTimeout. It never affects a result.
	Timeout time.Duration
}

func (s System) cadence() cadence.Window {
	return cadence.Window{Width: s.Width, Lag: s.Lag, Offset: s.Offset}.WithDefaults()
}

func (s System) check() error {
	switch {
	case state.CheckName(s.Name) != nil || len(s.Name) > MaxNameBytes:
		return fmt.Errorf("Name must be 1 to %d bytes of printable text", MaxNameBytes)
	case s.Run == nil:
		return errors.New("Run is nil: set it to the function that thinks about a window")
	case s.Timeout < 0:
		return fmt.Errorf("Timeout is %v: use a positive duration, or 0 for %v", s.Timeout, DefaultTimeout)
	}
	return s.cadence().Check()
}

// Package harvester lets a system that runs on its own threads and clock take
// part in a deterministic simulation.
//
// A [System] is given a [Window] every Width ticks: a frozen view of the world,
// and Width-Lag ticks of time to think. It writes requests in a [Batch] for each
// agent, from any goroutines, in any order. A harvester ticklite gathers them
// and, exactly Width ticks after the view, issues them all in a sorted order. So
// when the system ran, and how long it took, never reach the simulation.
//
// List systems in sim.Config.Systems. For work on demand there is [DefineJob].
package harvester

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Limits on systems and their blocks. A block is all the batches of one window.
const (
	MaxSystems       = 256
	MaxNameBytes     = 64
	MaxBlockRequests = 1 << 20
	MaxBlockBytes    = 64 << 20
	MaxSnapshotBytes = 1 << 20
	// MaxVerdictLead is how many ticks early a verdict may be accepted.
	MaxVerdictLead = 4096

	DefaultTimeout = 10 * time.Second
	// DefaultMaxAge is in Widths.
	DefaultMaxAge = 32
)

// System is an outside system. It needs a Name, and either Run or an Inbox.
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
	// Mode is Mirrored by default.
	Mode Mode
	// Late is the policy of an owned system, and MaxAge the most ticks from a view
	// to its effect under Defer: by default DefaultMaxAge Widths.
	Late   Late
	MaxAge int

	// Run thinks about one window. It is called on a goroutine of its own, and
	// never while its last call is still going. The window closes when it
	// returns; an error or a panic discards every batch. ctx is cancelled when
	// the result is no longer wanted.
	Run func(ctx context.Context, w *Window) error
	// Inbox, in place of Run, lets the host poll for windows.
	Inbox *Inbox
	// Snapshot and Restore, both or neither, carry a memory of the system's own
	// through saves and rollbacks. Snapshot is called after each window, and its
	// bytes go into the state with the block, so a mirrored system's must be the
	// same on every peer. Restore is called before a window that follows a Break,
	// with the last bytes that its view holds: none means a fresh start.
	Snapshot func() ([]byte, error)
	Restore  func([]byte) error
	// Close, if not nil, is called when the simulation closes, perhaps while a
	// cancelled call of Run is still going.
	Close func() error
	// Timeout is how long a step waits for a late window before it gives an
	// error. The default is DefaultTimeout. It never affects a result.
	Timeout time.Duration
}

func (s System) cadence() pacing.Window {
	return pacing.Window{Width: s.Width, Lag: s.Lag, Offset: s.Offset}.WithDefaults()
}

func (s System) check() error {
	if err := cmp.Or(checkSource(s.Name, s.Timeout), s.cadence().Check()); err != nil {
		return err
	}
	switch {
	case strings.HasPrefix(s.Name, jobPrefix):
		return fmt.Errorf("a Name that starts with %q is kept for jobs: choose another", jobPrefix)
	case s.Run == nil && s.Inbox == nil:
		return errors.New("Run is nil: set it to the function that thinks about a window, or set Inbox")
	case s.Run != nil && s.Inbox != nil:
		return errors.New("both Run and Inbox are set: keep one")
	case (s.Snapshot == nil) != (s.Restore == nil):
		return errors.New("only one of Snapshot and Restore is set: set both or neither")
	case s.Mode > Owned || s.Late > Defer:
		return errors.New("Mode or Late is not one of the constants: use Mirrored or Owned, and Wait, Drop or Defer")
	case s.Mode == Mirrored && s.Late != Wait:
		return errors.New("a mirrored system cannot be dropped or deferred, as peers would disagree on when: set Mode to Owned")
	case s.MaxAge != 0 && (s.Late != Defer || s.MaxAge < s.cadence().Width || s.MaxAge > ticklite.MaxTicks):
		return fmt.Errorf("MaxAge is %d: set Late to Defer and use from the Width to %d ticks, or leave it 0", s.MaxAge, ticklite.MaxTicks)
	}
	return nil
}

func checkSource(name string, timeout time.Duration) error {
	switch {
	case state.CheckName(name) != nil || len(name) > MaxNameBytes:
		return fmt.Errorf("Name must be 1 to %d bytes of printable text", MaxNameBytes)
	case timeout < 0:
		return fmt.Errorf("Timeout is %v: use a positive duration, or 0 for %v", timeout, DefaultTimeout)
	}
	return nil
}

// Package shadow lets any goroutine read the world as it was, while ticks go on.
//
// Each step appends a delta to a bounded chain: the pages of state that it
// changed. A [Realm] trails the live world along that chain by a fixed number of
// ticks. Pinning gives a [View], an immutable picture of one tick that answers
// every query exactly as the live world did then.
//
// Get a realm from sim.Sim.Realm, or a view from sim.Sim.Pin. An outside system
// is handed a view with each window.
package shadow

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
)

// MaxViews is the most views that a host may hold at once on one simulation.
// The views of outside systems' windows do not count.
const MaxViews = 256

// chain hands out the realms and views of one simulation. Package sim makes and
// drives it. It is safe from any goroutine.
type chain struct {
	world   atomic.Pointer[state.World]
	history int
	held    atomic.Int32

	mu      sync.Mutex
	reach   int // what the world must retain with no realm
	deepest int // the greatest lag of a realm
}

// Retain makes a world keep its history, and reach ticks before that for what a
// state reads, and as much again as the deepest realm trails. Every realm is then
// right after the deepest rollback.
func (c *chain) Retain(w *state.World, reach int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reach = reach
	w.Store.Retain(c.history + reach + c.deepest)
}

// Follow moves every realm to a world that has a committed state.
func (c *chain) Follow(w *state.World) {
	c.mu.Lock()
	defer c.mu.Unlock()
	w.Store.Retain(c.history + c.reach + c.deepest) // a realm may have been made since Retain
	c.world.Store(w)
}

// World returns the world that the realms follow.
func (c *chain) World() *state.World { return c.world.Load() }

// Deepest returns the greatest lag that a realm was made with.
func (c *chain) Deepest() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.deepest
}

// Realm returns a realm that trails by lag ticks.
func (c *chain) Realm(lag int) (*Realm, error) {
	if lag < 0 || lag > c.history {
		return nil, fmt.Errorf("a realm cannot trail by %d ticks: use 0 to %d, or raise Config.History", lag, c.history)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deepest = max(c.deepest, lag)
	c.World().Store.Retain(c.history + c.reach + c.deepest)
	return &Realm{c, cadence.Tick(lag)}, nil
}

// PinNewest returns a view of the current state.
func (c *chain) PinNewest() (*View, error) { return (&Realm{chain: c}).Pin() }

// PinAt returns a view of a tick within the history.
func (c *chain) PinAt(tick cadence.Tick) (*View, error) {
	return c.pinForHost(func(oldest, newest cadence.Tick) (cadence.Tick, error) {
		if first := max(oldest, newest-cadence.Tick(c.history)); tick < first || tick > newest {
			return 0, fmt.Errorf("cannot pin tick %d: the history holds ticks %d to %d; Config.History sets its length", tick, first, newest)
		}
		return tick, nil
	})
}

// pinWindow returns the view of a window that starts at a
// retained tick.
func pinWindow(w *state.World, start cadence.Tick, width int) *View {
	v, _ := pin(w, width-1, func(_, _ cadence.Tick) (cadence.Tick, error) { return start, nil })
	return v
}

type choice = func(oldest, newest cadence.Tick) (cadence.Tick, error)

func (c *chain) pinForHost(choose choice) (*View, error) {
	if c.held.Add(1) > MaxViews {
		c.held.Add(-1)
		return nil, fmt.Errorf("the limit of %d held views is reached: Release each view when it has been read", MaxViews)
	}
	v, err := pin(c.World(), 0, choose)
	if err != nil {
		c.held.Add(-1)
		return nil, err
	}
	v.held = &c.held
	return v, nil
}

func pin(w *state.World, recent int, choose choice) (*View, error) {
	// The tick before is always held, since the view's delta is read against it.
	held, err := w.Store.Pin(max(w.Lookback(), recent, 1), choose)
	if err != nil {
		return nil, err
	}
	at := held.Newest()
	v := &View{hash: at.Hash}
	v.access = state.Access{World: w, At: at, Tick: at.Tick, Pin: held, Recent: recent, WhyClosed: ErrReleased}
	v.reads = v.access.Reads()
	return v, nil
}

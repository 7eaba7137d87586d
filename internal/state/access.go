package state

import (
	"fmt"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Access is one caller's way into a world: the live state during a step, a
// pinned snapshot, or a batch that records writes for later.
type Access struct {
	World *World
	// At is the snapshot to read, or nil for the live state.
	At *store.Snapshot
	// Batch, if not nil, takes every write as a request. A batch cannot read.
	Batch *Batch
	// Tick is the number of the state that is read. During the step from t to
	// t+1 it is t.
	Tick cadence.Tick
	// Pin holds At and the past behind it.
	Pin *store.Pin
	// Recent is how many ticks before its own the caller may see events and
	// inputs for, whatever their lookback: Width-1 in a window.
	Recent int

	// Closed makes every later use panic with WhyClosed.
	Closed    atomic.Bool
	WhyClosed error
}

// Reader is a ticklite's View or Writer, or a pinned view.
type Reader interface {
	reads() *Access
}

// Writer is a ticklite's Writer, or a request batch.
type Writer interface {
	writes() *Access
	shortcut(*Def) *Shortcut
	Spawn() entity.ID
	Despawn(id entity.ID)
}

// Requester is a request batch.
type Requester interface {
	requests() *Access
}

// Reads makes the type that embeds it a Reader.
type Reads struct{ access *Access }

// Writes makes the type that embeds it a Writer.
type Writes struct {
	access    *Access
	shortcuts *Shortcuts
}

// Requests makes the type that embeds it a Requester.
type Requests struct{ access *Access }

func (r Reads) reads() *Access       { return r.access.Open() }
func (w Writes) writes() *Access     { return w.access.Open() }
func (r Requests) requests() *Access { return r.access.Open() }

// Spawn makes an entity, or requests one.
func (w Writes) Spawn() entity.ID { return w.writes().Spawn() }

// Despawn ends an entity, or requests that.
func (w Writes) Despawn(id entity.ID) { w.writes().Despawn(id) }

// Reads returns a Reader over a.
func (a *Access) Reads() Reads { return Reads{a} }

// Writes returns a Writer over a.
func (a *Access) Writes() Writes { return Writes{access: a} }

// Requests returns a Requester over a.
func (a *Access) Requests() Requests { return Requests{a} }

// Reading returns the access behind a Reader, and panics if it is closed.
func Reading(r Reader) *Access { return r.reads() }

// Writing returns the access behind a Writer, and panics if it is closed.
func Writing(w Writer) *Access { return w.writes() }

// Requesting returns the access behind a Requester, and panics if it is closed.
func Requesting(r Requester) *Access { return r.requests() }

// Open returns a, and panics if it is closed.
func (a *Access) Open() *Access {
	if a.Closed.Load() {
		panic(a.WhyClosed)
	}
	return a
}

// Fail reports a bad write. In a step it panics, which fails the step. In a
// batch it returns, and the batch fails when it is submitted.
func (a *Access) Fail(err error) {
	if a.Batch == nil {
		panic(err)
	}
	a.Batch.Fail(err)
}

// Past returns the committed state of a tick from Tick-lookback to Tick. Ticks
// before 0 read as state 0, and during setup the result is nil: the live state.
// For any other tick it panics, naming the setting to raise.
func (a *Access) Past(tick cadence.Tick, lookback int, setting string) *store.Snapshot {
	if tick > a.Tick || tick < a.Tick-cadence.Tick(lookback) {
		panic(a.outOfReach(tick, lookback, setting))
	}
	tick = max(tick, a.World.Origin)
	if a.Pin == nil {
		return a.World.Store.At(tick)
	}
	at := a.Pin.At(tick)
	if at == nil {
		panic(fmt.Errorf("tick %d was no longer retained when the view of tick %d was pinned: pin a later tick, or raise Config.History", tick, a.Tick))
	}
	return at
}

func (a *Access) outOfReach(tick cadence.Tick, lookback int, setting string) error {
	if tick > a.Tick {
		return fmt.Errorf("cannot read tick %d from tick %d: it is in the future", tick, a.Tick)
	}
	return fmt.Errorf("cannot read tick %d from tick %d: %s is %d; raise it to %d", tick, a.Tick, setting, lookback, a.Tick-tick)
}

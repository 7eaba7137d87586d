package shadow

import (
	"errors"
	"iter"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

// ErrReleased is what reading a released view panics with. In an outside
// system's Run it becomes that window's error.
var ErrReleased = errors.New("the view was read after its release: finish reading before Release, or before the system's Run returns")

type reads = state.Reads

// View is the world at one tick. It never changes, and any number of goroutines
// may read it: pass it to an attribute's Get, or query its Physics. Holding it
// never delays a step, and keeps only the memory of its own tick and lookback.
type View struct {
	reads
	access state.Access
	hash   uint64
	held   *atomic.Int32 // nil for a window's view

	borrowed bool
}

// Tick returns the number of the state that the view shows.
func (v *View) Tick() cadence.Tick { return v.access.Tick }

// Hash returns the hash of that state.
func (v *View) Hash() uint64 { return v.hash }

// Rate returns the ticks in a second.
func (v *View) Rate() int { return v.access.World.Rate }

// Alive reports whether an entity existed at the view's tick.
func (v *View) Alive(id entity.ID) bool { return v.access.Open().Alive(id) }

// Entities yields every entity in id order.
func (v *View) Entities() iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) { v.access.Open().Entities(yield) }
}

// Physics returns the bodies, their queries, and the events and changes of the
// step that made the view's tick.
func (v *View) Physics() physics.Space { return peek.Space(v.access.Open()) }

// Fragment is the hash of one named part of the state, such as
// "attributes/health". A part that holds nothing has hash 0.
type Fragment struct {
	Name string
	Hash uint64
}

// Fragments returns the parts that Hash is made of, in name order. Where two
// peers' hashes differ, these say in which part.
func (v *View) Fragments() []Fragment {
	a := v.access.Open()
	var fragments []Fragment
	a.World.Store.Fragments(a.At, func(name string, hash uint64) {
		fragments = append(fragments, Fragment{name, hash})
	})
	return fragments
}

// Release lets the view's memory be reused. Call it when every goroutine has
// finished reading. Calling it again does nothing.
func (v *View) Release() {
	if v.borrowed || v.access.Closed.Swap(true) {
		return
	}
	v.access.World.Store.Release(v.access.Pin)
	if v.held != nil {
		v.held.Add(-1)
	}
}

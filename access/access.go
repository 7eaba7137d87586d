// Package access names what a game's own functions take, so that one function serves
// a ticklite, an outside system and a renderer alike.
//
// Take a [Reader] to read the world and a [Writer] to change it. Only the runtime
// implements them, and later versions may add methods.
package access

import (
	"iter"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

// Reader is a *ticklite.View, *ticklite.Writer, *shadow.View or *harvester.Window.
// Pass it to an attribute's Get, a table's Get or a command's All.
type Reader interface {
	state.Reader
	// Tick returns the number of the state that is read: t in the step from t to t+1.
	Tick() cadence.Tick
	// Rate returns the ticks in a second.
	Rate() int
	// Alive reports whether an entity exists.
	Alive(id entity.ID) bool
	// Entities yields every entity in id order.
	Entities() iter.Seq[entity.ID]
	// Physics returns the bodies, their queries and the last step's events.
	Physics() physics.Space
}

// Writer is a *ticklite.Writer, which writes at once, or a *harvester.Batch, which
// writes when its block is issued. Pass it to an attribute's Set, a kind's Add or a
// physics input. It has the two methods that those types share:
//
//	Spawn() entity.ID
//	Despawn(id entity.ID)
type Writer = state.Writer

// Requirer is a *harvester.Batch, as the Require methods of attributes take it.
type Requirer = state.Requester

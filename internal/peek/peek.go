// Package peek reads a state.Access as a game would.
package peek

import (
	"iter"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

var spaceOf = hook.SpaceOf.(func(*state.Access) physics.Space)

// Space returns the physics of the state that a reads.
func Space(a *state.Access) physics.Space { return spaceOf(a) }

// Reader is an access.Reader. It is one pointer, so making an interface of it
// allocates nothing.
type Reader struct{ state.Reads }

// At returns a reader of the state that a reads.
func At(a *state.Access) Reader { return Reader{a.Reads()} }

// Tick implements access.Reader.
func (r Reader) Tick() cadence.Tick { return state.Reading(r).Tick }

// Rate implements access.Reader.
func (r Reader) Rate() int { return state.Reading(r).World.Rate }

// Alive implements access.Reader.
func (r Reader) Alive(id entity.ID) bool { return state.Reading(r).Alive(id) }

// Entities implements access.Reader.
func (r Reader) Entities() iter.Seq[entity.ID] { return state.Reading(r).Entities }

// Physics implements access.Reader.
func (r Reader) Physics() physics.Space { return Space(state.Reading(r)) }

package state

import (
	"reflect"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// Kind is a kind of ticklite, for a caller that knows its name but not its Go type.
type Kind struct {
	Name     string
	Schema   *codec.Type
	GoType   reflect.Type
	Defaults Timing
	// Service marks a kind that the runtime starts for work of its own.
	Service bool
	Instances
}

// Timing is what Every, Offset and For would be for a ticklite added now. A For of
// 0 has no end.
type Timing struct{ Every, Offset, For int64 }

// Instance is a running ticklite, with its fields in canonical bytes.
type Instance struct {
	ID    uint64
	Owner entity.ID
	Timing
	Fields []byte
}

// Instances reads and writes the ticklites of a Kind. Ids are in order of creation.
// The writes need the live state, and valid fields and timing.
type Instances interface {
	Count(a *Access) int
	IDs(a *Access) []uint64
	OwnedIDs(a *Access, owner entity.ID) []uint64
	Instance(a *Access, id uint64) (_ Instance, running bool)
	// Check returns why Put would refuse to start a ticklite. It reads no state.
	Check(in Instance) error
	// Put starts a ticklite or, given an ID, replaces its fields and timing.
	Put(a *Access, in Instance)
}

// Kinds returns the kinds of ticklite in name order.
func (w *World) Kinds() []Kind { return w.Ticklites.(interface{ Kinds() []Kind }).Kinds() }

// Now returns the state that a Timing counts from, which for a writer is the one being
// made, and the id of the last ticklite to be added.
func (a *Access) Now() (tick cadence.Tick, lastTicklite uint64) {
	return a.World.Ticklites.(interface {
		Now(*Access) (cadence.Tick, uint64)
	}).Now(a)
}

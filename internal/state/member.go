package state

import (
	"reflect"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
)

// Described is the handle of a kind of ticklite whose type was made at run time.
type Described struct {
	*Def
	Fields reflect.Type
}

// Member is one ticklite of a call that runs many. It is laid out as st_instance.
type Member struct {
	ID     uint64
	Owner  entity.ID
	Random fixed.Rand // as View.Rand would give it
	End    uint32     // Apply sets it to end the ticklite
	Ending uint32     // in Expire, a ticklite.Ending
}

// Methods is the code of a Described kind, for a ticklite's View and Writer. Each may
// be nil. states has the members' fields in canonical bytes, and may be changed. An
// error fails the step.
type Methods[View, Writer any] struct {
	Calculate     func(v View, members []Member, states []byte) error
	Apply, Expire func(w Writer, members []Member, states []byte) error
}

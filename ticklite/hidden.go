package ticklite

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// hiddenKind is a *kind, for generic code and exported types to hold. If they named
// that type, or scheduler, even in a method's signature, every package that uses them
// would compile the scheduler's generic tables again. The zero value is nil.
type hiddenKind struct{ pointer unsafe.Pointer }

func hide(k *kind) hiddenKind { return hiddenKind{unsafe.Pointer(k)} }

func reveal(h hiddenKind) *kind { return (*kind)(h.pointer) }

func schedulerOf(v *View) *scheduler { return v.scheduler.(*scheduler) }

func kindIn(a *state.Access, d *definition) *kind { return a.World.Part(d).(*kind) }

// fieldsOf returns nil if the ticklite is not running.
func fieldsOf(r access.Reader, d *definition, id ID) unsafe.Pointer {
	a := state.Reading(r)
	k := kindIn(a, d)
	at := k.scheduler.readable(a)
	if row, ok := k.find(at, id); ok {
		return k.values.At(at, row)
	}
	return nil
}

func expiryOf(r access.Reader, d *definition, id ID) cadence.Tick {
	a := state.Reading(r)
	k := kindIn(a, d)
	if row, ok := k.find(a.At, id); ok {
		return k.entries.In(a.At).At(row).Last
	}
	return 0
}

// cursor goes through the running ticklites among the rows that a kind had at first.
type cursor struct {
	access   *state.Access
	kind     hiddenKind
	at       *store.Snapshot
	row, end int
}

func newCursor(r access.Reader, d *definition) cursor {
	a := state.Reading(r)
	k := kindIn(a, d)
	at := k.scheduler.readable(a)
	return cursor{access: a, kind: hide(k), at: at, end: k.entries.In(at).Len()}
}

// next returns nil fields at the end.
func (c *cursor) next() (_ ID, fields unsafe.Pointer) {
	for k := reveal(c.kind); c.row < c.end; {
		c.access.Open()
		row := c.row
		c.row++
		if e := k.entries.In(c.at).At(row); e.running() {
			return e.ID, k.values.At(c.at, row)
		}
	}
	return 0, nil
}

package ticklite

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

// request adds a ticklite from a batch. Its target is the owner. Untyped code finds
// the value straight after the timing.
type request[T any] struct {
	Timing timing
	Value  T
}

// addition is a call of Kind.Add, apart from what depends on the kind's type.
type addition struct {
	access     *state.Access
	definition *definition
	kind       hiddenKind
	check      any // as in kind
	owner      entity.ID
	timing     timing
}

// begin returns false if there is nothing to add.
func (add *addition) begin(w access.Writer, d *definition, options []Option) bool {
	a := state.Writing(w)
	k := kindIn(a, d)
	s, err := k.defaults.with(options)
	if err == nil && s.phase != k.defaults.phase {
		err = errPhaseOnAdd
	}
	if err != nil {
		a.Fail(fmt.Errorf("adding %s: %w", d, err))
		return false
	}
	*add = addition{a, d, hide(k), k.check, s.owner, s.timing()}
	return !s.owned || s.owner != 0
}

func (add *addition) site() Site { return state.NewSite(add.access.World, add.owner != 0) }

// finish takes a request, and what the check said of its value.
func (add *addition) finish(request unsafe.Pointer, refusal error) ID {
	a, start := add.access, reveal(add.kind).start
	switch {
	case refusal == nil:
		if start.Record(a, add.owner, request); a.Batch == nil {
			return add.kind.add(a, add.owner, request)
		}
	case a.Batch != nil:
		start.Refuse(a, refusal)
	default:
		a.Fail(fmt.Errorf("adding %s: %w", add.definition, refusal))
	}
	return 0
}

// add starts the ticklite of a request in the live state.
func (h hiddenKind) add(a *state.Access, owner entity.ID, request unsafe.Pointer) ID {
	if owner != 0 && !a.Alive(owner) {
		return 0
	}
	k, t := reveal(h), (*timing)(request)
	if rows := k.entries.Len(); rows-*k.ended.In(nil) >= MaxRunning || rows >= 4*MaxRunning {
		panic(fmt.Errorf("cannot add ticklite %q: the limit is %d of a kind; give them a lifetime or an owner", k.name, MaxRunning))
	}
	s := k.scheduler
	last := s.lastID.Edit()
	*last++
	e := entry{ID: *last, Owner: owner, First: s.making + 1 + cadence.Tick(t.Offset), Period: cadence.Tick(t.Period)}
	if t.Life != 0 {
		e.Last = s.making + cadence.Tick(t.Life)
	}
	*k.entries.Append() = e
	fields := k.values.Append()
	k.codec.Assign(fields, unsafe.Add(request, unsafe.Sizeof(*t)))
	if k.onAdd != nil {
		k.onAdd(reflect.NewAt(k.goType, fields).Interface(), state.Timing{Every: t.Period, Offset: t.Offset, For: t.Life})
	}
	k.rows.Append().link = s.owners.link(owner, e.ID, k)
	k.disturb(k.entries.Len() - 1)
	return e.ID
}

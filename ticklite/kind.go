// Package ticklite runs a game's rules as many small objects, in two phases.
//
// A ticklite is a struct of plain data with methods. Calculate, which is optional,
// reads the world through a [View] and writes only the ticklite's own fields, so all
// that are due run in parallel. Apply changes the world through a [Writer], one at a
// time, ordered by phase, kind name and creation.
//
// Make a [Kind] once with [Define], list it in sim.Config.Definitions, and start
// instances with [Kind.Add]. Players act through [Input].
package ticklite

import (
	"iter"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Ticklite is what a pointer to a kind's struct implements. It may also be a
// [Calculator] and an [Expirer]. sim.New refuses a method of either's name that has
// another signature.
type Ticklite interface {
	Apply(w *Writer)
}

// Calculator is a Ticklite that reads the world in parallel with the others, before
// any Apply of the step. It may write only its own fields.
type Calculator interface {
	Calculate(v *View)
}

// Expirer is a Ticklite that acts when it ends, for whatever reason.
type Expirer interface {
	Expire(w *Writer, why Ending)
}

// Ending is why a ticklite ended.
type Ending uint8

// A ticklite that ends by Elapsed does so in its ordered slot, after its Apply
// if it is due. The others end as soon as the Apply that caused it returns.
const (
	Elapsed   Ending = iota // its lifetime ran out
	Finished                // it called Writer.End
	Cancelled               // Writer.Cancel named it
	Orphaned                // its owner was despawned
)

// ID names one ticklite. IDs count up from 1 in order of creation and are not
// reused. The zero ID is no ticklite.
type ID uint64

// Kind is the handle of a type of ticklite. It holds no state, so simulations
// can share it.
type Kind[T any] struct{ *definition }

type definition = state.Def

// Define returns the handle of a kind whose instances are of type T, which must
// be plain data. Unexported fields are state too. The options are the defaults
// for Add. T may have a Check method: see [Site].
func Define[T any, P interface {
	*T
	Ticklite
}](name string, options ...Option) Kind[T] {
	install := func(w *state.World) (any, error) {
		check := state.CheckOf[T]()
		calculate, _ := calculateOf((*T)(nil)).(func(*T, *View))
		k, err := installKind(w, name, options, store.RowTypeOf[T](), &caller[T, P]{calculate}, calculate != nil, check)
		if err != nil {
			return nil, err
		}
		start, err := state.NewVerb(w, state.Verb[request[T]]{
			Name: "start " + name,
			CheckOn: func(owner entity.ID, r request[T]) error {
				if err := r.Timing.check(); err != nil || check == nil {
					return err
				}
				return check(r.Value, state.NewSite(w, owner != 0))
			},
			Apply: func(a *state.Access, owner entity.ID, r request[T]) bool {
				return k.add(a, owner, unsafe.Pointer(&r)) != 0
			},
		})
		if err != nil {
			return nil, err
		}
		return k.startedBy(start.Raw), nil
	}
	return Kind[T]{state.NewDef("ticklite", name, install)}
}

// Add starts a ticklite, which first runs in the next step, or Offset steps
// after that. w is a *Writer or a *harvester.Batch. The result is zero if the
// owner is dead, and in a batch, where the ticklite does not exist yet.
func (x Kind[T]) Add(w access.Writer, value T, options ...Option) ID {
	var add addition
	if !add.begin(w, x.definition, options) {
		return 0
	}
	var refusal error
	if check, _ := add.check.(func(T, Site) error); check != nil {
		refusal = check(value, add.site())
	}
	r := request[T]{add.timing, value}
	return add.finish(unsafe.Pointer(&r), refusal)
}

// Get returns the fields of a running ticklite. Calculate sees them as they were
// before this step.
func (x Kind[T]) Get(r access.Reader, id ID) (value T, running bool) {
	if found := fieldsOf(r, x.definition, id); found != nil {
		return *(*T)(found), true
	}
	return value, false
}

// Expiry returns the state in whose making a running ticklite's lifetime will
// elapse, or 0 if it has none or is not running.
func (x Kind[T]) Expiry(r access.Reader, id ID) cadence.Tick { return expiryOf(r, x.definition, id) }

// All yields the running ticklites of this kind in order of creation.
func (x Kind[T]) All(r access.Reader) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) { each(r, x.definition, yield) }
}

func each[T any](r access.Reader, d *definition, yield func(ID, T) bool) {
	c := newCursor(r, d)
	for id, fields := c.next(); fields != nil && yield(id, *(*T)(fields)); {
		id, fields = c.next()
	}
}

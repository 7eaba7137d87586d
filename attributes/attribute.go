// Package attributes holds a game's data as named, typed columns over entities.
//
// Attributes are conserved: each value is hashed, kept for past reads and undone
// with a failed step, with no code from the game. Make a handle once with
// [Define], or [DefineGlobal] for one value for the whole world, and list it in
// sim.Config.Definitions. A handle holds no state, so simulations can share it.
//
// [DefineTags] marks entities, [DefineLink] relates them, and [DefineParent] makes
// some end with others.
package attributes

import (
	"iter"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

type definition = state.Def

// Attribute is a value of type T that any entity may have.
type Attribute[T any] struct {
	// ReadOnly is the same attribute without the methods that write. Export it
	// and keep the Attribute private, and the compiler decides who writes.
	ReadOnly[T]
}

// ReadOnly reads an Attribute.
type ReadOnly[T any] struct{ *definition }

// Define returns the handle of an attribute. T must be plain data; if it is
// not, sim.New says which field is at fault. It may have a Check method: see
// [ticklite.Site].
func Define[T any](name string, options ...Option) Attribute[T] {
	return Attribute[T]{ReadOnly[T]{state.NewDef("attribute", name, func(w *state.World) (any, error) {
		return install[T](w, name, options, false, store.RowTypeOf[row[T]]())
	})}}
}

// Get returns an entity's value: the zero T if it has none or is dead.
func (x ReadOnly[T]) Get(r access.Reader, id entity.ID) T {
	var a *state.Access
	if v, ok := r.(*ticklite.View); ok { // spares Calculate a call through the interface
		a = state.Reading(v)
	} else {
		a = state.Reading(r)
	}
	c, ok := a.World.Quick(x.definition).(*column)
	if !ok {
		c = columnIn(a, x.definition)
	}
	page := (*[store.PageRows]row[T])(c.rows.Rows(a.At, id.Slot()))
	if found := &page[id.Slot()&(store.PageRows-1)]; found.Entity == id {
		return found.Value // which is zero for the zero ID
	}
	var none T
	return none
}

// Has reports whether an entity is alive and has a value.
func (x ReadOnly[T]) Has(r access.Reader, id entity.ID) bool {
	a := state.Reading(r)
	return columnIn(a, x.definition).find(a.At, id) != nil
}

// At is Get in the state of a past tick, from the reader's own tick back to the
// attribute's Lookback. Any other tick panics, which fails the step or window.
func (x ReadOnly[T]) At(r access.Reader, id entity.ID, tick cadence.Tick) T {
	a := state.Reading(r)
	c := columnIn(a, x.definition)
	if found := c.find(c.past(a, tick), id); found != nil {
		return *(*T)(found)
	}
	var none T
	return none
}

// All yields the entities that have a value, in id order. In Apply the loop may
// write: it sees each entity as it is when its turn comes, and meets one that it
// spawned only if that took a vacant slot further on.
func (x ReadOnly[T]) All(r access.Reader) iter.Seq2[entity.ID, T] {
	return func(yield func(entity.ID, T) bool) { each(r, x.definition, yield) }
}

func each[T any](r access.Reader, d *definition, yield func(entity.ID, T) bool) {
	a := state.Reading(r)
	rows, slots := columnIn(a, d).rows, a.Slots()
	for index := 0; index*store.PageRows < slots; index++ {
		page := (*[store.PageRows]row[T])(rows.Page(a.At, index))
		for i := 0; page != nil && i < min(store.PageRows, slots-index*store.PageRows); i++ {
			if page[i].Entity == 0 {
				continue
			}
			if !yield(page[i].Entity, page[i].Value) {
				return
			}
			page = (*[store.PageRows]row[T])(rows.Page(a.Open().At, index)) // the loop body may have edited it
		}
	}
}

// Require makes a whole batch depend on the entity being alive, and Get giving
// this value, when the batch's turn comes. That keeps a stale plan from undoing
// a newer order.
func (x ReadOnly[T]) Require(b access.Requirer, id entity.ID, value T) {
	a := state.Requesting(b)
	columnIn(a, x.definition).require.(*state.Verb[T]).Do(a, id, value)
}

// Set gives an entity a value. It does nothing if the entity is dead.
func (x Attribute[T]) Set(w access.Writer, id entity.ID, value T) {
	if live, ok := w.(*ticklite.Writer); ok {
		if s := state.ShortcutOf(live, x.definition); s.Def == x.definition && s.Has(id.Slot()) && id != 0 {
			if r := (*row[T])(s.Row(id.Slot(), unsafe.Sizeof(row[T]{}))); r.Entity == id {
				r.Value = value
				return
			}
		}
	}
	a := state.Writing(w)
	c := columnIn(a, x.definition)
	c.set.(*state.Verb[T]).Do(a, id, value)
	c.leaveShortcut(w, a, x.definition)
}

// Remove takes an entity's value away, if it has one.
func (x Attribute[T]) Remove(w access.Writer, id entity.ID) {
	a := state.Writing(w)
	columnIn(a, x.definition).remove.Do(a, id, struct{}{})
}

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
	"errors"
	"iter"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

type (
	// Reader is a *ticklite.View, *ticklite.Writer, *shadow.View or
	// *harvester.Window.
	Reader = state.Reader
	// Writer is a *ticklite.Writer, which writes at once, or a
	// *harvester.Batch, which writes when its block is issued.
	Writer = state.Writer
	// Batch is a *harvester.Batch.
	Batch = state.Requester

	definition = state.Def
)

// Attribute is a value of type T that any entity may have.
type Attribute[T any] struct {
	// ReadOnly is the same attribute without the methods that write. Export it
	// and keep the Attribute private, and the compiler decides who writes.
	ReadOnly[T]
}

// ReadOnly reads an Attribute.
type ReadOnly[T any] struct{ *definition }

type row[T any] struct {
	Entity entity.ID // zero if the slot has no value
	Value  T
}

type column[T any] struct {
	reach
	rows              *store.Table[row[T]]
	set, add, require *state.Verb[T]
	remove            *state.Verb[struct{}]
}

// Define returns the handle of an attribute. T must be plain data; if it is
// not, sim.New says which field is at fault. It may have a Check method: see
// [ticklite.Site].
func Define[T any](name string, options ...Option) Attribute[T] {
	install := func(w *state.World) (any, error) {
		c := new(column[T])
		return c, c.install(w, name, options)
	}
	return Attribute[T]{ReadOnly[T]{state.NewDef("attribute", name, install)}}
}

func (c *column[T]) install(w *state.World, name string, options []Option) error {
	values, err := codec.For[T]()
	if err != nil {
		return err
	}
	if c.rows, err = store.NewTable[row[T]](w.Store, store.Spec{Name: "attributes/" + name}); err != nil {
		return err
	}
	var problems [5]error
	c.reach, problems[0] = declare(w, name, values.Schema().String(), options)
	c.set, problems[1] = state.NewVerb(w, state.Verb[T]{Name: "set " + name, CheckOn: setCheck[T](w, true), Apply: func(a *state.Access, id entity.ID, value T) bool {
		return c.update(a, id, value, replace[T])
	}})
	if sum := sumOf[T](); sum != nil {
		c.add, problems[2] = state.NewVerb(w, state.Verb[T]{Name: "add " + name, Apply: func(a *state.Access, id entity.ID, delta T) bool {
			return c.update(a, id, delta, sum)
		}})
	}
	c.remove, problems[3] = state.NewVerb(w, state.Verb[struct{}]{Name: "remove " + name, Apply: func(a *state.Access, id entity.ID, _ struct{}) bool {
		c.forget(id)
		return a.Alive(id)
	}})
	c.require, problems[4] = state.NewVerb(w, state.Verb[T]{Name: "require " + name, Guard: true, Apply: func(a *state.Access, id entity.ID, want T) bool {
		have, _ := c.lookup(nil, id)
		return a.Alive(id) && values.Equal(&have, &want)
	}})
	w.OnDespawn(c.forget)
	w.AddFace(state.Face{Name: name, Sort: state.SortAttribute, Schema: values.Schema(), GoType: reflect.TypeFor[T](), Values: columnFace[T]{c.rows, values}})
	return errors.Join(problems[:]...)
}

func replace[T any](_, value T) T { return value }

func (c *column[T]) update(a *state.Access, id entity.ID, arg T, combine func(old, arg T) T) bool {
	if has := id != 0 && c.rows.At(id.Slot()).Entity == id; !has && !a.Alive(id) {
		return false
	}
	r := c.rows.Edit(id.Slot())
	r.Entity, r.Value = id, combine(r.Value, arg)
	return true
}

func (c *column[T]) forget(id entity.ID) {
	if _, ok := c.lookup(nil, id); ok {
		*c.rows.Edit(id.Slot()) = row[T]{}
	}
}

func (c *column[T]) lookup(at *store.Snapshot, id entity.ID) (value T, ok bool) {
	if r := c.rows.In(at).At(id.Slot()); r.Entity == id {
		return r.Value, id != 0
	}
	return value, false
}

func (x ReadOnly[T]) in(a *state.Access) *column[T] { return a.World.Part(x.definition).(*column[T]) }

// Get returns an entity's value: the zero T if it has none or is dead.
func (x ReadOnly[T]) Get(r Reader, id entity.ID) T {
	a := state.Reading(r)
	c, ok := a.World.Quick(x.definition).(*column[T])
	if !ok {
		c = x.in(a)
	}
	if found := c.rows.In(a.At).At(id.Slot()); found.Entity == id {
		return found.Value // which is zero for the zero ID
	}
	var none T
	return none
}

// Has reports whether an entity is alive and has a value.
func (x ReadOnly[T]) Has(r Reader, id entity.ID) bool {
	a := state.Reading(r)
	_, ok := x.in(a).lookup(a.At, id)
	return ok
}

// At is Get in the state of a past tick, from the reader's own tick back to the
// attribute's Lookback. Any other tick panics, which fails the step or window.
func (x ReadOnly[T]) At(r Reader, id entity.ID, tick cadence.Tick) T {
	a := state.Reading(r)
	c := x.in(a)
	value, _ := c.lookup(c.past(a, tick), id)
	return value
}

// All yields the entities that have a value, in id order. In Apply the loop may
// write: it sees each entity as it is when its turn comes, and meets one that it
// spawned only if that took a vacant slot further on.
func (x ReadOnly[T]) All(r Reader) iter.Seq2[entity.ID, T] {
	return func(yield func(entity.ID, T) bool) { x.each(state.Reading(r), yield) }
}

func (x ReadOnly[T]) each(a *state.Access, yield func(entity.ID, T) bool) {
	rows, slots := x.in(a).rows, a.Slots()
	for index := 0; index*store.PageRows < slots; index++ {
		page := rows.In(a.At).Page(index)
		for i := 0; page != nil && i < min(store.PageRows, slots-index*store.PageRows); i++ {
			if page[i].Entity == 0 {
				continue
			}
			if !yield(page[i].Entity, page[i].Value) {
				return
			}
			page = rows.In(a.Open().At).Page(index) // the loop body may have edited it
		}
	}
}

// Require makes a whole batch depend on the entity being alive, and Get giving
// this value, when the batch's turn comes. That keeps a stale plan from undoing
// a newer order.
func (x ReadOnly[T]) Require(b Batch, id entity.ID, value T) {
	a := state.Requesting(b)
	x.in(a).require.Do(a, id, value)
}

// Set gives an entity a value. It does nothing if the entity is dead.
func (x Attribute[T]) Set(w Writer, id entity.ID, value T) {
	if live, ok := w.(*ticklite.Writer); ok {
		if s := state.ShortcutOf(live, x.definition); s.Def == x.definition && s.Has(id.Slot()) && id != 0 {
			if r := rowIn[T](s, id); r.Entity == id {
				r.Value = value
				return
			}
		}
	}
	a := state.Writing(w)
	c := x.in(a)
	c.set.Do(a, id, value)
	x.leaveShortcut(w, a, c)
}

// leaveShortcut lets a ticklite's later writes in this step go straight to any row
// that has a value and whose page has been copied. A journal, or a check, must
// hear of each.
func (x Attribute[T]) leaveShortcut(w Writer, a *state.Access, c *column[T]) {
	if live, ok := w.(*ticklite.Writer); ok && a.World.Journal == nil && c.set.CheckOn == nil {
		*state.ShortcutOf(live, x.definition) = state.Shortcut{Def: x.definition, Draft: c.rows.Draft()}
	}
}

func rowIn[T any](s *state.Shortcut, id entity.ID) *row[T] {
	return (*row[T])(s.Row(id.Slot(), unsafe.Sizeof(row[T]{})))
}

// Remove takes an entity's value away, if it has one.
func (x Attribute[T]) Remove(w Writer, id entity.ID) {
	a := state.Writing(w)
	x.in(a).remove.Do(a, id, struct{}{})
}

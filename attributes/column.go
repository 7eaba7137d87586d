package attributes

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// row is one slot of an attribute. Untyped code finds the value straight after the id.
type row[T any] struct {
	Entity entity.ID // zero if the slot has no value
	Value  T
}

func valueIn(row unsafe.Pointer) unsafe.Pointer { return unsafe.Add(row, unsafe.Sizeof(entity.ID(0))) }

// column is an installed Attribute or Global. It is not generic, since every package
// that uses an attribute would compile its methods again.
type column struct {
	reach
	global bool
	rows   *store.Raw // a table of row, or a global's cell
	goType reflect.Type
	codec  *codec.Raw

	set, add, require any // each a *state.Verb of goType
	remove            *state.Verb[struct{}]
	checked           bool // goType has a Check method
}

// install makes the column of an attribute whose rows are a row[T], or of a global.
func install[T any](w *state.World, name string, options []Option, global bool, rows store.RowType) (any, error) {
	c, err := newColumn(w, name, global, rows)
	if err != nil {
		return nil, err
	}
	var problems [6]error
	problems[5] = state.IdleCheck(reflect.TypeFor[T]())
	problems[0] = c.declare(w, name, options)
	set := state.Verb[T]{Name: "set " + name, Apply: func(a *state.Access, id entity.ID, value T) bool {
		to := c.claim(a, id)
		if to != nil {
			*(*T)(to) = value
		}
		return to != nil
	}}
	if check := state.CheckOf[T](); check != nil {
		c.checked = true
		set.CheckOn = func(_ entity.ID, value T) error { return check(value, state.NewSite(w, !global)) }
	}
	c.set, problems[1] = state.NewVerb(w, set)
	if kind := c.goType.Kind(); isNumber(kind) {
		c.add, problems[2] = state.NewVerb(w, state.Verb[T]{Name: "add " + name, Apply: func(a *state.Access, id entity.ID, delta T) bool {
			return addTo(c.claim(a, id), kind, unsafe.Pointer(&delta))
		}})
	}
	problems[3] = c.installRemove(w, name)
	c.require, problems[4] = state.NewVerb(w, state.Verb[T]{Name: "require " + name, Guard: true, Apply: func(a *state.Access, id entity.ID, want T) bool {
		return c.holds(a, id, unsafe.Pointer(&want))
	}})
	return c, errors.Join(problems[:]...)
}

func newColumn(w *state.World, name string, global bool, rows store.RowType) (_ *column, err error) {
	c, form := &column{global: global, goType: rows.Type}, store.FormCell
	if !global {
		c.goType, form = rows.Type.Field(1).Type, store.FormTable
	}
	if c.codec, err = codec.RawFor(c.goType); err != nil {
		return nil, err
	}
	c.rows, err = store.NewRaw(w.Store, store.Spec{Name: "attributes/" + name}, form, rows)
	return c, err
}

func (c *column) declare(w *state.World, name string, options []Option) (err error) {
	face, holds := state.Face{Name: name, Sort: state.SortAttribute, Schema: c.codec.Schema(), GoType: c.goType, Values: columnFace{c}}, c.codec.Schema().String()
	if c.global {
		face.Sort, face.Values, holds = state.SortGlobal, cellFace{c}, "global "+holds
	}
	w.AddFace(face)
	c.reach, err = declare(w, name, holds, options)
	return err
}

func (c *column) installRemove(w *state.World, name string) (err error) {
	if c.global {
		return nil
	}
	w.OnDespawn(c.forget)
	c.remove, err = state.NewVerb(w, state.Verb[struct{}]{Name: "remove " + name, Apply: func(a *state.Access, id entity.ID, _ struct{}) bool {
		c.forget(id)
		return a.Alive(id)
	}})
	return err
}

func columnIn(a *state.Access, d *definition) *column { return a.World.Part(d).(*column) }

// find returns an entity's value, or nil if it has none.
func (c *column) find(at *store.Snapshot, id entity.ID) unsafe.Pointer {
	if r := c.rows.At(at, id.Slot()); *(*entity.ID)(r) == id && id != 0 {
		return valueIn(r)
	}
	return nil
}

// claim returns a value to write, which is zero if it is new, or nil for a dead entity.
func (c *column) claim(a *state.Access, id entity.ID) unsafe.Pointer {
	if c.global {
		return c.rows.Edit(0)
	}
	if c.find(nil, id) == nil && !a.Alive(id) {
		return nil
	}
	r := c.rows.Edit(id.Slot())
	*(*entity.ID)(r) = id
	return valueIn(r)
}

// holds tests a requirement. Having no value counts as zero.
func (c *column) holds(a *state.Access, id entity.ID, want unsafe.Pointer) bool {
	if c.global {
		return c.codec.Equal(c.rows.At(nil, 0), want)
	}
	have := c.find(nil, id)
	if have == nil {
		have = valueIn(c.rows.Zero())
	}
	return a.Alive(id) && c.codec.Equal(have, want)
}

func (c *column) forget(id entity.ID) {
	if c.find(nil, id) != nil {
		c.rows.Clear(id.Slot())
	}
}

// leaveShortcut lets a ticklite's later writes in this step go straight to any row
// that has a value and whose page has been copied. A journal, or a check, must
// hear of each.
func (c *column) leaveShortcut(w access.Writer, a *state.Access, d *definition) {
	if live, ok := w.(*ticklite.Writer); ok && a.World.Journal == nil && !c.checked {
		*state.ShortcutOf(live, d) = state.Shortcut{Def: d, Draft: c.rows.Draft()}
	}
}

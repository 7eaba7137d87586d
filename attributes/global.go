package attributes

import (
	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Global is one value of type T for the whole world, such as a score or a map.
// It starts as the zero T.
type Global[T any] struct {
	// ReadOnlyGlobal is the same attribute without Set.
	ReadOnlyGlobal[T]
}

// ReadOnlyGlobal reads a Global.
type ReadOnlyGlobal[T any] struct{ *definition }

// DefineGlobal returns the handle of a Global. Globals and other attributes
// share one set of names.
func DefineGlobal[T any](name string, options ...Option) Global[T] {
	return Global[T]{ReadOnlyGlobal[T]{state.NewDef("attribute", name, func(w *state.World) (any, error) {
		return install[T](w, name, options, true, store.RowTypeOf[T]())
	})}}
}

// Get returns the value.
func (x ReadOnlyGlobal[T]) Get(r access.Reader) T {
	a := state.Reading(r)
	return *(*T)(columnIn(a, x.definition).rows.Rows(a.At, 0))
}

// At is Get in the state of a past tick, from the reader's own tick back to the
// attribute's Lookback. Any other tick panics, which fails the step or window.
func (x ReadOnlyGlobal[T]) At(r access.Reader, tick cadence.Tick) T {
	a := state.Reading(r)
	c := columnIn(a, x.definition)
	return *(*T)(c.rows.Rows(c.past(a, tick), 0))
}

// Require makes a whole batch depend on the value still being this one when the
// batch's turn comes.
func (x ReadOnlyGlobal[T]) Require(b access.Requirer, value T) {
	a := state.Requesting(b)
	columnIn(a, x.definition).require.(*state.Verb[T]).Do(a, 0, value)
}

// Set changes the value.
func (x Global[T]) Set(w access.Writer, value T) {
	a := state.Writing(w)
	columnIn(a, x.definition).set.(*state.Verb[T]).Do(a, 0, value)
}

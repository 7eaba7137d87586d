package attributes

import (
	"errors"
	"reflect"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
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

type single[T any] struct {
	reach
	cell              *store.Cell[T]
	set, add, require *state.Verb[T]
}

// DefineGlobal returns the handle of a Global. Globals and other attributes
// share one set of names.
func DefineGlobal[T any](name string, options ...Option) Global[T] {
	install := func(w *state.World) (any, error) {
		s := new(single[T])
		return s, s.install(w, name, options)
	}
	return Global[T]{ReadOnlyGlobal[T]{state.NewDef("attribute", name, install)}}
}

func (s *single[T]) install(w *state.World, name string, options []Option) error {
	values, err := codec.For[T]()
	if err != nil {
		return err
	}
	if s.cell, err = store.NewCell[T](w.Store, store.Spec{Name: "attributes/" + name}); err != nil {
		return err
	}
	var problems [4]error
	s.reach, problems[0] = declare(w, name, "global "+values.Schema().String(), options)
	s.set, problems[1] = s.verb(w, "set "+name, setCheck[T](w, false), replace[T])
	if sum := sumOf[T](); sum != nil {
		s.add, problems[2] = s.verb(w, "add "+name, nil, sum)
	}
	s.require, problems[3] = state.NewVerb(w, state.Verb[T]{Name: "require " + name, Guard: true, Apply: func(_ *state.Access, _ entity.ID, want T) bool {
		return values.Equal(s.cell.In(nil), &want)
	}})
	w.AddFace(state.Face{Name: name, Sort: state.SortGlobal, Schema: values.Schema(), GoType: reflect.TypeFor[T](), Values: cellFace[T]{s.cell, values}})
	return errors.Join(problems[:]...)
}

func (s *single[T]) verb(w *state.World, name string, check func(entity.ID, T) error, combine func(old, arg T) T) (*state.Verb[T], error) {
	return state.NewVerb(w, state.Verb[T]{Name: name, CheckOn: check, Apply: func(_ *state.Access, _ entity.ID, arg T) bool {
		value := s.cell.Edit()
		*value = combine(*value, arg)
		return true
	}})
}

func (x ReadOnlyGlobal[T]) in(a *state.Access) *single[T] {
	return a.World.Part(x.definition).(*single[T])
}

// Get returns the value.
func (x ReadOnlyGlobal[T]) Get(r Reader) T {
	a := state.Reading(r)
	return *x.in(a).cell.In(a.At)
}

// At is Get in the state of a past tick, from the reader's own tick back to the
// attribute's Lookback. Any other tick panics, which fails the step or window.
func (x ReadOnlyGlobal[T]) At(r Reader, tick cadence.Tick) T {
	a := state.Reading(r)
	s := x.in(a)
	return *s.cell.In(s.past(a, tick))
}

// Require makes a whole batch depend on the value still being this one when the
// batch's turn comes.
func (x ReadOnlyGlobal[T]) Require(b Batch, value T) {
	a := state.Requesting(b)
	x.in(a).require.Do(a, 0, value)
}

// Set changes the value.
func (x Global[T]) Set(w Writer, value T) {
	a := state.Writing(w)
	x.in(a).set.Do(a, 0, value)
}

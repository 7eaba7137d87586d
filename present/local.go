package present

import (
	"iter"
	"maps"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
)

// Local is an attribute of any Go type, such as a sprite, that only the render
// thread has. It is in no hash, save or message, and no ticklite's view leads to it.
// A value goes when its entity does, after that frame's events.
type Local[T any] struct {
	stage   *Stage
	values  map[entity.ID]local[T]
	dispose func(entity.ID, T)
}

// local has the world of its entity, since after a load the id may be another's.
type local[T any] struct {
	value T
	world *state.World
}

type locals interface {
	Remove(entity.ID)
	removeAllBut(*state.World)
}

// NewLocal returns a local attribute that lasts as long as the stage. If dispose is
// not nil, it is given each value that is replaced or removed, or goes with its
// entity, a load or the stage.
func NewLocal[T any](s *Stage, dispose func(entity.ID, T)) *Local[T] {
	l := &Local[T]{s, map[entity.ID]local[T]{}, dispose}
	s.locals = append(s.locals, l)
	return l
}

// Get returns an entity's value, if it has one.
func (l *Local[T]) Get(id entity.ID) (T, bool) {
	v, ok := l.values[id]
	return v.value, ok
}

// Set gives an entity a value. If the entity is not in the current frame, the value
// is disposed of at once.
func (l *Local[T]) Set(id entity.ID, value T) {
	s := l.stage
	if s.closed || !s.frame.View.Alive(id) {
		l.discard(id, value)
		return
	}
	old, had := l.values[id]
	l.values[id] = local[T]{value, s.frame.tween.to.access.World}
	if had {
		l.discard(id, old.value)
	}
}

// Remove takes an entity's value away, if it has one.
func (l *Local[T]) Remove(id entity.ID) {
	if old, had := l.values[id]; had {
		delete(l.values, id)
		l.discard(id, old.value)
	}
}

// All yields the entities that have a value, in no fixed order.
func (l *Local[T]) All() iter.Seq2[entity.ID, T] {
	return func(yield func(entity.ID, T) bool) {
		for id, v := range l.values {
			if !yield(id, v.value) {
				return
			}
		}
	}
}

func (l *Local[T]) discard(id entity.ID, value T) {
	if l.dispose != nil {
		l.dispose(id, value)
	}
}

func (l *Local[T]) removeAllBut(world *state.World) {
	for _, id := range slices.Sorted(maps.Keys(l.values)) {
		if l.values[id].world != world {
			l.Remove(id)
		}
	}
}

// dropLocals removes the values of entities that are gone, which after a load,
// when after is nil, is all of the old world's.
func (s *Stage) dropLocals(before, after *shadow.View) {
	if after == nil {
		for _, l := range s.locals {
			l.removeAllBut(s.frame.tween.to.access.World)
		}
	} else if len(s.locals) > 0 {
		state.Turnover(state.Reading(before), state.Reading(after), func(was, _ entity.ID) {
			for _, l := range s.locals {
				l.Remove(was)
			}
		})
	}
}

package state

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// slot is a row of the entity table.
type slot struct {
	Generation uint32
	// Next is occupied while the entity lives. In a vacant slot it is the next
	// vacant slot plus one, or 0.
	Next uint32
}

const (
	occupied = 1<<32 - 1
	// lastGeneration retires a slot, so an id never comes back. Higher
	// generations mark the provisional ids of a batch.
	lastGeneration = provisional - 1
)

type vacancies struct {
	First uint32 // slot plus one, or 0
}

func (w *World) installEntities() error {
	var problems [5]error
	w.entities, problems[0] = store.NewRaw(w.Store, store.Spec{Name: "entities"}, store.FormList, store.RowTypeOf[slot]())
	w.vacancies, problems[1] = store.NewCell[vacancies](w.Store, store.Spec{Name: "entities/vacant"})
	w.spawn, problems[2] = NewVerb(w, Verb[struct{}]{Name: "spawn"})
	w.despawn, problems[3] = NewVerb(w, Verb[struct{}]{Name: "despawn", Apply: despawn})
	w.requireAlive, problems[4] = NewVerb(w, Verb[struct{}]{
		Name: "require alive", Guard: true,
		Apply: func(a *Access, id entity.ID, _ struct{}) bool { return a.Alive(id) },
	})
	return errors.Join(problems[:]...)
}

func (w *World) slot(at *store.Snapshot, i int) *slot {
	return &(*[store.PageRows]slot)(w.entities.Rows(at, i))[i&(store.PageRows-1)]
}

// Alive reports whether an entity exists in the state that a reads.
func (a *Access) Alive(id entity.ID) bool {
	return *a.World.slot(a.At, id.Slot()) == slot{id.Generation(), occupied} && id>>32 < entity.Max
}

// Slots returns a bound on the slot of every entity so far. Unlike the extent of
// a table's pages it is part of the state, so a loop that spawns may stop there.
func (a *Access) Slots() int { return a.World.entities.Len(a.At) }

// Entities yields the living in id order.
func (a *Access) Entities(yield func(entity.ID) bool) {
	for i := range a.Slots() {
		s := a.Open().World.slot(a.At, i)
		if s.Next == occupied && !yield(entity.ID(i)<<32|entity.ID(s.Generation)) {
			return
		}
	}
}

// Spawn makes an entity. In a batch it returns a provisional id.
func (a *Access) Spawn() entity.ID {
	w := a.World
	if a.Batch != nil {
		id := a.Batch.nextProvisional()
		w.spawn.Do(a, id, struct{}{})
		return id
	}
	index := int(w.vacancies.In(nil).First) - 1
	if index >= 0 {
		w.vacancies.Edit().First = w.slot(nil, index).Next
	} else if index = w.entities.Len(nil); index < entity.Max {
		w.entities.Append()
	} else {
		panic(fmt.Errorf("cannot spawn: the limit is %d entities; despawn those that are no longer needed", entity.Max))
	}
	s := (*slot)(w.entities.Edit(index))
	*s = slot{s.Generation + 1, occupied}
	id := entity.ID(index)<<32 | entity.ID(s.Generation)
	Note(w.spawn, a, id, struct{}{})
	return id
}

// Despawn ends an entity, if it is alive.
func (a *Access) Despawn(id entity.ID) { a.World.despawn.Do(a, id, struct{}{}) }

// RequireAlive makes a batch depend on an entity being alive at issue.
func (a *Access) RequireAlive(id entity.ID) { a.World.requireAlive.Do(a, id, struct{}{}) }

func despawn(a *Access, id entity.ID, _ struct{}) bool {
	if !a.Alive(id) {
		return false
	}
	w := a.World
	w.doomed = w.doomed[:0]
	w.bury(id)
	for i := 0; i < len(w.doomed); i++ { //nolint:intrange // a burial can lengthen the queue
		if next := w.doomed[i]; a.Alive(next) {
			w.bury(next)
		}
	}
	return true
}

// Doom lets a function of OnDespawn despawn another entity, after those doomed
// before it. A queue, unlike nested calls, lets a chain be of any length.
func (w *World) Doom(id entity.ID) { w.doomed = append(w.doomed, id) }

func (w *World) bury(id entity.ID) {
	s := (*slot)(w.entities.Edit(id.Slot()))
	s.Next = 0
	if s.Generation < lastGeneration {
		vacant := w.vacancies.Edit()
		s.Next, vacant.First = vacant.First, uint32(id.Slot())+1
	}
	for _, forget := range w.onDespawn {
		forget(id)
	}
}

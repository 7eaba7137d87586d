package ticklite

import (
	"errors"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

type writes = state.Writes

// Writer is what Apply, Expire and a simulation's setup change the world with.
// Pass it to an attribute's Set, a kind's Add or a physics input. It reads as a
// View does, and sees the writes made so far. It is good only during the call.
type Writer struct {
	View
	writes
	unsettled int // ticklites that have stopped since the last settle
}

// Spawn makes an entity with no attributes and no body.
func (w *Writer) Spawn() entity.ID { return state.Writing(w).Spawn() }

// Despawn ends an entity, with its attributes, its body and the ticklites that
// it owns. It does nothing if the entity is dead.
func (w *Writer) Despawn(id entity.ID) { state.Writing(w).Despawn(id) }

// End ends the ticklite that is running, once this call returns.
func (w *Writer) End() {
	a, k := state.Writing(w), reveal(w.kind)
	if k == nil {
		a.Fail(errors.New("there is no ticklite for End to end in setup: use Cancel"))
	}
	schedulerOf(&w.View).stop(k, w.row(), Finished)
}

// Cancel ends a ticklite, and reports whether it was running. If its Apply has
// not run yet in this step, it will not.
func (w *Writer) Cancel(id ID) bool {
	state.Writing(w)
	return schedulerOf(&w.View).cancel(id)
}

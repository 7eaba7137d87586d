package harvester

import (
	"errors"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

type (
	writes   = state.Writes
	requests = state.Requests
)

var errBatchKept = errors.New("a harvester.Batch was used after its function returned: do not keep it")

// Batch records requests for one source, to be issued in the order written. Pass
// it wherever a ticklite would pass its Writer: to an attribute's Set, a kind's
// Add or a physics input. A request whose target has died by then is skipped.
// A batch is for one goroutine.
type Batch struct {
	writes
	requests
	access state.Access
	record state.Batch
}

func newBatch(w *state.World, source entity.ID) *Batch {
	b := &Batch{record: state.Batch{Source: source}}
	b.access = state.Access{World: w, Batch: &b.record, WhyClosed: errBatchKept}
	b.writes, b.requests = b.access.Writes(), b.access.Requests()
	return b
}

// Spawn requests a new entity. The id that it returns stands for that entity
// in this batch's later requests, also inside values. Do not use it elsewhere:
// in another batch of the same source it would name that batch's own spawn.
func (b *Batch) Spawn() entity.ID { return b.access.Open().Spawn() }

// Despawn requests the end of an entity.
func (b *Batch) Despawn(id entity.ID) { b.access.Open().Despawn(id) }

// RequireAlive skips the whole batch unless the entity is alive when the batch's
// turn comes. An attribute's Require does the same for a value.
func (b *Batch) RequireAlive(id entity.ID) { b.access.Open().RequireAlive(id) }

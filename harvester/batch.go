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

// stock is the memory that one goroutine makes its batches from. None is used twice,
// so a Batch that is kept stays closed.
type stock struct {
	batches []Batch
	bytes   []byte // empty; the next batch writes in its capacity
	// lot is how many batches to allocate for at a time.
	lot int
}

// usualBytes is room for a few requests. A larger batch may move to memory of its own.
const usualBytes = 256

func (s *stock) take(w *state.World, source entity.ID) *Batch {
	if len(s.batches) == 0 {
		s.batches = make([]Batch, s.lot)
	}
	if cap(s.bytes) < usualBytes && s.lot > 1 {
		s.bytes = make([]byte, 0, s.lot*usualBytes)
	}
	b := &s.batches[0]
	s.batches = s.batches[1:]
	b.record.Source, b.record.Bytes = source, s.bytes
	b.access.World, b.access.Batch, b.access.WhyClosed = w, &b.record, errBatchKept
	b.writes, b.requests = b.access.Writes(), b.access.Requests()
	return b
}

// close ends the batch that was taken last.
func (s *stock) close(b *Batch) {
	b.access.Closed.Store(true)
	if n := len(b.record.Bytes); n <= cap(s.bytes) {
		s.bytes = s.bytes[n:n]
	}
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

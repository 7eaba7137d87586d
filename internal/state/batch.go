package state

import (
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
)

// MaxBatchBytes bounds the encoded requests of one batch.
const MaxBatchBytes = 16 << 20

// provisional marks the generation of an id that a batch spawned. The slot of
// such an id counts the batch's spawns, and the rest of the generation comes
// from the source, which gives away an id that strays into another's batch.
const provisional = 1 << 31

// Provisional reports whether an id has the form of those that batches spawn.
func Provisional(id entity.ID) bool { return id&provisional != 0 && id>>32 < entity.Max }

// Batch is the requests of one source, in program order and canonical bytes.
type Batch struct {
	Source entity.ID
	Bytes  []byte

	spawns int
	err    error
}

// Fail spoils the batch. The first error is kept.
func (b *Batch) Fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *Batch) nextProvisional() entity.ID {
	b.spawns++
	return provisionalID(b.Source, b.spawns-1)
}

func provisionalID(source entity.ID, n int) entity.ID {
	return entity.ID(n)<<32 | provisional | source*0x9e3779b97f4a7c15>>33
}

type request struct {
	verb   *RawVerb
	target entity.ID
	arg    []byte
}

func (w *World) nextRequest(bytes []byte) (_ request, rest []byte, err error) {
	r, rest, err := NextRequest(bytes)
	if err != nil {
		return request{}, nil, err
	}
	v := w.verbs.find(r.Verb)
	if v == nil {
		return request{}, nil, fmt.Errorf("this simulation has no request %q", r.Verb)
	}
	return request{v, r.Target, r.Arg}, rest, nil
}

// sightings is what the ids in a batch's requests have shown.
type sightings struct {
	source         entity.ID
	spawns         int
	spawned, stray bool
}

func (s *sightings) see(id entity.ID) entity.ID {
	if Provisional(id) {
		s.spawned, s.stray = true, s.stray || id.Slot() >= s.spawns || id != provisionalID(s.source, id.Slot())
	}
	return id
}

// Check returns how many requests a batch holds, not counting requirements, or
// why it cannot be issued. It reads no state, so any goroutine may call it.
func (w *World) Check(b *Batch) (requests int, err error) {
	if b.err != nil {
		return 0, b.err
	}
	seen := sightings{source: b.Source}
	for bytes := b.Bytes; len(bytes) > 0; seen.spawned = false {
		var r request
		if r, bytes, err = w.nextRequest(bytes); err != nil {
			return 0, err
		}
		if w.isSpawn(r.verb) {
			seen.spawns++
		}
		seen.see(r.target)
		if seen, err = r.verb.check(r.target, r.arg, seen); err != nil {
			return 0, fmt.Errorf("%s: %w", r.verb.name, err)
		}
		switch {
		case seen.stray:
			return 0, fmt.Errorf("%s names an entity that another batch spawns: its id holds only in that batch, so write both there", r.verb.name)
		case !r.verb.guard:
			requests++
		case seen.spawned:
			return 0, fmt.Errorf("%s is tested before the batch spawns anything: require only what the view shows", r.verb.name)
		}
	}
	return requests, nil
}

func (w *World) isSpawn(v *RawVerb) bool { return v == w.spawn.Raw }

// Outcome is what became of a batch. Requirements do not count as requests.
type Outcome struct {
	Requests int
	Skipped  []int
	Spawned  []entity.ID
}

// Issue applies a checked batch to the live state, and reuses out for the result.
// Requirements are tested first, wherever they stand in the batch.
func (a *Access) Issue(b *Batch, out *Outcome) {
	var room [16]request
	requests, allowed := room[:0], true
	for bytes := b.Bytes; len(bytes) > 0; {
		var r request
		if r, bytes, _ = a.World.nextRequest(bytes); r.verb.guard {
			allowed = allowed && r.verb.issue(a, r.target, r.arg, nil)
		} else {
			requests = append(requests, r)
		}
	}
	out.Requests, out.Skipped, out.Spawned = len(requests), out.Skipped[:0], out.Spawned[:0]
	for i, r := range requests {
		switch {
		case allowed && a.World.isSpawn(r.verb):
			out.Spawned = append(out.Spawned, a.Spawn())
		case !allowed || !r.verb.issue(a, r.target, r.arg, out.Spawned):
			out.Skipped = append(out.Skipped, i)
		}
	}
}

// spawns is the entities that a batch has made, in order.
type spawns []entity.ID

func (s spawns) resolve(id entity.ID) entity.ID {
	if Provisional(id) {
		return s[id.Slot()]
	}
	return id
}

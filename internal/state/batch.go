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
	Request
	verb verb
}

func (w *World) nextRequest(bytes []byte) (r request, rest []byte, err error) {
	if r.Request, rest, err = NextRequest(bytes); err != nil {
		return r, nil, err
	}
	if r.verb = w.verbs[string(r.Verb)]; r.verb == nil {
		return r, nil, fmt.Errorf("this simulation has no request %q", r.Verb)
	}
	return r, rest, nil
}

// Check returns how many requests a batch holds, not counting requirements, or
// why it cannot be issued. It reads no state, so any goroutine may call it.
func (w *World) Check(b *Batch) (requests int, err error) {
	if b.err != nil {
		return 0, b.err
	}
	spawns, spawned, stray := 0, false, false
	see := func(id entity.ID) entity.ID {
		if Provisional(id) {
			spawned, stray = true, stray || id.Slot() >= spawns || id != provisionalID(b.Source, id.Slot())
		}
		return id
	}
	for bytes := b.Bytes; len(bytes) > 0; spawned = false {
		var r request
		if r, bytes, err = w.nextRequest(bytes); err != nil {
			return 0, err
		}
		if r.verb == verb(w.spawn) {
			spawns++
		}
		see(r.Target)
		if err := r.verb.check(r.Arg, see); err != nil {
			return 0, fmt.Errorf("%s: %w", r.Verb, err)
		}
		switch {
		case stray:
			return 0, fmt.Errorf("%s names an entity that another batch spawns: its id holds only in that batch, so write both there", r.Verb)
		case !r.verb.guard():
			requests++
		case spawned:
			return 0, fmt.Errorf("%s is tested before the batch spawns anything: require only what the view shows", r.Verb)
		}
	}
	return requests, nil
}

// Outcome is what became of a batch. Requirements do not count as requests.
type Outcome struct {
	Requests int
	Skipped  []int
	Spawned  []entity.ID
}

// Issue applies a checked batch to the live state, and reuses out for the result.
// Requirements are tested first, wherever they stand in the batch.
func (a *Access) Issue(b *Batch, out *Outcome) {
	*out = Outcome{Skipped: out.Skipped[:0], Spawned: out.Spawned[:0]}
	allowed := true
	for bytes := b.Bytes; len(bytes) > 0 && allowed; {
		var r request
		r, bytes, _ = a.World.nextRequest(bytes)
		allowed = !r.verb.guard() || r.verb.issue(a, r.Target, r.Arg, nil)
	}
	var resolve func(entity.ID) entity.ID
	for bytes := b.Bytes; len(bytes) > 0; {
		var r request
		switch r, bytes, _ = a.World.nextRequest(bytes); {
		case r.verb.guard():
			continue
		case allowed && r.verb == verb(a.World.spawn):
			out.Spawned, resolve = append(out.Spawned, a.Spawn()), out.resolve
		case !allowed || !r.verb.issue(a, r.Target, r.Arg, resolve):
			out.Skipped = append(out.Skipped, out.Requests)
		}
		out.Requests++
	}
}

func (out *Outcome) resolve(id entity.ID) entity.ID {
	if Provisional(id) {
		return out.Spawned[id.Slot()]
	}
	return id
}

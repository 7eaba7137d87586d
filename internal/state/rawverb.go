package state

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// RawVerb is the untyped side of a Verb. Its pointers are to the verb's argument.
type RawVerb struct {
	name  string
	guard bool
	codec *codec.Raw
	typed any // the *Verb

	// check may run on any goroutine. It shows each id in the argument to seen.
	check func(target entity.ID, arg []byte, seen sightings) (sightings, error)
	// issue takes the entities that the batch has spawned so far.
	issue func(a *Access, target entity.ID, arg []byte, spawned spawns) bool
}

func (w *World) newRawVerb(name string, guard bool, typed any, arg reflect.Type) (*RawVerb, error) {
	if _, taken := w.verbs.byName[name]; taken {
		return nil, fmt.Errorf("the request %q is defined twice: give each definition its own name", name)
	}
	c, err := codec.RawFor(arg)
	if err != nil {
		return nil, err
	}
	v := &RawVerb{name: name, guard: guard, codec: c, typed: typed}
	w.verbs.add(v)
	w.signatures = append(w.signatures, Signature{name, c.Schema()})
	return v, nil
}

// Refuse reports a bad argument, as Access.Fail does.
func (v *RawVerb) Refuse(a *Access, err error) { a.Fail(fmt.Errorf("%s: %w", v.name, err)) }

// Record adds a write to the batch, or else to the journal if there is one.
func (v *RawVerb) Record(a *Access, target entity.ID, arg unsafe.Pointer) {
	if a.Batch != nil || a.World.Journal != nil {
		v.record(a, target, arg)
	}
}

func (v *RawVerb) record(a *Access, target entity.ID, arg unsafe.Pointer) {
	if a.Batch != nil {
		v.appendRequest(a.Batch, target, arg)
		return
	}
	var b Batch
	v.appendRequest(&b, target, arg)
	j := a.World.Journal
	j.Entries = append(j.Entries, Entry{j.Running(), b.Bytes})
}

func (v *RawVerb) appendRequest(b *Batch, target entity.ID, arg unsafe.Pointer) {
	if b.err != nil {
		return
	}
	bytes := append(append(b.Bytes, byte(len(v.name))), v.name...)
	bytes = binary.LittleEndian.AppendUint64(bytes, uint64(target))
	start := len(bytes) + 4
	bytes = v.codec.Append(append(bytes, 0, 0, 0, 0), arg)
	binary.LittleEndian.PutUint32(bytes[start-4:], uint32(len(bytes)-start))
	b.Bytes = bytes
	if len(bytes) > MaxBatchBytes {
		b.Fail(fmt.Errorf("the batch is over the limit of %d bytes: split it, or request less", MaxBatchBytes))
	}
}

// inspect decodes an argument that may be bad.
func (v *RawVerb) inspect(arg []byte, value unsafe.Pointer, seen sightings) (sightings, error) {
	rest, err := v.codec.Decode(arg, value)
	if err != nil {
		return seen, err
	}
	if len(rest) > 0 {
		return seen, errors.New("the argument is longer than its type")
	}
	v.codec.MapIDs(value, seen.see)
	return seen, nil
}

// resolve decodes a checked argument, and returns the target, with real ids in both.
func (v *RawVerb) resolve(target entity.ID, arg []byte, value unsafe.Pointer, spawned spawns) entity.ID {
	if _, err := v.codec.Decode(arg, value); err != nil {
		panic(fmt.Errorf("request %q was not checked before issue: %w", v.name, err))
	}
	if len(spawned) > 0 {
		v.codec.MapIDs(value, spawned.resolve)
		target = spawned.resolve(target)
	}
	return target
}

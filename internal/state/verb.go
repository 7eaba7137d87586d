package state

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// Verb is one kind of write, with a target entity and a plain-data argument. A
// ticklite does it at once, and a batch records it as a request.
type Verb[T any] struct {
	// Name identifies the verb in a request's bytes, as in "set health".
	Name string
	// Check, if not nil, refuses a bad argument. It must not read any state.
	Check func(arg T) error
	// CheckOn is Check for a verb that needs to know whether it has a target.
	CheckOn func(target entity.ID, arg T) error
	// Apply does the write on the live state. It returns false if it was
	// skipped, because the target is dead or lacks what the verb acts on.
	Apply func(a *Access, target entity.ID, arg T) bool
	// Guard marks a requirement. Apply then changes nothing, and if it returns
	// false the whole batch is skipped.
	Guard bool

	codec *codec.Codec[T]
}

// verb is the untyped side of a Verb.
type verb interface {
	// check may run on any goroutine. It shows each id in the argument to seen.
	check(target entity.ID, arg []byte, seen sightings) (sightings, error)
	// issue takes the entities that the batch has spawned so far.
	issue(a *Access, target entity.ID, arg []byte, spawned spawns) bool
}

// NewVerb registers a verb.
func NewVerb[T any](w *World, v Verb[T]) (_ *Verb[T], err error) {
	if _, taken := w.verbs.byName[v.Name]; taken {
		return nil, fmt.Errorf("the request %q is defined twice: give each definition its own name", v.Name)
	}
	if v.codec, err = codec.For[T](); err != nil {
		return nil, err
	}
	w.verbs.add(&namedVerb{&v, v.Name, v.Guard})
	w.signatures = append(w.signatures, Signature{v.Name, v.codec.Schema()})
	return &v, nil
}

// Do checks the argument, and then applies the verb or records it.
func (v *Verb[T]) Do(a *Access, target entity.ID, arg T) {
	if v.Check != nil || v.CheckOn != nil {
		if err := v.refusal(target, arg); err != nil {
			a.Fail(fmt.Errorf("%s: %w", v.Name, err))
			return
		}
	}
	if a.Batch != nil {
		v.record(a.Batch, target, arg)
		return
	}
	v.Note(a, target, arg)
	v.Apply(a, target, arg)
}

// record appends a Request.
func (v *Verb[T]) record(b *Batch, target entity.ID, arg T) {
	if b.err != nil {
		return
	}
	bytes := append(append(b.Bytes, byte(len(v.Name))), v.Name...)
	bytes = binary.LittleEndian.AppendUint64(bytes, uint64(target))
	start := len(bytes) + 4
	bytes = v.codec.Append(append(bytes, 0, 0, 0, 0), &arg)
	binary.LittleEndian.PutUint32(bytes[start-4:], uint32(len(bytes)-start))
	b.Bytes = bytes
	if len(bytes) > MaxBatchBytes {
		b.Fail(fmt.Errorf("the batch is over the limit of %d bytes: split it, or request less", MaxBatchBytes))
	}
}

func (v *Verb[T]) check(target entity.ID, arg []byte, seen sightings) (sightings, error) {
	var value T
	rest, err := v.codec.Decode(arg, &value)
	if err != nil {
		return seen, err
	}
	if len(rest) > 0 {
		return seen, errors.New("the argument is longer than its type")
	}
	v.codec.MapIDs(&value, seen.see)
	return seen, v.refusal(target, value)
}

func (v *Verb[T]) refusal(target entity.ID, arg T) (err error) {
	if v.Check != nil {
		err = v.Check(arg)
	}
	if err == nil && v.CheckOn != nil {
		err = v.CheckOn(target, arg)
	}
	return err
}

func (v *Verb[T]) issue(a *Access, target entity.ID, arg []byte, spawned spawns) bool {
	var value T
	if _, err := v.codec.Decode(arg, &value); err != nil {
		panic(fmt.Errorf("request %q was not checked before issue: %w", v.Name, err))
	}
	if len(spawned) > 0 {
		v.codec.MapIDs(&value, spawned.resolve)
		target = spawned.resolve(target)
	}
	return v.Apply(a, target, value)
}

package state

import (
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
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

	// Raw is set by NewVerb.
	Raw *RawVerb
}

// NewVerb registers a verb.
func NewVerb[T any](w *World, v Verb[T]) (_ *Verb[T], err error) {
	if v.Raw, err = w.newRawVerb(v.Name, v.Guard, &v, reflect.TypeFor[T]()); err != nil {
		return nil, err
	}
	// These are not methods, which every package that can reach a Verb would compile.
	v.Raw.check = func(target entity.ID, arg []byte, seen sightings) (_ sightings, err error) {
		var value T
		if seen, err = v.Raw.inspect(arg, unsafe.Pointer(&value), seen); err != nil {
			return seen, err
		}
		return seen, v.refusal(target, value)
	}
	v.Raw.issue = func(a *Access, target entity.ID, arg []byte, spawned spawns) bool {
		var value T
		target = v.Raw.resolve(target, arg, unsafe.Pointer(&value), spawned)
		return v.Apply(a, target, value)
	}
	return &v, nil
}

// Do checks the argument, and then applies the verb or records it.
func (v *Verb[T]) Do(a *Access, target entity.ID, arg T) {
	if v.Check != nil || v.CheckOn != nil {
		if err := v.refusal(target, arg); err != nil {
			v.Raw.Refuse(a, err)
			return
		}
	}
	if v.Raw.Record(a, target, unsafe.Pointer(&arg)); a.Batch == nil {
		v.Apply(a, target, arg)
	}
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

package state

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// DescribedVerb is a Verb whose type of argument was made at run time. Access.Perform
// does its writes.
type DescribedVerb struct {
	Name  string
	Arg   reflect.Type
	Check func(arg unsafe.Pointer) error // may be nil
	// Apply must not keep its pointer, or perform the verb again.
	Apply func(a *Access, target entity.ID, arg unsafe.Pointer) bool
}

// AddVerb registers a verb.
func (w *World) AddVerb(d DescribedVerb) (*RawVerb, error) {
	v, err := w.newRawVerb(d.Name, false, nil, d.Arg)
	if err != nil {
		return nil, err
	}
	v.check = func(_ entity.ID, arg []byte, seen sightings) (_ sightings, err error) {
		value := reflect.New(d.Arg).UnsafePointer()
		if seen, err = v.inspect(arg, value, seen); err == nil && d.Check != nil {
			err = d.Check(value)
		}
		return seen, err
	}
	issued := reflect.New(d.Arg).UnsafePointer()
	v.issue = func(a *Access, target entity.ID, arg []byte, spawned spawns) bool {
		return d.Apply(a, v.resolve(target, arg, issued, spawned), issued)
	}
	return v, nil
}

// Argument returns the type of a verb's argument, or nil if there is no such verb.
func (w *World) Argument(verb string) *codec.Type {
	if i := slices.IndexFunc(w.signatures, func(s Signature) bool { return s.Name == verb }); i >= 0 {
		return w.signatures[i].Arg
	}
	return nil
}

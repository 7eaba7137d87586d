package state

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// DescribedVerb is a Verb whose type of argument was made at run time. The argument
// stays in canonical bytes, and Access.Perform does the write.
type DescribedVerb struct {
	Name  string
	Codec codec.Described
	Check func(arg []byte) error // may be nil
	Apply func(a *Access, target entity.ID, arg []byte) bool
}

// AddVerb registers a verb.
func (w *World) AddVerb(v DescribedVerb) error {
	if _, taken := w.verbs.byName[v.Name]; taken {
		return fmt.Errorf("the request %q is defined twice: give each definition its own name", v.Name)
	}
	w.verbs.add(&RawVerb{name: v.Name, check: v.check, issue: v.issue})
	w.signatures = append(w.signatures, Signature{v.Name, v.Codec.Schema()})
	return nil
}

// Argument returns the type of a verb's argument, or nil if there is no such verb.
func (w *World) Argument(verb string) *codec.Type {
	if i := slices.IndexFunc(w.signatures, func(s Signature) bool { return s.Name == verb }); i >= 0 {
		return w.signatures[i].Arg
	}
	return nil
}

func (v *DescribedVerb) check(_ entity.ID, arg []byte, seen sightings) (sightings, error) {
	err := v.Codec.Check(arg, 1)
	if err != nil {
		return seen, err
	}
	if v.Codec.MapIDs(arg, seen.see); v.Check != nil {
		err = v.Check(arg)
	}
	return seen, err
}

func (v *DescribedVerb) issue(a *Access, target entity.ID, arg []byte, spawned spawns) bool {
	if len(spawned) > 0 {
		target, arg = spawned.resolve(target), v.Codec.MapIDs(arg, spawned.resolve)
	}
	return v.Apply(a, target, arg)
}

package state

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Sort says what a Face is of.
type Sort string

// The sorts of Face.
const (
	SortAttribute Sort = "attribute"
	SortGlobal    Sort = "global" // its entity is the zero ID
	SortTag       Sort = "tag"    // named "set/tag"; its value is true
	SortLink      Sort = "link"   // its value lists the targets in id order
	SortParent    Sort = "parent" // its value is the parent
)

// Face is an attribute, global, tag, link or parent, for a caller that knows its
// name but not its Go type. Values are in canonical bytes.
type Face struct {
	Name   string
	Sort   Sort
	Schema *codec.Type
	GoType reflect.Type // of an attribute or global
	Values
}

// Values reads what a Face stands for. A nil snapshot is the live state.
type Values interface {
	// Append appends an entity's value, if it has one.
	Append(dst []byte, at *store.Snapshot, id entity.ID) (_ []byte, has bool)
	// Changed visits, in slot order, each entity that gained, lost or changed its
	// value between two snapshots of one world, until visit returns false. Where a
	// slot was reused the earlier entity comes first. It reads only changed pages.
	Changed(before, after *store.Snapshot, visit func(entity.ID) bool)
}

func faceByName(f *Face, name string) int { return cmp.Compare(f.Name, name) }

// AddFace registers a face. Its verbs must be "set NAME" and, unless it is a
// global, "remove NAME".
func (w *World) AddFace(f Face) {
	at, _ := slices.BinarySearchFunc(w.faces, f.Name, faceByName)
	w.faces = slices.Insert(w.faces, at, &f)
	w.faceNamed[f.Name] = &f
}

// Faces returns every face in name order. Do not change the slice.
func (w *World) Faces() []*Face { return w.faces }

// Face returns the face of a name, or nil.
func (w *World) Face(name string) *Face { return w.faceNamed[name] }

// JSON returns an entity's value as compact JSON, or nil if it has none.
func (f *Face) JSON(at *store.Snapshot, id entity.ID) ([]byte, error) {
	data, has := f.Append(nil, at, id)
	if !has {
		return nil, nil
	}
	return codec.ToJSON(f.Schema, data)
}

// Set writes an entity's value, or records that in a batch. Bytes that are not a
// value are an error, and change nothing.
func (f *Face) Set(a *Access, id entity.ID, value []byte) error {
	return a.Perform(Request{Verb: []byte("set " + f.Name), Target: id, Arg: value})
}

// Remove takes an entity's value away, or records that in a batch.
func (f *Face) Remove(a *Access, id entity.ID) error {
	return a.Perform(Request{Verb: []byte("remove " + f.Name), Target: id})
}

// CheckRequest returns why a request cannot be performed. It reads no state.
func (w *World) CheckRequest(r Request) error {
	_, err := w.checkRequest(r)
	return err
}

func (w *World) checkRequest(r Request) (sightings, error) {
	v := w.verbs.find(r.Verb)
	if v == nil || v.guard || w.isSpawn(v) {
		return sightings{}, fmt.Errorf("this simulation has no write %.160q", r.Verb)
	}
	var seen sightings
	seen.see(r.Target)
	return v.check(r.Target, r.Arg, seen)
}

// Perform is Verb.Do for a write that is already in bytes, and not a spawn or a
// requirement. After an error nothing has changed.
func (a *Access) Perform(r Request) error {
	seen, err := a.World.checkRequest(r)
	switch {
	case err != nil:
		return err
	case a.Batch != nil:
		a.Batch.Record(r)
		return nil
	case seen.spawned:
		return errors.New("it holds an id that only a request batch can have")
	}
	if j := a.World.Journal; j != nil {
		var b Batch
		b.Record(r)
		j.Entries = append(j.Entries, Entry{j.Running(), b.Bytes})
	}
	a.World.verbs.find(r.Verb).issue(a, r.Target, r.Arg, nil)
	return nil
}

package attributes

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Parent gives each entity at most one other that it ends with. It does not move a
// child's body: a joint does that.
//
// Despawning a parent despawns its children in id order, then theirs, and so on
// to any depth. All are dead when Despawn returns, and their ticklites expire in
// the same order.
type Parent struct{ *definition }

// family has an edge from each child to its parent.
type family struct {
	graph
	set   *state.Verb[entity.ID]
	clear *state.Verb[struct{}]
}

// DefineParent returns the handle of a Parent. One is enough for most games. It
// shares one set of names with attributes.
func DefineParent(name string) Parent {
	return Parent{state.NewDef("parent", name, func(w *state.World) (any, error) {
		f := new(family)
		return f, f.install(w, name)
	})}
}

func (f *family) install(w *state.World, name string) error {
	ids, err := codec.For[entity.ID]()
	if err != nil {
		return err
	}
	if err := f.graph.install(w, name); err != nil {
		return err
	}
	var problems [2]error
	f.set, problems[0] = state.NewVerb(w, state.Verb[entity.ID]{Name: "set " + name, Apply: f.adopt})
	f.clear, problems[1] = f.newClear(w)
	w.Declare("link "+name, "child to parent")
	doom := w.Doom
	w.OnDespawn(func(id entity.ID) { f.forget(id, doom) })
	w.OnLoad(func() error { return f.checkTrees(&state.Access{World: w}) })
	w.AddFace(state.Face{Name: name, Sort: state.SortParent, Schema: ids.Schema(), Values: f})
	return errors.Join(problems[:]...)
}

func (f *family) adopt(a *state.Access, child, parent entity.ID) bool {
	if !a.Alive(child) || !a.Alive(parent) || child == parent {
		return false
	}
	if f.has(nil, child, parent) {
		return true
	}
	if f.corners.At(child.Slot()).Roots[backward] != 0 {
		for above := parent; above != 0; above = f.first(nil, above) {
			if above == child {
				return false
			}
		}
	}
	f.removeFrom(child)
	f.add(child, parent)
	return true
}

// checkTrees refuses a loaded state with a cycle or a child of two parents.
func (f *family) checkTrees(a *state.Access) error {
	reachedFrom := make([]entity.ID, a.Slots())
	for start := range a.Entities {
		id := start
		for ; id != 0 && reachedFrom[id.Slot()] == 0; id = f.first(nil, id) {
			reachedFrom[id.Slot()] = start
		}
		if id != 0 && reachedFrom[id.Slot()] == start || f.next(nil, forward, start, f.first(nil, start)) != 0 {
			return fmt.Errorf("parent %q gives %v two parents, or a cycle of them", f.name, start)
		}
	}
	return nil
}

func (f *family) Append(dst []byte, at *store.Snapshot, id entity.ID) ([]byte, bool) {
	if parent := f.first(at, id); parent != 0 {
		return binary.LittleEndian.AppendUint64(dst, uint64(parent)), true
	}
	return dst, false
}

func familyIn(a *state.Access, x Parent) *family { return a.World.Part(x.definition).(*family) }

// Set gives a child a parent, in place of any other. It does nothing, and returns
// false, if either is dead or the child would be its own ancestor. In a batch it
// returns true, and such a request is skipped when its turn comes.
func (x Parent) Set(w access.Writer, child, parent entity.ID) bool {
	a := state.Writing(w)
	f := familyIn(a, x)
	f.set.Do(a, child, parent)
	return a.Batch != nil || f.has(nil, child, parent)
}

// Remove frees a child from its parent, if it has one.
func (x Parent) Remove(w access.Writer, child entity.ID) {
	a := state.Writing(w)
	familyIn(a, x).clear.Do(a, child, struct{}{})
}

// Get returns a child's parent, or zero.
func (x Parent) Get(r access.Reader, child entity.ID) entity.ID {
	a := state.Reading(r)
	return familyIn(a, x).first(a.At, child)
}

// Children yields a parent's own children in id order. In Apply the loop may write:
// each turn gives the next id that is a child then.
func (x Parent) Children(r access.Reader, parent entity.ID) iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) { x.each(state.Reading(r), parent, yield) }
}

func (x Parent) each(a *state.Access, parent entity.ID, yield func(entity.ID) bool) {
	familyIn(a, x).each(a, backward, parent, yield)
}

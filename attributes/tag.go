package attributes

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// MaxTags bounds the tags of one set.
const MaxTags = 256

// Tags is a set of named marks, of which an entity may have any.
type Tags struct {
	*definition
	tags []Tag
}

// Tag is one mark of a set. It is plain data, so a ticklite or an attribute can
// store it. No entity has the zero Tag, and adding it does nothing.
type Tag struct{ name string }

// marks has, by slot, the entities that have one tag. A column for each tag lets a
// later version of the game add, drop and reorder them and still load a save.
type marks struct {
	rows    *store.Table[entity.ID]
	set     *state.Verb[bool]
	require *state.Verb[bool]
}

// DefineTags returns the handle of a set, to list in sim.Config.Definitions. The
// order of the tags does not matter.
func DefineTags(name string, tags ...string) Tags {
	sorted := slices.Sorted(slices.Values(tags))
	all := make([]Tag, len(sorted))
	for i, tag := range sorted {
		all[i] = Tag{name + "/" + tag}
	}
	install := func(w *state.World) (any, error) {
		if len(all) == 0 || len(all) > MaxTags {
			return nil, fmt.Errorf("it has %d tags: give it 1 to %d", len(all), MaxTags)
		}
		for i, t := range all {
			if sorted[i] == "" || strings.Contains(sorted[i], "/") || state.CheckName(t.name) != nil {
				return nil, fmt.Errorf("%.200q cannot name a tag: use printable text without a slash, of at most %d bytes with the set's name", sorted[i], state.MaxName-1)
			}
			if err := new(marks).install(w, t.name); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}
	return Tags{state.NewDef("tags", name, install), all}
}

func (m *marks) install(w *state.World, name string) error {
	flag, err := codec.For[bool]()
	if err != nil {
		return err
	}
	if m.rows, err = store.NewTable[entity.ID](w.Store, store.Spec{Name: "tags/" + name}); err != nil {
		return err
	}
	var problems [3]error
	m.set, problems[0] = state.NewVerb(w, state.Verb[bool]{Name: "set " + name, Apply: m.mark})
	_, problems[1] = state.NewVerb(w, state.Verb[struct{}]{Name: "remove " + name, Apply: func(a *state.Access, id entity.ID, _ struct{}) bool {
		return m.mark(a, id, false)
	}})
	m.require, problems[2] = state.NewVerb(w, state.Verb[bool]{Name: "require " + name, Guard: true, Apply: func(a *state.Access, id entity.ID, want bool) bool {
		return a.Alive(id) && m.has(nil, id) == want
	}})
	w.Declare("tag "+name, "defined")
	w.OnDespawn(m.forget)
	w.AddFace(state.Face{Name: name, Sort: state.SortTag, Schema: flag.Schema(), Values: m})
	return errors.Join(problems[:]...)
}

func (m *marks) has(at *store.Snapshot, id entity.ID) bool {
	return *m.rows.In(at).At(id.Slot()) == id && id != 0
}

func (m *marks) mark(a *state.Access, id entity.ID, on bool) bool {
	switch {
	case !a.Alive(id):
		return false
	case !on:
		m.forget(id)
	case !m.has(nil, id):
		*m.rows.Edit(id.Slot()) = id
	}
	return true
}

func (m *marks) forget(id entity.ID) {
	if m.has(nil, id) {
		*m.rows.Edit(id.Slot()) = 0
	}
}

func (m *marks) Append(dst []byte, at *store.Snapshot, id entity.ID) ([]byte, bool) {
	if m.has(at, id) {
		return append(dst, 1), true
	}
	return dst, false
}

func (m *marks) Changed(before, after *store.Snapshot, visit func(entity.ID) bool) {
	was, now := m.rows.In(before), m.rows.In(after)
	eachChanged(store.Between(was, now), visit, func(slot int) (_, _ entity.ID, same bool) { return *was.At(slot), *now.At(slot), true })
}

// Tag returns one tag of the set. It panics if there is none of that name, so call
// it once, beside DefineTags.
func (x Tags) Tag(name string) Tag {
	t := Tag{x.Name() + "/" + name}
	if !slices.Contains(x.tags, t) {
		panic(fmt.Errorf("the set %q has no tag %q: add it to DefineTags, or use one of %v", x.Name(), name, x.tags))
	}
	return t
}

// Of yields the tags of this set that an entity has, in name order.
func (x Tags) Of(r access.Reader, id entity.ID) iter.Seq[Tag] {
	return func(yield func(Tag) bool) {
		for _, t := range x.tags {
			if t.Has(r, id) && !yield(t) {
				return
			}
		}
	}
}

// String returns the names of the set and the tag, as in "status/burning".
func (t Tag) String() string { return t.name }

func marksIn(a *state.Access, t Tag) *marks {
	if f := a.World.Face(t.name); f != nil {
		if m, ok := f.Values.(*marks); ok {
			return m
		}
	}
	panic(fmt.Errorf("tag %.200q is not part of this simulation: add its set to Config.Definitions", t.name))
}

// Has reports whether an entity is alive and has the tag.
func (t Tag) Has(r access.Reader, id entity.ID) bool {
	a := state.Reading(r)
	return t.name != "" && marksIn(a, t).has(a.At, id)
}

// All yields the entities that have the tag, in id order. In Apply the loop may
// write, as with an attribute's All.
func (t Tag) All(r access.Reader) iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) { t.each(state.Reading(r), yield) }
}

func (t Tag) each(a *state.Access, yield func(entity.ID) bool) {
	if t.name == "" {
		return
	}
	rows, slots := marksIn(a, t).rows, a.Slots()
	for index := 0; index*store.PageRows < slots; index++ {
		page := rows.In(a.At).Page(index)
		for i := 0; page != nil && i < min(store.PageRows, slots-index*store.PageRows); i++ {
			if page[i] == 0 {
				continue
			}
			if !yield(page[i]) {
				return
			}
			page = rows.In(a.Open().At).Page(index) // the loop body may have edited it
		}
	}
}

// Add gives an entity the tag. It does nothing if the entity is dead.
func (t Tag) Add(w access.Writer, id entity.ID) { t.write(w, id, true) }

// Remove takes the tag from an entity, if it has it.
func (t Tag) Remove(w access.Writer, id entity.ID) { t.write(w, id, false) }

func (t Tag) write(w access.Writer, id entity.ID, on bool) {
	if a := state.Writing(w); t.name != "" {
		marksIn(a, t).set.Do(a, id, on)
	}
}

// Require makes a whole batch depend on the entity being alive, and Has giving this
// answer, when the batch's turn comes.
func (t Tag) Require(b access.Requirer, id entity.ID, has bool) {
	a := state.Requesting(b)
	marksIn(a, t).require.Do(a, id, has)
}

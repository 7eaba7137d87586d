package attributes

import (
	"encoding/binary"
	"errors"
	"iter"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/plain"
)

// Link relates any entities to any others, as "targets" or "carries" might. It reads
// as quickly backward as forward, and a pair goes when either end is despawned.
type Link struct{ *definition }

type links struct {
	graph
	link, unlink *state.Verb[entity.ID]
	clear        *state.Verb[struct{}]
}

// DefineLink returns the handle of a Link. Links and attributes share one set of names.
func DefineLink(name string) Link {
	return Link{state.NewDef("link", name, func(w *state.World) (any, error) {
		l := new(links)
		return l, l.install(w, name)
	})}
}

func (l *links) install(w *state.World, name string) error {
	targets, err := codec.For[plain.List[entity.ID]]()
	if err != nil {
		return err
	}
	if err := l.graph.install(w, name); err != nil {
		return err
	}
	var problems [4]error
	l.link, problems[0] = state.NewVerb(w, state.Verb[entity.ID]{Name: "link " + name, Apply: l.join})
	l.unlink, problems[1] = state.NewVerb(w, state.Verb[entity.ID]{Name: "unlink " + name, Apply: func(a *state.Access, from, to entity.ID) bool {
		l.remove(from, to)
		return a.Alive(from)
	}})
	l.clear, problems[2] = l.newClear(w)
	_, problems[3] = state.NewVerb(w, state.Verb[plain.List[entity.ID]]{Name: "set " + name, Apply: func(a *state.Access, from entity.ID, to plain.List[entity.ID]) bool {
		l.removeFrom(from)
		for i := range to.Len() {
			l.join(a, from, to.At(i))
		}
		return a.Alive(from)
	}})
	w.Declare("link "+name, "many to many")
	w.OnDespawn(func(id entity.ID) { l.forget(id, nil) })
	w.AddFace(state.Face{Name: name, Sort: state.SortLink, Schema: targets.Schema(), Values: l})
	return errors.Join(problems[:]...)
}

func (g *graph) newClear(w *state.World) (*state.Verb[struct{}], error) {
	return state.NewVerb(w, state.Verb[struct{}]{Name: "remove " + g.name, Apply: func(a *state.Access, from entity.ID, _ struct{}) bool {
		g.removeFrom(from)
		return a.Alive(from)
	}})
}

func (l *links) join(a *state.Access, from, to entity.ID) bool {
	if !a.Alive(from) || !a.Alive(to) {
		return false
	}
	l.add(from, to)
	return true
}

func (l *links) Append(dst []byte, at *store.Snapshot, id entity.ID) ([]byte, bool) {
	to := l.first(at, id)
	if to == 0 {
		return dst, false
	}
	start := len(dst)
	for dst = append(dst, 0, 0, 0, 0); to != 0; to = l.next(at, forward, id, to) {
		dst = binary.LittleEndian.AppendUint64(dst, uint64(to))
	}
	binary.LittleEndian.PutUint32(dst[start:], uint32((len(dst)-start-4)/8))
	return dst, true
}

func linksIn(a *state.Access, x Link) *links { return a.World.Part(x.definition).(*links) }

// Add links one entity to another. It does nothing if either is dead, or if they
// are linked already.
func (x Link) Add(w access.Writer, from, to entity.ID) {
	a := state.Writing(w)
	linksIn(a, x).link.Do(a, from, to)
}

// Remove undoes Add.
func (x Link) Remove(w access.Writer, from, to entity.ID) {
	a := state.Writing(w)
	linksIn(a, x).unlink.Do(a, from, to)
}

// Clear removes every link from an entity, and leaves those to it.
func (x Link) Clear(w access.Writer, from entity.ID) {
	a := state.Writing(w)
	linksIn(a, x).clear.Do(a, from, struct{}{})
}

// Has reports whether one entity is linked to another.
func (x Link) Has(r access.Reader, from, to entity.ID) bool {
	a := state.Reading(r)
	return linksIn(a, x).has(a.At, from, to)
}

// Targets yields the entities that one is linked to, in id order. In Apply the loop
// may write: each turn gives the next id that is linked then.
func (x Link) Targets(r access.Reader, from entity.ID) iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) { x.each(r, forward, from, yield) }
}

// Sources yields the entities that are linked to one, as Targets does.
func (x Link) Sources(r access.Reader, to entity.ID) iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) { x.each(r, backward, to, yield) }
}

func (x Link) each(r access.Reader, way int, id entity.ID, yield func(entity.ID) bool) {
	a := state.Reading(r)
	linksIn(a, x).each(a, way, id, yield)
}

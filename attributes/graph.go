package attributes

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// MaxLinks bounds the pairs of entities that one Link joins at once.
const MaxLinks = 1 << 23

// The ways to follow an edge.
const (
	forward = iota
	backward
)

// graph is a set of edges between living entities. Each edge is in two search trees:
// that of its source, by target, and that of its target, by source. They are treaps
// whose priority is a hash of the key, so a change touches about log n rows.
type graph struct {
	name    string
	corners *store.Table[corner] // by slot
	edges   *store.List[edge]    // numbered from 1
	vacant  *store.Cell[int32]
}

type corner struct {
	Source entity.ID // zero unless it has edges forward
	Sum    uint64    // of the priorities of its targets, which tells if they changed
	Roots  [2]int32  // by way
}

type edge struct {
	Ends [2]entity.ID // where it leads, by way
	Kids [2][2]int32  // by way, then lower and higher; the first chains vacant edges
}

func priority(id entity.ID) uint64 {
	x := uint64(id) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

func side(higher bool) int {
	if higher {
		return 1
	}
	return 0
}

func (g *graph) install(w *state.World, name string) error {
	g.name = name
	var problems [3]error
	g.corners, problems[0] = store.NewTable[corner](w.Store, store.Spec{Name: "linked/" + name})
	g.edges, problems[1] = store.NewList[edge](w.Store, store.Spec{Name: "links/" + name})
	g.vacant, problems[2] = store.NewCell[int32](w.Store, store.Spec{Name: "vacant links/" + name})
	w.OnLoad(func() error { return g.check(&state.Access{World: w}) })
	return errors.Join(problems[:]...)
}

func (g *graph) at(n int32) *edge   { return g.edges.At(int(n - 1)) }
func (g *graph) edit(n int32) *edge { return g.edges.Edit(int(n - 1)) }

// next returns the lowest entity above after that the slot of id has an edge with, or zero.
func (g *graph) next(at *store.Snapshot, way int, id, after entity.ID) (found entity.ID) {
	edges := g.edges.In(at)
	for n := g.corners.In(at).At(id.Slot()).Roots[way]; n != 0; {
		e := edges.At(int(n - 1))
		if e.Ends[way] > after {
			found = e.Ends[way]
		}
		n = e.Kids[way][side(e.Ends[way] <= after)]
	}
	return found
}

func (g *graph) has(at *store.Snapshot, from, to entity.ID) bool {
	return to != 0 && g.corners.In(at).At(from.Slot()).Source == from && g.next(at, forward, from, to-1) == to
}

// first returns the lowest target of an entity, or zero.
func (g *graph) first(at *store.Snapshot, id entity.ID) entity.ID {
	if g.corners.In(at).At(id.Slot()).Source != id {
		return 0
	}
	return g.next(at, forward, id, 0)
}

// each searches anew for each entity, so the loop body may change the graph.
func (g *graph) each(a *state.Access, way int, id entity.ID, yield func(entity.ID) bool) {
	for other := entity.ID(0); a.Open().Alive(id); {
		if other = g.next(a.At, way, id, other); other == 0 || !yield(other) {
			return
		}
	}
}

// add needs both ends to be alive.
func (g *graph) add(from, to entity.ID) {
	if g.has(nil, from, to) {
		return
	}
	n := *g.vacant.In(nil)
	if n != 0 {
		*g.vacant.Edit() = g.at(n).Kids[0][0]
	} else if n = int32(g.edges.Len()) + 1; n <= MaxLinks {
		g.edges.Append()
	} else {
		panic(fmt.Errorf("cannot add to link %q: the limit is %d pairs; remove those that are no longer needed", g.name, MaxLinks))
	}
	*g.edit(n) = edge{Ends: [2]entity.ID{to, from}}
	source, target := g.corners.Edit(from.Slot()), g.corners.Edit(to.Slot())
	source.Source, source.Sum = from, source.Sum+priority(to)
	source.Roots[forward] = g.insert(forward, source.Roots[forward], n)
	target.Roots[backward] = g.insert(backward, target.Roots[backward], n)
}

// insert, cut and join return the new root.
func (g *graph) insert(way int, root, n int32) int32 {
	if root == 0 {
		return n
	}
	e := g.edit(root)
	s := side(g.at(n).Ends[way] > e.Ends[way])
	kid := g.insert(way, e.Kids[way][s], n)
	if priority(g.at(kid).Ends[way]) < priority(e.Ends[way]) {
		e.Kids[way][s] = kid
		return root
	}
	k := g.edit(kid)
	e.Kids[way][s], k.Kids[way][1-s] = k.Kids[way][1-s], root
	return kid
}

func (g *graph) cut(way int, root int32, key entity.ID) (rest, removed int32) {
	e := g.edit(root)
	if e.Ends[way] == key {
		return g.join(way, e.Kids[way][0], e.Kids[way][1]), root
	}
	kid := &e.Kids[way][side(key > e.Ends[way])]
	*kid, removed = g.cut(way, *kid, key)
	return root, removed
}

func (g *graph) join(way int, low, high int32) int32 {
	switch {
	case low == 0 || high == 0:
		return low + high
	case priority(g.at(low).Ends[way]) > priority(g.at(high).Ends[way]):
		kid := &g.edit(low).Kids[way][1]
		*kid = g.join(way, *kid, high)
		return low
	}
	kid := &g.edit(high).Kids[way][0]
	*kid = g.join(way, low, *kid)
	return high
}

func (g *graph) remove(from, to entity.ID) {
	if !g.has(nil, from, to) {
		return
	}
	var n int32
	source, target := g.corners.Edit(from.Slot()), g.corners.Edit(to.Slot())
	source.Roots[forward], _ = g.cut(forward, source.Roots[forward], to)
	target.Roots[backward], n = g.cut(backward, target.Roots[backward], from)
	if source.Sum -= priority(to); source.Roots[forward] == 0 {
		source.Source = 0
	}
	vacant := g.vacant.Edit()
	*g.edit(n), *vacant = edge{Kids: [2][2]int32{{*vacant}}}, n
}

func (g *graph) removeFrom(id entity.ID) {
	for to := g.first(nil, id); to != 0; to = g.first(nil, id) {
		g.remove(id, to)
	}
}

// forget removes every edge of an entity that has just died, and tells orphaned, if
// not nil, of their sources in id order.
func (g *graph) forget(id entity.ID, orphaned func(entity.ID)) {
	g.removeFrom(id)
	for from := g.next(nil, backward, id, 0); from != 0; from = g.next(nil, backward, id, from) {
		if g.remove(from, id); orphaned != nil {
			orphaned(from)
		}
	}
}

func (g *graph) Changed(before, after *store.Snapshot, visit func(entity.ID) bool) {
	was, now := g.corners.In(before), g.corners.In(after)
	eachChanged(store.Between(was, now), visit, func(slot int) (_, _ entity.ID, same bool) {
		a, b := was.At(slot), now.At(slot)
		return a.Source, b.Source, a.Sum == b.Sum
	})
}

// check refuses loaded tables in which a search might not end.
func (g *graph) check(a *state.Access) error {
	const deepest = 256 // a treap of MaxLinks is about 70 deep
	count := int32(g.edges.Len())
	var reached [2]int32
	var sound func(way, slot int, n int32, low, high entity.ID, depth int) bool
	sound = func(way, slot int, n int32, low, high entity.ID, depth int) bool {
		if n <= 0 || n > count || depth > deepest {
			return n == 0
		}
		reached[way]++
		e := g.at(n)
		key, own := e.Ends[way], e.Ends[1-way]
		return low < key && key < high && a.Alive(own) && own.Slot() == slot &&
			sound(way, slot, e.Kids[way][0], low, key, depth+1) && sound(way, slot, e.Kids[way][1], key, high, depth+1)
	}
	ok := true
	for slot := range g.corners.In(nil).Pages() * store.PageRows {
		for way, root := range g.corners.At(slot).Roots {
			ok = ok && sound(way, slot, root, 0, ^entity.ID(0), 0)
		}
	}
	left := count - reached[forward]
	for n := *g.vacant.In(nil); ok && n != 0; left-- {
		if ok = n > 0 && n <= count && left > 0 && g.at(n).Ends[forward] == 0; ok {
			n = g.at(n).Kids[0][0]
		}
	}
	if !ok || left != 0 || reached[forward] != reached[backward] {
		return fmt.Errorf("the tables of link %q do not agree", g.name)
	}
	return nil
}

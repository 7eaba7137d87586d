package ticklite

import (
	"iter"
	"slices"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

// OwnedBy yields the running ticklites of this kind that an entity owns, in order of
// creation. It costs as much as the entity has ticklites. In Apply the loop may write:
// it skips those that have ended meanwhile, and does not meet those that it adds.
func (x Kind[T]) OwnedBy(r access.Reader, owner entity.ID) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) { eachOwned(r, x.definition, owner, yield) }
}

func eachOwned[T any](r access.Reader, d *definition, owner entity.ID, yield func(ID, T) bool) {
	var room [32]ID
	for _, id := range ownedOf(room[:0], r, d, owner) {
		if fields := fieldsOf(r, d, id); fields != nil && !yield(id, *(*T)(fields)) {
			return
		}
	}
}

func ownedOf(ids []ID, r access.Reader, d *definition, owner entity.ID) []ID {
	a := state.Reading(r)
	return kindIn(a, d).owned(ids, a, owner)
}

// owned fills an empty slice, in order of creation.
func (k *kind) owned(ids []ID, a *state.Access, owner entity.ID) []ID {
	if !a.Alive(owner) {
		return ids
	}
	o := &k.scheduler.owners
	nodes := o.nodes.In(a.At)
	for n := *o.heads.In(a.At).At(owner.Slot()); n != 0; n = nodes.At(int(n)).next {
		if node := nodes.At(int(n)); node.kind == k {
			ids = append(ids, node.id)
		}
	}
	if nodes.Len() <= 1 { // no index: a save's past has none, and nor has a game without owners
		for row, entries := 0, k.entries.In(a.At); a.At != nil && row < entries.Len(); row++ {
			if e := entries.At(row); e.Owner == owner && e.running() {
				ids = append(ids, e.ID)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

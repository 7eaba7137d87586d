package present

import (
	"fmt"
	"iter"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
)

// ChangeKind says what became of a value.
type ChangeKind uint8

// The kinds of change.
const (
	Added ChangeKind = iota + 1
	Changed
	Removed
)

// String returns "added", "changed" or "removed".
func (k ChangeKind) String() string {
	if k < Added || k > Removed {
		return "no change"
	}
	return [...]string{"added", "changed", "removed"}[k-Added]
}

// Change is the net change of one value between two frames. Old is always what
// the subscriber was last told, whatever ticks and rollbacks came between.
type Change[T any] struct {
	Kind   ChangeKind
	Entity entity.ID
	// Old is zero if the value was added, and New if it was removed.
	Old, New T
}

// Attribute is an attributes.Attribute or its ReadOnly.
type Attribute[T any] interface {
	state.Definition
	Name() string
	Get(access.Reader, entity.ID) T
	Has(access.Reader, entity.ID) bool
	All(access.Reader) iter.Seq2[entity.ID, T]
}

// Global is an attributes.Global or its ReadOnlyGlobal.
type Global[T any] interface {
	state.Definition
	Name() string
	Get(access.Reader) T
}

// Watch tells of each entity that gains, changes or loses an attribute, in slot
// order. Where a slot was reused, the entity that had it goes first. It panics if
// the attribute is not one of the simulation's.
func Watch[T any](c *Scope, x Attribute[T], tell func(Change[T])) {
	all := func(v *shadow.View, visit func(entity.ID) bool) {
		for id := range x.All(v) {
			if !visit(id) {
				return
			}
		}
	}
	c.watchFace(x.Name(), all, func(id entity.ID, before, after *shadow.View) {
		change := Change[T]{Kind: Changed, Entity: id}
		if before != nil && x.Has(before, id) {
			change.Old = x.Get(before, id)
		} else {
			change.Kind = Added
		}
		if after != nil && x.Has(after, id) {
			change.New = x.Get(after, id)
		} else {
			change.Kind = Removed
		}
		tell(change)
	})
}

// WatchGlobal is Watch for the one value of a global, whose Entity is zero.
func WatchGlobal[T any](c *Scope, x Global[T], tell func(Change[T])) {
	all := func(_ *shadow.View, visit func(entity.ID) bool) { visit(0) }
	c.watchFace(x.Name(), all, func(_ entity.ID, before, after *shadow.View) {
		switch {
		case before == nil:
			tell(Change[T]{Kind: Added, New: x.Get(after)})
		case after == nil:
			tell(Change[T]{Kind: Removed, Old: x.Get(before)})
		default:
			tell(Change[T]{Kind: Changed, Old: x.Get(before), New: x.Get(after)})
		}
	})
}

// WatchTag is Watch for a tag.
func WatchTag(c *Scope, tag attributes.Tag, tell func(id entity.ID, has bool)) {
	all := func(v *shadow.View, visit func(entity.ID) bool) { tag.All(v)(visit) }
	c.watchFace(tag.String(), all, func(id entity.ID, _, after *shadow.View) { tell(id, after != nil && tag.Has(after, id)) })
}

// watchNamed is Watch for the attribute, global, tag ("set/tag"), link or parent of
// a name. Values are in canonical bytes, and are good until tell returns.
func watchNamed(c *Scope, name string, tell func(Change[[]byte])) error {
	if !c.open() {
		return nil
	}
	face := state.Reading(c.stage.frame.View).World.Face(name)
	if face == nil {
		return fmt.Errorf("there is no attribute, global, tag, link or parent %.160q to watch: check the game's definitions", name)
	}
	all := func(v *shadow.View, visit func(entity.ID) bool) { v.Entities()(visit) }
	if face.Sort == state.SortGlobal {
		all = func(_ *shadow.View, visit func(entity.ID) bool) { visit(0) }
	}
	read := func(dst []byte, v *shadow.View, id entity.ID) ([]byte, bool) {
		if v == nil {
			return dst, false
		}
		a := state.Reading(v)
		return a.World.Face(name).Append(dst, a.At, id) // a load makes new faces
	}
	var change Change[[]byte]
	c.watchFace(name, all, func(id entity.ID, before, after *shadow.View) {
		var had, has bool
		change.Old, had = read(change.Old[:0], before, id)
		change.New, has = read(change.New[:0], after, id)
		switch change.Entity = id; {
		case had && has:
			change.Kind = Changed
		case had:
			change.Kind = Removed
		case has:
			change.Kind = Added
		default:
			return
		}
		tell(change)
	})
	return nil
}

// WatchEntities is Watch for spawns and despawns.
func WatchEntities(c *Scope, tell func(id entity.ID, alive bool)) {
	each := func(was, is entity.ID) {
		if was != 0 && c.open() {
			tell(was, false)
		}
		if is != 0 && c.open() {
			tell(is, true)
		}
	}
	c.subscribe(func(before, after *shadow.View) {
		switch {
		case before == nil:
			for id := range after.Entities() {
				each(0, id)
			}
		case after == nil:
			for id := range before.Entities() {
				each(id, 0)
			}
		default:
			state.Turnover(state.Reading(before), state.Reading(after), each)
		}
	})
}

// watchFace calls changed for each entity whose value differs between two views.
// Against an empty world, that is those which all lists.
func (c *Scope) watchFace(name string, all func(*shadow.View, func(entity.ID) bool), changed func(id entity.ID, before, after *shadow.View)) {
	var before, after *shadow.View
	visit := func(id entity.ID) bool {
		changed(id, before, after)
		return c.open()
	}
	c.subscribe(func(was, is *shadow.View) {
		switch before, after = was, is; {
		case was == nil:
			all(is, visit)
		case is == nil:
			all(was, visit)
		default:
			now := state.Reading(is)
			now.World.Face(name).Changed(state.Reading(was).At, now.At, visit)
		}
	})
}

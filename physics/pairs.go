package physics

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// maxCandidates bounds memory only. MaxPairs, which does not depend on the fat
// boxes, is the limit that a crowded world meets first.
const maxCandidates = 16 * MaxPairs

// pair is two rows of the shape list, with the lower in the high half.
type pair uint64

// noPair sorts after every pair.
const noPair = ^pair(0)

func pairOf(a, b uint32) pair { return pair(min(a, b))<<32 | pair(max(a, b)) }

func (p pair) rows() (a, b int) { return int(p >> 32), int(uint32(p)) }

// meets reports whether two shapes make contacts or sensor events.
func (w *world) meets(a, b *shapeRow) bool {
	if a.Body == b.Body || a.Layer&b.Mask == 0 || b.Layer&a.Mask == 0 || a.Sensor && b.Sensor {
		return false
	}
	bodyA, bodyB := w.bodies.At(a.Body.Slot()), w.bodies.At(b.Body.Slot())
	livelier := min(bodyA.Type, bodyB.Type)
	if a.Sensor || b.Sensor {
		return livelier != Static
	}
	return livelier == Dynamic && !w.exempt(bodyA, bodyB)
}

// outdatePairs has the pairs of a body's shapes found again.
func (w *world) outdatePairs(body *bodyRow) {
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		*w.moved.Append() = uint32(l.row())
	}
}

// updatePairs finds again the pairs of each shape that moved in the tree, was
// edited or removed, or began or ceased to be lively.
func (w *world) updatePairs() {
	if w.moved.Len() == 0 {
		return
	}
	w.stale.reset(w.shapes.Len(), w.moved.Len())
	for i := range w.moved.Len() {
		w.stale.add(*w.moved.At(i))
	}
	w.moved.Truncate(0)

	for i := range w.hands {
		w.hands[i].found = w.hands[i].found[:0]
	}
	w.spread(w.stale.size, 16, (*world).findPairs)
	w.found = w.found[:0]
	for i := range w.hands {
		w.found = append(w.found, w.hands[i].found...)
	}
	checkPairs(len(w.found), maxCandidates)
	slices.Sort(w.found)
	if w.mergePairs() {
		checkPairs(len(w.merged), maxCandidates)
		w.pairs.Replace(w.merged)
	}
}

func (w *world) findPairs(h *hand, member int) {
	item := w.stale.members[member]
	shape := w.shapes.At(int(item))
	if shape.Removed || len(h.found) > maxCandidates {
		return
	}
	lively := w.lively(int(item), shape)
	w.tree.In(nil).Overlap(w.tree.Bounds(item), func(other uint32) bool {
		// When both are stale, the lower one finds the pair.
		if other <= item && w.stale.numbers[other] != 0 {
			return true
		}
		if near := w.shapes.At(int(other)); (lively || w.lively(int(other), near)) && w.meets(shape, near) {
			h.found = append(h.found, pairOf(item, other))
		}
		return true
	})
}

// mergePairs puts the found pairs in place of the stale ones, and reports whether
// that is a change.
func (w *world) mergePairs() (changed bool) {
	merged, size, stale := solve.Resize(w.merged, w.pairs.Len()+len(w.found)), 0, w.stale.numbers
	w.found = append(w.found, noPair)
	found := w.found
	for index := range w.pairPages() {
		for _, old := range w.pairPage(index) {
			for ; found[0] < old; found = found[1:] {
				merged[size] = found[0]
				size++
			}
			a, b := old.rows()
			merged[size] = old
			size += int(uint32((stale[a]|stale[b])-1) >> 31)
		}
	}
	size += copy(merged[size:], found[:len(found)-1])
	w.merged, changed = merged[:size], size != w.pairs.Len()
	for index := 0; !changed && index < w.pairPages(); index++ {
		page := w.pairPage(index)
		changed = !slices.Equal(page, merged[index*store.PageRows:][:len(page)])
	}
	return changed
}

func checkPairs(count, limit int) {
	if count > limit {
		panic(fmt.Errorf("the limit is %d pairs of shapes close enough to touch: spread the bodies out, or part them with layers and masks", MaxPairs))
	}
}

package physics

import (
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// A moving shape's box in the tree has padding all round, and is stretched
	// along its velocity, so that it seldom has to be moved.
	padding      = fixed.One / 10
	stretchSteps = 24
	maxStretch   = 4 * fixed.One

	// maxCandidates bounds memory only. MaxPairs, which does not depend on the fat
	// boxes, is the limit that a crowded world meets first.
	maxCandidates = 16 * MaxPairs
)

// pair is two rows of the shape list, with the lower in the high half.
type pair uint64

func pairOf(a, b uint32) pair { return pair(min(a, b))<<32 | pair(max(a, b)) }

func (p pair) rows() (a, b int) { return int(p >> 32), int(uint32(p)) }

// reach is the box of a shape, grown so that shapes within the solver's margin
// of each other have boxes that overlap.
func reach(hull *geom.Hull, pose geom.Pose) geom.Box {
	return hull.Bounds(pose).Grow(solve.Margin / 2)
}

func (w *World) fatten(box geom.Box, body *bodyRow, velocity fixed.Vec) geom.Box {
	if body.Type == Static {
		return box
	}
	box = box.Grow(padding)
	ahead := velocity.Scale(stretchSteps * w.frame.Dt)
	box.Min.X, box.Max.X = box.Min.X+ahead.X.Clamp(-maxStretch, 0), box.Max.X+ahead.X.Clamp(0, maxStretch)
	box.Min.Y, box.Max.Y = box.Min.Y+ahead.Y.Clamp(-maxStretch, 0), box.Max.Y+ahead.Y.Clamp(0, maxStretch)
	return box
}

// refit keeps each of a body's shapes inside its box in the tree.
func (w *World) refit(body *bodyRow, m *motionRow) {
	for l := body.FirstShape; l != 0; {
		shape, item := w.shapes.At(l.row()), uint32(l.row())
		if box := reach(&shape.Hull, m.Pose); !w.tree.Bounds(item).Contains(boxtree.Quantize(box)) {
			w.tree.Move(item, w.fatten(box, body, m.Velocity))
			*w.moved.Append() = item
		}
		l = shape.Next
	}
}

// meets reports whether two shapes make contacts or sensor events.
func (w *World) meets(a, b *shapeRow) bool {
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
func (w *World) outdatePairs(body *bodyRow) {
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		*w.moved.Append() = uint32(l.row())
	}
}

// updatePairs finds again the pairs of each shape that moved in the tree, was
// edited or removed, or began or ceased to be lively.
func (w *World) updatePairs() {
	if w.moved.Len() == 0 {
		return
	}
	w.stale.clear()
	for i := range w.moved.Len() {
		w.stale.add(int(*w.moved.At(i)))
	}
	w.moved.Truncate(0)

	w.found = w.found[:0]
	for _, row := range w.stale.members {
		w.findPairs(uint32(row))
	}
	slices.Sort(w.found)

	found, merged, changed := w.found, w.merged[:0], false
	for i := range w.pairs.Len() {
		old := *w.pairs.At(i)
		for ; len(found) > 0 && found[0] < old; found = found[1:] {
			merged, changed = append(merged, found[0]), true
		}
		if len(found) > 0 && found[0] == old {
			found = found[1:]
		} else if a, b := old.rows(); w.stale.has(a) || w.stale.has(b) {
			changed = true
			continue
		}
		merged = append(merged, old)
	}
	merged = append(merged, found...)
	w.merged = merged
	checkPairs(len(w.merged), maxCandidates)
	if changed || len(found) > 0 {
		w.pairs.Replace(w.merged)
	}
}

func (w *World) findPairs(item uint32) {
	shape := w.shapes.At(int(item))
	if shape.Removed {
		return
	}
	lively := w.lively(int(item), shape)
	w.tree.In(nil).Overlap(w.tree.Bounds(item), func(other uint32) bool {
		// When both are stale, the lower one finds the pair.
		if other < item && w.stale.has(int(other)) {
			return true
		}
		if near := w.shapes.At(int(other)); (lively || w.lively(int(other), near)) && w.meets(shape, near) {
			w.found = append(w.found, pairOf(item, other))
		}
		return true
	})
	checkPairs(len(w.found), maxCandidates)
}

func checkPairs(count, limit int) {
	if count > limit {
		panic(fmt.Errorf("the limit is %d pairs of shapes close enough to touch: spread the bodies out, or part them with layers and masks", MaxPairs))
	}
}

package physics

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// A step works on the bodies that are awake, and on the shapes that were roused:
// edited, teleported or woken since the last. A dynamic body that is not awake is
// asleep, and a kinematic one is parked. Both are idle.

func (w *World) isAwake(slot int) bool { return *w.awake.At(slot / 64)>>(slot%64)&1 != 0 }

func (w *World) setAwake(slot int, awake bool) {
	if w.isAwake(slot) != awake {
		*w.awake.Edit(slot / 64) ^= 1 << (slot % 64)
	}
}

// gatherAwake adds to the frame, in id order, the awake bodies that it lacks.
func (w *World) gatherAwake() {
	w.woke = false
	awake := w.awake.In(nil)
	for index := range awake.Pages() {
		page := awake.Page(index)
		if page == nil {
			continue
		}
		for i, word := range page {
			for ; word != 0; word &= word - 1 {
				w.gatherBody((index*store.PageRows+i)*64 + bits.TrailingZeros64(word))
			}
		}
	}
}

// idle takes a body out of the step, and puts it in the ring that first is in. A
// first of 0 starts a ring. It returns the body's link.
func (w *World) idle(slot int, first link) link {
	body, _ := w.editBody(slot)
	self := link(slot + 1)
	if body.Island = self; first != 0 {
		head, _ := w.editBody(first.row())
		body.Island, head.Island = head.Island, self
	}
	w.ledger.Edit().Idle[body.Type]++
	w.setAwake(slot, false)
	w.outdatePairs(body)
	w.dozed = true
	return self
}

// wake brings a body and its ring back into the step, and starts their wait for
// sleep afresh.
func (w *World) wake(slot int) {
	for w.unsettle(slot); w.bodies.At(slot).Island != 0; w.unsettle(slot) {
		body, _ := w.editBody(slot)
		w.ledger.Edit().Idle[body.Type]--
		w.setAwake(slot, true)
		slot, body.Island, w.woke = body.Island.row(), 0, true
		w.outdatePairs(body)
		w.disturb(body)
	}
}

func (w *World) wakeDynamic(id entity.ID) {
	if body := w.body(nil, id); body != nil && body.Type == Dynamic {
		w.wake(id.Slot())
	}
}

func (w *World) unsettle(slot int) {
	if *w.calm.At(slot) != (calmRow{}) {
		*w.calm.Edit(slot) = calmRow{}
	}
}

// disturb has the step look again at all that rests on a body or hangs from it.
func (w *World) disturb(body *bodyRow) {
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		w.rouse(l)
	}
	// What is joined to a dynamic body is in its island already.
	for e := body.FirstJoint; e != 0 && body.Type != Dynamic; {
		_, far, next := w.follow(e)
		w.wakeDynamic(far)
		e = next
	}
}

func (w *World) rouse(shape link) { *w.rousing.Append() = uint32(shape.row()) }

// lively reports whether a shape's pairs are part of this step.
func (w *World) lively(row int, shape *shapeRow) bool {
	return w.isAwake(shape.Body.Slot()) || w.roused.has(row)
}

// wakeIslands wakes all that this step reaches, and brings the pairs, the contacts
// and the frame's bodies up to date with that.
func (w *World) wakeIslands() {
	w.thawed = w.thawed[:0]
	for again := true; again; again = w.wakeTouched() {
		w.thawRoused()
		w.updatePairs()
	}
	w.mergeThawed()
	if w.woke {
		w.gatherAwake()
	}
}

// wakeTouched wakes each sleeper that a lively shape is against, and reports
// whether there was one.
func (w *World) wakeTouched() (woke bool) {
	if w.ledger.In(nil).Idle[Dynamic] == 0 {
		return false
	}
	for i := range w.pairs.Len() {
		rowA, rowB := w.pairs.At(i).rows()
		a, b := w.shapes.At(rowA), w.shapes.At(rowB)
		if !a.Sensor && !b.Sensor && w.eitherAsleep(a, b) && w.near(rowA, rowB) && against(&a.Hull, w.pose(a), &b.Hull, w.pose(b)) {
			w.wakeDynamic(a.Body)
			w.wakeDynamic(b.Body)
			woke = true
		}
	}
	return woke
}

func (w *World) eitherAsleep(a, b *shapeRow) bool {
	return w.bodies.At(a.Body.Slot()).asleep() || w.bodies.At(b.Body.Slot()).asleep()
}

// against reports whether any solver could find a contact between two hulls.
func against(a *geom.Hull, poseA geom.Pose, b *geom.Hull, poseB geom.Pose) bool {
	var m geom.Manifold
	geom.Collide(a, poseA, b, poseB, solve.Margin, &m)
	return m.Count > 0
}

// dropRoused has the next step forget the pairs that only rousing brought in.
func (w *World) dropRoused() {
	for _, row := range w.roused.members {
		if !w.isAwake(w.shapes.At(int(row)).Body.Slot()) {
			*w.moved.Append() = uint32(row)
		}
	}
	w.roused.clear()
}

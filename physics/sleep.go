package physics

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// A step works on the bodies that are awake, and on the shapes that were roused:
// edited, teleported or woken since the last. A dynamic body that is not awake is
// asleep, and a kinematic one is parked. Both are idle.

func (w *world) isAwake(slot int) bool { return *w.awake.At(slot / 64)>>(slot%64)&1 != 0 }

func (w *world) setAwake(slot int, awake bool) {
	if w.isAwake(slot) != awake {
		*w.awake.Edit(slot / 64) ^= 1 << (slot % 64)
	}
}

// idle takes a body out of the step, and puts it in the ring that first is in. A
// first of 0 starts a ring. It returns the body's link.
func (w *world) idle(slot int, first link) link {
	body := w.bodies.Edit(slot)
	self := link(slot + 1)
	if body.Island = self; first != 0 {
		head := w.bodies.Edit(first.row())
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
func (w *world) wake(slot int) {
	for w.unsettle(slot); w.bodies.At(slot).Island != 0; w.unsettle(slot) {
		body := w.bodies.Edit(slot)
		w.ledger.Edit().Idle[body.Type]--
		w.setAwake(slot, true)
		w.woken = append(w.woken, slot)
		slot, body.Island = body.Island.row(), 0
		w.outdatePairs(body)
		w.disturb(body)
	}
}

func (w *world) wakeDynamic(id entity.ID) {
	if body := w.body(nil, id); body != nil && body.Type == Dynamic {
		w.wake(id.Slot())
	}
}

func (w *world) unsettle(slot int) {
	if *w.calm.At(slot) != (calmRow{}) {
		*w.calm.Edit(slot) = calmRow{}
	}
}

// disturb has the step look again at all that rests on a body or hangs from it.
func (w *world) disturb(body *bodyRow) {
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

func (w *world) rouse(shape link) { *w.rousing.Append() = uint32(shape.row()) }

// lively reports whether a shape's pairs are part of this step.
func (w *world) lively(row int, shape *shapeRow) bool {
	return w.isAwake(shape.Body.Slot()) || w.roused.has(row)
}

// wakeIslands wakes all that this step reaches, and brings the pairs, the contacts
// and the frame's bodies up to date with that.
func (w *world) wakeIslands() {
	w.thawed = w.thawed[:0]
	for again := true; again; again = w.wakeTouched() {
		w.thawRoused()
		w.updatePairs()
		w.sievePairs()
	}
	w.mergeThawed()
	w.gatherWoken()
}

// wakeTouched wakes each sleeper that a lively shape is against, and reports
// whether there was one.
func (w *world) wakeTouched() (woke bool) {
	for i := range w.sheets {
		s := &w.sheets[i]
		for set := s.sleepy; set != 0; set &= set - 1 {
			p, _ := s.first(set)
			rowA, rowB := p.rows()
			a, b := w.shapes.At(rowA), w.shapes.At(rowB)
			if (w.asleep(a.Body.Slot()) || w.asleep(b.Body.Slot())) && against(&a.Hull, w.pose(a), &b.Hull, w.pose(b)) {
				w.wakeDynamic(a.Body)
				w.wakeDynamic(b.Body)
				woke = true
			}
		}
	}
	return woke
}

func (w *world) asleep(slot int) bool { return !w.isAwake(slot) && w.bodies.At(slot).asleep() }

// against reports whether any solver could find a contact between two hulls.
func against(a *geom.Hull, poseA geom.Pose, b *geom.Hull, poseB geom.Pose) bool {
	var m geom.Manifold
	geom.Collide(a, poseA, b, poseB, solve.Margin, &m)
	return m.Count > 0
}

// dropRoused has the next step forget the pairs that only rousing brought in.
func (w *world) dropRoused() {
	for _, row := range w.roused.members {
		if !w.isAwake(w.shapes.At(int(row)).Body.Slot()) {
			*w.moved.Append() = uint32(row)
		}
	}
	w.roused.clear()
}

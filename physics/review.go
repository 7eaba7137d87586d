package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/store"
)

// reviewRun does all that solved bodies need and that depends on no other moving
// one: it sweeps them against static shapes, counts their calm, and sees what changed.
func (w *world) reviewRun(h *hand, item int) {
	r := &w.runs[item]
	slots, bodies, figures := w.parts(r)
	for i := range bodies {
		if b, f := &bodies[i], &figures[i]; !b.Dynamic || f.bullet || b.TooFast || !f.creeps(b) {
			w.reviewBody(h, r, i)
		}
	}
	if !w.noSleep {
		w.reviewCalm(h, r)
	}
	velocities, turning := pageOf(w.velocities, r.page), pageOf(w.turning, r.page)
	var shifts, pushes, turns fixed.Q32
	for i, slot := range slots {
		row, b := uint32(slot)%store.PageRows, &bodies[i]
		shifts |= b.Shift.X | b.Shift.Y
		pushes |= (b.Velocity.X ^ velocities[row].X) | (b.Velocity.Y ^ velocities[row].Y)
		turns |= b.Turn | (b.Spin ^ turning[row].Spin)
	}
	r.positions.changes, r.velocities.changes, r.turning.changes = shifts|pushes|turns != 0, pushes != 0, turns != 0
}

// reviewBody looks at the run's body number i.
func (w *world) reviewBody(h *hand, r *run, i int) {
	b, f, bit := &w.frame.Bodies[r.first+i], &w.figures[r.first+i], uint64(1)<<(i%64)
	distance := travel(b, f.arm)
	switch {
	case !b.Dynamic:
		if !moves(b) {
			r.parked |= bit
		}
	case f.bullet:
		r.bullets |= bit
	case distance > f.inner/2:
		stop(b, w.firstImpact(h, w.bodies.At(w.slotOf(r.first+i)), false).time)
	}
	if distance > lookout {
		r.fast |= bit
	}
	if b.TooFast {
		h.note(TooFast, w.bodies.At(w.slotOf(r.first+i)))
	}
}

// reviewCalm makes each of a run's bodies an island of its own.
func (w *world) reviewCalm(h *hand, r *run) {
	slots, bodies, _ := w.parts(r)
	calms := pageOf(w.calm, r.page)
	for i, slot := range slots {
		b, node := &bodies[i], &w.islands[r.first+i]
		*node = island{parent: int32(r.first + i), restless: true}
		if b.Dynamic && (within(b.Velocity, sleepSpeed) || calms[uint32(slot)%store.PageRows] != calmRow{}) && w.countCalm(h, int(slot), b) {
			node.restless, node.drifting, r.drowsy = false, drifts(b, w.bodies.At(int(slot)).Rim), true
		}
	}
}

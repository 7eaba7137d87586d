package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// scatterBodies writes the solved bodies back. A page in which nothing changed
// stays shared.
func (w *World) scatterBodies() {
	for i := range w.runs {
		r := &w.runs[i]
		if r.moves {
			r.positions = w.positions.EditPage(r.page)
		}
		if r.accelerates {
			r.velocities = w.velocities.EditPage(r.page)
		}
		if r.turns {
			r.turning = w.turning.EditPage(r.page)
		}
	}
	w.spread(len(w.runs), runGrain, (*World).scatterRun)
	for i := range w.hands {
		for _, turns := range w.hands[i].windings {
			w.wind(turns.slot, turns.whole)
		}
	}
	for i := range w.runs {
		r := &w.runs[i]
		for index := range r.each(r.strayed) {
			m := w.motionOf(nil, w.slotOf(index))
			w.put(w.slotOf(index), &m)
		}
		for index := range r.each(r.escaped) {
			w.refit(w.slotOf(index))
		}
	}
}

func (w *World) scatterRun(h *hand, item int) {
	r := &w.runs[item]
	if !r.moves {
		return
	}
	bodies := pageOf(w.bodies, r.page)
	for i := r.first; i < r.end; i++ {
		row, b := w.rowOf(i), &w.frame.Bodies[i]
		if r.accelerates {
			r.velocities[row] = b.Velocity
		}
		if r.turns {
			r.turning[row].Spin = b.Spin
		}
		if b.Shift.X|b.Shift.Y|b.Turn == 0 {
			continue
		}
		body, pose := &bodies[row], geom.Pose{Position: b.Center.Add(b.Shift), Rot: b.Pose.Rot}
		if b.Turn != 0 {
			t := &r.turning[row]
			if whole := t.turn(t.Angle.Add(b.Turn), b.Turn); whole != 0 && body.FirstJoint != 0 {
				h.windings = append(h.windings, winding{w.slotOf(i), whole})
			}
			pose.Rot = t.Rot
		}
		if body.LocalCenter != (fixed.Vec{}) {
			pose.Position = pose.Position.Sub(pose.Rot.Apply(body.LocalCenter))
		}
		r.positions[row] = pose.Position
		if !within(pose.Position, MaxCoordinate) {
			r.strayed |= r.bit(i)
		} else if !w.carry(body, b, pose) {
			r.escaped |= r.bit(i)
		}
	}
}

// carry brings a body's proxies to its new pose, and reports whether they are all
// still inside their boxes in the tree.
func (w *World) carry(body *bodyRow, b *solve.Body, pose geom.Pose) bool {
	inside := true
	for l := body.FirstShape; l != 0; {
		p := &w.proxies[l.row()]
		switch {
		case p.era != w.era:
			w.survey(p, l.row())
		case b.Turn == 0 || p.round:
			p.shift(pose.Position.X-b.Pose.Position.X, pose.Position.Y-b.Pose.Position.Y)
		default:
			p.reach = reach(&w.shapes.At(l.row()).Hull, pose)
		}
		inside, l = inside && p.fat.Holds(&p.reach), p.next
	}
	return inside
}

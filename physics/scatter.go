package physics

import (
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// scatterBodies writes the solved bodies back. A page in which nothing changed
// stays shared.
func (w *world) scatterBodies() {
	// A run of woken bodies may share its page with another, and so comes after.
	for i := range w.runs[:w.firstWoken] {
		w.openRun(&w.runs[i])
	}
	w.spread(w.firstWoken, runGrain, (*world).scatterRun)
	for i := w.firstWoken; i < len(w.runs); i++ {
		w.openRun(&w.runs[i])
		w.scatterRun(&w.hands[0], i)
	}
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

func (w *world) openRun(r *run) {
	r.positions.open(w.positions, r.page)
	r.velocities.open(w.velocities, r.page)
	r.turning.open(w.turning, r.page)
}

// draft is a page that a run may write. Its worker does the copying.
type draft[T any] struct {
	changes, unfilled bool
	rows              *[store.PageRows]T
}

func (d *draft[T]) open(table *store.Table[T], page int) {
	if d.changes {
		d.unfilled, d.rows = table.Reserve(page), table.EditPage(page)
	}
}

func (d *draft[T]) fill(table *store.Table[T], page int) {
	if d.unfilled {
		table.Fill(page)
	}
}

func (w *world) scatterRun(h *hand, item int) {
	r := &w.runs[item]
	if !r.positions.changes {
		return
	}
	r.positions.fill(w.positions, r.page)
	r.velocities.fill(w.velocities, r.page)
	r.turning.fill(w.turning, r.page)
	slots, bodies, figures := w.parts(r)
	for i, slot := range slots {
		row, b := uint32(slot)%store.PageRows, &bodies[i]
		if r.velocities.changes {
			r.velocities.rows[row] = b.Velocity
		}
		if r.turning.changes {
			r.turning.rows[row].Spin = b.Spin
		}
		if b.Shift.X|b.Shift.Y|b.Turn == 0 {
			continue
		}
		f, pose := &figures[i], geom.Pose{Position: b.Center.Add(b.Shift), Rot: b.Pose.Rot}
		if b.Turn != 0 {
			t := &r.turning.rows[row]
			if whole := t.turn(t.Angle.Add(b.Turn), b.Turn); whole != 0 {
				h.windings = append(h.windings, winding{int(slot), whole})
			}
			pose.Rot = t.Rot
		}
		if f.offCenter {
			pose.Position = pose.Position.Sub(pose.Rot.Apply(w.bodies.At(int(slot)).LocalCenter))
		}
		r.positions.rows[row] = pose.Position
		if !within(pose.Position, MaxCoordinate) {
			r.strayed |= 1 << (i % 64)
		} else if !w.carry(f.firstShape, b, pose) {
			r.escaped |= 1 << (i % 64)
		}
	}
}

// carry brings a body's proxies to its new pose, and reports whether they are all
// still inside their boxes in the tree.
func (w *world) carry(first link, b *solve.Body, pose geom.Pose) bool {
	inside := true
	for l := first; l != 0; {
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

package physics

import (
	"math/bits"
	"sort"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// contactRow is a pair that has manifold points, or a sensor's overlap, which
// touches with no points.
type contactRow struct {
	Shapes  pair
	Contact solve.Contact
}

// gatherPairs fills the frame with the solid pairs that are near, and ends each old
// contact that is neither one of those nor an overlap.
func (w *world) gatherPairs() {
	solid := 0
	w.meetings = 0
	for i := range w.sheets {
		s := &w.sheets[i]
		s.firstSolid, solid = solid, solid+bits.OnesCount64(s.solid)
		w.meetings += bits.OnesCount64(s.solid | s.sensed)
	}
	checkPairs(w.meetings, MaxPairs)
	w.gatherShapes(solid)
	w.frame.Pairs = solve.Resize(w.frame.Pairs, solid)
	w.spread(len(w.sheets), sheetGrain, (*world).gatherSheet)
	if len(w.sheets) == 0 {
		w.dropBelow(&w.hands[0], 0, noPair)
	}
}

func (w *world) gatherShapes(solid int) {
	rows := &w.rows
	rows.reset(w.shapes.Len(), 2*solid)
	for i := range w.sheets {
		rows.addPairs(w.sheets[i].pairs, w.sheets[i].solid)
	}
	w.frame.Shapes = solve.Resize(w.frame.Shapes, rows.size)
	for i, row := range rows.members[:rows.size] {
		shape := w.shapes.At(int(row))
		slot := shape.Body.Slot()
		body, ok := w.slots.find(slot)
		if !ok {
			body = w.gatherBody(slot)
		}
		// Other cores keep their copies of what is not written.
		if s := &w.frame.Shapes[i]; s.Hull != &shape.Hull || s.Body != body {
			s.Hull, s.Body = &shape.Hull, body
		}
	}
}

// gatherSheet answers for the old contacts from its first pair up to the next sheet's.
func (w *world) gatherSheet(h *hand, index int) {
	s, shapes, contacts := &w.sheets[index], w.shapes.In(nil), w.contacts.In(nil)
	next, solved := 0, w.frame.Pairs[s.firstSolid:]
	if index > 0 {
		next = w.seekContact(s.pairs[0], h.nextContact)
	}
	for set := s.solid | s.sensed; set != 0; set &= set - 1 {
		p, bit := s.first(set)
		old := contacts.At(next)
		if old.Shapes < p && old.Shapes != 0 {
			next = w.dropBelow(h, next, p)
			old = contacts.At(next)
		}
		// Rows past the end are zero, which is no pair.
		if old.Shapes == p {
			next++
			s.touched |= bit * uint64(min(old.Contact.Touching, 1))
		} else {
			old = &w.noContact
		}
		if s.solid&bit != 0 {
			rowA, rowB := p.rows()
			out, a, b := &solved[0], shapes.At(rowA), shapes.At(rowB)
			out.A, out.B, solved = w.rows.numbers[rowA]-1, w.rows.numbers[rowB]-1, solved[1:]
			out.Friction, out.Restitution = mixFriction(a.Friction, b.Friction), max(a.Restitution, b.Restitution)
			out.Contact, out.Touch = old.Contact, solve.Touch{}
		}
	}
	end := noPair
	if index+1 < len(w.sheets) {
		end = w.sheets[index+1].pairs[0]
	}
	h.nextContact = w.dropBelow(h, next, end)
}

// seekContact returns the number of contacts below a pair. A guess saves the search
// if it is right.
func (w *world) seekContact(p pair, guess int) int {
	reached := func(row int) bool { return row >= w.contacts.Len() || w.contacts.At(row).Shapes >= p }
	if reached(guess) && (guess == 0 || !reached(guess-1)) {
		return guess
	}
	return sort.Search(w.contacts.Len(), reached)
}

// dropBelow ends the old contacts from a row up to a pair, and returns the next row.
func (w *world) dropBelow(h *hand, row int, end pair) int {
	for ; row < w.contacts.Len() && w.contacts.At(row).Shapes < end; row++ {
		if c := w.contacts.At(row); c.Contact.Touching > 0 {
			w.report(h, c.Shapes, ContactEnd, w.closest(c.Shapes))
		}
	}
	return row
}

func mixFriction(a, b fixed.Q32) fixed.Q32 {
	if a == b {
		return a
	}
	return a.Mul(b).Sqrt()
}

// senses reports whether a sensor's pair overlaps as the step starts.
func (w *world) senses(p pair) bool {
	rowA, rowB := p.rows()
	a, b := w.shapes.At(rowA), w.shapes.At(rowB)
	return geom.Overlap(&a.Hull, w.pose(a), &b.Hull, w.pose(b))
}

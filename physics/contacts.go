package physics

import (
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

// meeting is a pair that may be in the next list of contacts.
type meeting struct {
	shapes pair
	// solved is the index of the pair in the frame, or overlapping for a sensor's.
	solved  int32
	touched bool // before this step
}

const overlapping = -1

// gatherPairs fills the frame with the solid pairs whose reaches overlap, tests
// the sensors, and ends each old contact that is in neither group. Testing the
// reaches is what keeps the fat boxes out of the result.
func (w *World) gatherPairs() {
	w.frame.Shapes, w.frame.Pairs = w.frame.Shapes[:0], w.frame.Pairs[:0]
	w.meetings = w.meetings[:0]
	sleepers := w.ledger.In(nil).Idle[Dynamic] > 0

	pairs, contacts, next := w.pairs.In(nil), w.contacts.In(nil), 0
	for i := range pairs.Len() {
		p := *pairs.At(i)
		rowA, rowB := p.rows()
		if !w.near(rowA, rowB) {
			continue
		}
		a, b := w.shapes.At(rowA), w.shapes.At(rowB)
		sensor := a.Sensor || b.Sensor
		if sensor && !w.senses(p) || !sensor && sleepers && w.eitherAsleep(a, b) {
			continue
		}
		for ; next < contacts.Len() && contacts.At(next).Shapes < p; next++ {
			w.drop(contacts.At(next))
		}
		var old solve.Contact
		if next < contacts.Len() && contacts.At(next).Shapes == p {
			old = contacts.At(next).Contact
			next++
		}
		m := meeting{shapes: p, solved: overlapping, touched: old.Touching > 0}
		if !sensor {
			m.solved = int32(len(w.frame.Pairs))
			w.frame.Pairs = append(w.frame.Pairs, solve.Pair{
				A: w.gatherShape(rowA, a), B: w.gatherShape(rowB, b), Contact: old,
				Friction: mixFriction(a.Friction, b.Friction), Restitution: max(a.Restitution, b.Restitution),
			})
		}
		w.meetings = append(w.meetings, m)
		checkPairs(len(w.meetings), MaxPairs)
	}
	for ; next < contacts.Len(); next++ {
		w.drop(contacts.At(next))
	}
}

func mixFriction(a, b fixed.Q32) fixed.Q32 {
	if a == b {
		return a
	}
	return a.Mul(b).Sqrt()
}

func (w *World) pose(shape *shapeRow) geom.Pose { return w.motion.At(shape.Body.Slot()).Pose }

// senses reports whether a sensor's pair overlaps as the step starts.
func (w *World) senses(p pair) bool {
	rowA, rowB := p.rows()
	a, b := w.shapes.At(rowA), w.shapes.At(rowB)
	return geom.Overlap(&a.Hull, w.pose(a), &b.Hull, w.pose(b))
}

func (w *World) near(rowA, rowB int) bool {
	i, j := w.measure(rowA), w.measure(rowB)
	return w.boxes[i].reach.Overlaps(w.boxes[j].reach)
}

// measured is a shape in a candidate pair.
type measured struct {
	reach   geom.Box
	inFrame int32 // index plus one, or 0
}

func (w *World) measure(row int) int32 {
	index, added := w.rows.add(row)
	if added {
		shape := w.shapes.At(row)
		w.boxes = append(w.boxes, measured{reach: reach(&shape.Hull, w.pose(shape))})
	}
	return index
}

func (w *World) gatherShape(row int, shape *shapeRow) int32 {
	m := &w.boxes[w.rows.index[row]]
	if m.inFrame == 0 {
		w.frame.Shapes = append(w.frame.Shapes, solve.Shape{Hull: &shape.Hull, Body: w.gatherBody(shape.Body.Slot())})
		m.inFrame = int32(len(w.frame.Shapes))
	}
	return m.inFrame - 1
}

func (w *World) drop(c *contactRow) {
	if c.Contact.Touching > 0 {
		w.report(c.Shapes, ContactEnd, w.closest(c.Shapes))
	}
}

// scatterContacts stores the new contacts and reports those that began or ended.
// It must run before the bodies move, for the sake of the events' points.
func (w *World) scatterContacts() {
	rows := w.newContacts[:0]
	for _, m := range w.meetings {
		if m.solved == overlapping {
			rows = append(rows, contactRow{m.shapes, solve.Contact{Touching: 1}})
			if !m.touched {
				w.report(m.shapes, ContactBegin, w.closest(m.shapes))
			}
			continue
		}
		p := &w.frame.Pairs[m.solved]
		if p.Contact.Points > 0 {
			rows = append(rows, contactRow{m.shapes, p.Contact})
		}
		switch touches := p.Contact.Touching > 0; {
		case touches && !m.touched:
			w.report(m.shapes, ContactBegin, p.Touch)
		case m.touched && !touches:
			w.report(m.shapes, ContactEnd, w.closest(m.shapes))
		}
	}
	w.newContacts = rows
	w.contacts.Replace(w.freezeIdle(rows))
}

// closest describes where two shapes come nearest, unless one has been removed.
func (w *World) closest(p pair) solve.Touch {
	rowA, rowB := p.rows()
	a, b := w.shapes.At(rowA), w.shapes.At(rowB)
	if a.Removed || b.Removed {
		return solve.Touch{}
	}
	gap := geom.Distance(&a.Hull, w.pose(a), &b.Hull, w.pose(b))
	if leads(b, a) {
		gap.PointA = gap.PointB
	}
	return solve.Touch{Point: gap.PointA, Normal: gap.Normal}
}

// leads reports whether a shape is an event's A, and the other its B.
func leads(shape, other *shapeRow) bool {
	return shape.Sensor || !other.Sensor && shape.Body < other.Body
}

// report turns a ContactBegin or ContactEnd into the sensor's kind if need be,
// and puts the two sides in the order that Event promises.
func (w *World) report(p pair, kind EventKind, touch solve.Touch) {
	rowA, rowB := p.rows()
	a, b := w.shapes.At(rowA), w.shapes.At(rowB)
	if leads(b, a) {
		a, b, touch.Normal = b, a, touch.Normal.Neg()
	}
	if a.Sensor {
		kind += SensorBegin - ContactBegin
	}
	w.newEvents = append(w.newEvents, Event{
		Kind: kind, A: a.Body, B: b.Body, ShapeA: a.Number, ShapeB: b.Number,
		Point: touch.Point, Normal: touch.Normal, Impulse: touch.Impulse,
	})
}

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
	solved int32
	// a and b are in the frame's shapes. old is its row of contacts plus one, or 0.
	a, b, old int32
	touched   bool // before this step
}

const (
	overlapping = -1
	// batchSize is how many meetings a worker takes at a time.
	batchSize = 256
)

func (w *World) batches() int { return (len(w.meetings) + batchSize - 1) / batchSize }

func (w *World) batch(index int) []meeting {
	return w.meetings[index*batchSize : min((index+1)*batchSize, len(w.meetings))]
}

// gatherPairs fills the frame with the solid pairs that are near, tests the
// sensors, and ends each old contact that is in neither group.
func (w *World) gatherPairs() {
	w.frame.Shapes, w.meetings = w.frame.Shapes[:0], w.meetings[:0]
	sleepers := w.ledger.In(nil).Idle[Dynamic] > 0

	contacts, next, solid := w.contacts.In(nil), 0, int32(0)
	for _, p := range w.near {
		rowA, rowB := p.rows()
		a, b := &w.proxies[rowA], &w.proxies[rowB]
		sensor := a.sensor || b.sensor
		if sensor && !w.senses(p) || !sensor && sleepers && w.eitherAsleep(a, b) {
			continue
		}
		w.meetings = append(w.meetings, meeting{})
		checkPairs(len(w.meetings), MaxPairs)
		m := &w.meetings[len(w.meetings)-1]
		m.shapes, m.solved = p, overlapping
		for ; next < contacts.Len(); next++ {
			c := contacts.At(next)
			if c.Shapes > p {
				break
			} else if c.Shapes == p {
				next++
				m.old, m.touched = int32(next), c.Contact.Touching > 0
				break
			}
			w.drop(c)
		}
		if !sensor {
			m.solved, m.a, m.b = solid, w.gatherShape(rowA), w.gatherShape(rowB)
			solid++
		}
	}
	for ; next < contacts.Len(); next++ {
		w.drop(contacts.At(next))
	}
	w.frame.Pairs = resize(w.frame.Pairs, int(solid))
	w.spread(w.batches(), 1, (*World).gatherBatch)
}

func (w *World) gatherBatch(_ *hand, index int) {
	shapes, contacts, batch := w.shapes.In(nil), w.contacts.In(nil), w.batch(index)
	for i := range batch {
		m := &batch[i]
		if m.solved == overlapping {
			continue
		}
		rowA, rowB := m.shapes.rows()
		p, a, b := &w.frame.Pairs[m.solved], shapes.At(rowA), shapes.At(rowB)
		*p = solve.Pair{}
		p.A, p.B, p.Friction, p.Restitution = m.a, m.b, mixFriction(a.Friction, b.Friction), max(a.Restitution, b.Restitution)
		if m.old != 0 {
			p.Contact = contacts.At(int(m.old - 1)).Contact
		}
	}
}

func mixFriction(a, b fixed.Q32) fixed.Q32 {
	if a == b {
		return a
	}
	return a.Mul(b).Sqrt()
}

// senses reports whether a sensor's pair overlaps as the step starts.
func (w *World) senses(p pair) bool {
	rowA, rowB := p.rows()
	a, b := w.shapes.At(rowA), w.shapes.At(rowB)
	return geom.Overlap(&a.Hull, w.pose(a), &b.Hull, w.pose(b))
}

// gatherShape returns a shape's index in the frame, adding it if need be.
func (w *World) gatherShape(row int) int32 {
	index, added := w.rows.add(row)
	if added {
		w.frame.Shapes = append(w.frame.Shapes, solve.Shape{Hull: &w.shapes.At(row).Hull, Body: w.gatherBody(int(w.proxies[row].slot))})
	}
	return index
}

func (w *World) drop(c *contactRow) {
	if c.Contact.Touching > 0 {
		w.report(&w.hands[0], c.Shapes, ContactEnd, w.closest(c.Shapes))
	}
}

// scatterContacts stores the new contacts and reports those that began or ended.
// It must run before the bodies move, for the sake of the events' points.
func (w *World) scatterContacts() {
	w.newContacts, w.kept = resize(w.newContacts, len(w.meetings)), resize(w.kept, w.batches())
	w.spread(len(w.kept), 1, (*World).scatterBatch)
	size := 0
	for index, kept := range w.kept {
		size += copy(w.newContacts[size:], w.newContacts[index*batchSize:][:kept])
	}
	w.contacts.Replace(w.freezeIdle(w.newContacts[:size]))
}

func (w *World) scatterBatch(h *hand, index int) {
	rows, kept, batch := w.newContacts[index*batchSize:], 0, w.batch(index)
	for i := range batch {
		m := &batch[i]
		rows[kept].Shapes = m.shapes
		if m.solved == overlapping {
			rows[kept].Contact = solve.Contact{Touching: 1}
			kept++
			if !m.touched {
				w.report(h, m.shapes, ContactBegin, w.closest(m.shapes))
			}
			continue
		}
		p := &w.frame.Pairs[m.solved]
		rows[kept].Contact = p.Contact
		kept += int(min(p.Contact.Points, 1))
		switch touches := p.Contact.Touching > 0; {
		case touches == m.touched:
		case touches:
			w.report(h, m.shapes, ContactBegin, p.Touch)
		default:
			w.report(h, m.shapes, ContactEnd, w.closest(m.shapes))
		}
	}
	w.kept[index] = kept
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
func (w *World) report(h *hand, p pair, kind EventKind, touch solve.Touch) {
	rowA, rowB := p.rows()
	a, b := w.shapes.At(rowA), w.shapes.At(rowB)
	if leads(b, a) {
		a, b, touch.Normal = b, a, touch.Normal.Neg()
	}
	if a.Sensor {
		kind += SensorBegin - ContactBegin
	}
	h.events = append(h.events, Event{
		Kind: kind, A: a.Body, B: b.Body, ShapeA: a.Number, ShapeB: b.Number,
		Point: touch.Point, Normal: touch.Normal, Impulse: touch.Impulse,
	})
}

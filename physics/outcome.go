package physics

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// scatterContacts stores the new contacts and reports those that began or ended.
// It must run before the bodies move, for the sake of the events' points.
func (w *world) scatterContacts() {
	w.spread(len(w.sheets), sheetGrain, (*world).judgeSheet)
	kept := 0
	for i := range w.sheets {
		s := &w.sheets[i]
		s.firstKept, kept = kept, kept+bits.OnesCount64(s.kept)
		for set := s.frozen; set != 0; set &= set - 1 {
			p, bit := s.first(set)
			w.freeze(contactRow{p, *w.outcome(s, bit)})
		}
	}
	w.openContacts(kept)
	w.spread(len(w.sheets), sheetGrain, (*world).scatterSheet)
	w.addCrossed()
}

// outcome returns what the step made of a pair that is solid or sensed.
func (w *world) outcome(s *sheet, bit uint64) *solve.Contact {
	if s.sensed&bit != 0 {
		return &w.overlap
	}
	return &w.frame.Pairs[s.solved(bit)].Contact
}

// judgeSheet reports a sheet's events, and says where each of its contacts goes.
func (w *world) judgeSheet(h *hand, index int) {
	s := &w.sheets[index]
	kept, touches := s.sensed, s.sensed
	for set, i := s.solid, s.firstSolid; set != 0; set, i = set&(set-1), i+1 {
		c, bit := &w.frame.Pairs[i].Contact, set&-set
		kept |= bit & uint64(-int64(c.Points)>>63)
		touches |= bit & uint64(-int64(c.Touching)>>63)
	}
	for set := touches ^ s.touched; set != 0; set &= set - 1 {
		switch p, bit := s.first(set); {
		case touches&bit == 0:
			w.report(h, p, ContactEnd, w.closest(p))
		case s.sensed&bit != 0:
			w.report(h, p, ContactBegin, w.closest(p))
		default:
			w.report(h, p, ContactBegin, w.frame.Pairs[s.solved(bit)].Touch)
		}
	}
	if w.dozed || len(w.roused.members) > 0 {
		for set := kept; set != 0; set &= set - 1 {
			p, bit := s.first(set)
			if a, b := p.rows(); !w.isAwake(int(w.proxies[a].slot)) && !w.isAwake(int(w.proxies[b].slot)) {
				s.frozen |= bit
			}
		}
	}
	s.kept = kept &^ s.frozen
}

// openContacts gives the list a length, and pages whose rows must all be written.
func (w *world) openContacts(length int) {
	w.contacts.Truncate(length)
	for w.contacts.Len() < length {
		w.contacts.Append()
	}
	w.contactPages = w.contactPages[:0]
	for first := 0; first < length; first += store.PageRows {
		if first+store.PageRows <= length {
			w.contacts.Reserve(first / store.PageRows) // spares the copy
		}
		w.contactPages = append(w.contactPages, w.contacts.EditPage(first/store.PageRows))
	}
}

func (w *world) scatterSheet(_ *hand, index int) {
	s := &w.sheets[index]
	for set, row := s.kept, uint(s.firstKept); set != 0; set, row = set&(set-1), row+1 {
		p, bit := s.first(set)
		c := &w.contactPages[row/store.PageRows][row%store.PageRows]
		c.Shapes, c.Contact = p, *w.outcome(s, bit)
	}
}

// addCrossed puts the overlaps that bullets began on their way among the contacts.
func (w *world) addCrossed() {
	rows := w.newContacts[:0]
	for i := range w.hands {
		for _, p := range w.hands[i].crossed {
			rows = append(rows, contactRow{p, w.overlap})
		}
	}
	if len(rows) > 0 {
		checkPairs(w.meetings+len(rows), MaxPairs)
		w.newContacts = store.AppendRows(rows, w.contacts.In(nil))
		slices.SortFunc(w.newContacts, compareContacts)
		w.contacts.Replace(w.newContacts)
	}
}

func compareContacts(a, b contactRow) int { return cmp.Compare(a.Shapes, b.Shapes) }

// closest describes where two shapes come nearest, unless one has been removed.
func (w *world) closest(p pair) solve.Touch {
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
func (w *world) report(h *hand, p pair, kind EventKind, touch solve.Touch) {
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

package physics

import "slices"

// restingRow is a contact or overlap neither of whose bodies is awake. It is in a
// list on each of its shapes, where no step has to read it. A vacant row holds
// only the next vacant one, in its first edge.
type restingRow struct {
	Row   contactRow
	Edges [2]edge
}

func (w *world) restingEdge(e end) *edge { return &w.resting.Edit(e.row()).Edges[e.side()] }

// freeze takes a contact that has no awake body.
func (w *world) freeze(c contactRow) {
	row := w.resting.Len()
	if vacant := w.ledger.In(nil).VacantResting; vacant != 0 {
		row = vacant.row()
		w.ledger.Edit().VacantResting = w.resting.At(row).Edges[0].Next
	} else {
		w.resting.Append()
	}
	w.resting.Edit(row).Row = c
	a, b := c.Shapes.rows()
	endOf(row, 0).attach(w.firstResting.Edit(a), w.restingEdge)
	endOf(row, 1).attach(w.firstResting.Edit(b), w.restingEdge)
}

// thawRoused takes up the roused shapes' resting contacts. That wakes whatever
// lay on them, which rouses more.
func (w *world) thawRoused() {
	for i := 0; i < w.rousing.Len(); i++ { //nolint:intrange // the list grows on the way
		shape := int(*w.rousing.At(i))
		if _, added := w.roused.add(shape); !added {
			continue
		}
		if !w.isAwake(w.shapes.At(shape).Body.Slot()) {
			*w.moved.Append() = uint32(shape)
		}
		for *w.firstResting.At(shape) != 0 {
			w.thaw(w.firstResting.At(shape).row())
		}
	}
	w.rousing.Truncate(0)
}

func (w *world) thaw(row int) {
	c := w.resting.At(row).Row
	a, b := c.Shapes.rows()
	endOf(row, 0).detach(w.firstResting.Edit(a), w.restingEdge)
	endOf(row, 1).detach(w.firstResting.Edit(b), w.restingEdge)
	ledger := w.ledger.Edit()
	*w.resting.Edit(row) = restingRow{Edges: [2]edge{{Next: ledger.VacantResting}}}
	ledger.VacantResting = endOf(row, 0)
	w.thawed = append(w.thawed, c)
	w.wakeSides(&c)
}

// wakeSides wakes the dynamic bodies of a solid contact. A sensor wakes nothing.
func (w *world) wakeSides(c *contactRow) {
	if a, b := c.Shapes.rows(); c.Contact.Points > 0 {
		w.wakeDynamic(w.shapes.At(a).Body)
		w.wakeDynamic(w.shapes.At(b).Body)
	}
}

// mergeThawed puts the thawed contacts among the step's others.
func (w *world) mergeThawed() {
	if len(w.roused.members) == 0 {
		return
	}
	slices.SortFunc(w.thawed, compareContacts)
	thawed, rows := w.thawed, w.newContacts[:0]
	for i := range w.contacts.Len() {
		c := w.contacts.At(i)
		// A body about to sleep must not do so just as it loses its support.
		if a, b := c.Shapes.rows(); w.roused.has(a) || w.roused.has(b) {
			w.wakeSides(c)
		}
		for ; len(thawed) > 0 && thawed[0].Shapes < c.Shapes; thawed = thawed[1:] {
			rows = append(rows, thawed[0])
		}
		rows = append(rows, *c)
	}
	rows = append(rows, thawed...)
	if w.newContacts = rows; len(w.thawed) > 0 {
		w.contacts.Replace(rows)
	}
}

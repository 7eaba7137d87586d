package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/store"
)

// checkLinks refuses a loaded state whose lists a step could follow for ever, or
// out of their tables. The bodies' lists of shapes have been checked already.
func (w *world) checkLinks() error {
	return cmp.Or(w.checkBodies(), w.checkJoints(), w.checkShapes(), w.checkContacts())
}

// eachRow stops at the first error. It also visits the blank rows of written pages.
func eachRow[T any](rows store.Rows[T], visit func(index int, row *T) error) (err error) {
	eachWritten(rows, func(page int) bool {
		for i := page * store.PageRows; i < (page+1)*store.PageRows && err == nil; i++ {
			err = visit(i, rows.At(i))
		}
		return err == nil
	})
	return err
}

// walk counts the ends in a list. find gives nil for one that does not belong there.
// A list whose links agree both ways cannot loop.
func walk(first end, find func(end) *edge) (count int, ok bool) {
	for previous, e := end(0), first; e != 0; count++ {
		if e > 2*store.MaxRows {
			return 0, false
		}
		at := find(e)
		if at == nil || at.Previous != previous {
			return 0, false
		}
		previous, e = e, at.Next
	}
	return count, true
}

func (w *world) checkBodies() error {
	var idle [Static]uint32
	followed := map[link]bool{} // if no body follows two, they all lie on rings
	err := eachRow(w.bodies.In(nil), func(slot int, body *bodyRow) error {
		if body.ID == 0 && *body != (bodyRow{}) || body.ID != 0 && (body.ID>>32 != entity.ID(slot) || body.Type > Static) {
			return fmt.Errorf("the body in slot %d is impossible", slot)
		}
		if body.Island == 0 {
			return nil
		}
		if body.Type == Static || body.Island > entity.Max || followed[body.Island] || w.bodies.At(body.Island.row()).Island == 0 {
			return fmt.Errorf("the island of body %v is impossible", body.ID)
		}
		followed[body.Island] = true
		idle[body.Type]++
		return nil
	})
	if err == nil && idle != w.ledger.In(nil).Idle {
		return errors.New("the count of sleeping bodies is wrong")
	}
	return err
}

func (w *world) checkJoints() error {
	joints, unlisted := uint32(0), 0
	err := cmp.Or(eachRow(w.joints.In(nil), func(slot int, j *jointRow) error {
		if j.ID == 0 && *j == (jointRow{}) {
			return nil
		}
		if j.ID == 0 || j.ID>>32 != entity.ID(slot) || j.Bodies[1] == 0 || j.Bodies[0] == j.Bodies[1] {
			return fmt.Errorf("the joint in slot %d is impossible", slot)
		}
		if joints, unlisted = joints+1, unlisted+1; j.Bodies[0] != 0 {
			unlisted++
		}
		return nil
	}), eachRow(w.bodies.In(nil), func(_ int, body *bodyRow) error {
		count, ok := walk(body.FirstJoint, func(e end) *edge {
			if j := w.joints.At(e.row()); j.Bodies[e.side()] == body.ID {
				return &j.Edges[e.side()]
			}
			return nil
		})
		if unlisted -= count; !ok {
			return fmt.Errorf("the joints of body %v are impossible", body.ID)
		}
		return nil
	}))
	if err == nil && (unlisted != 0 || joints != w.ledger.In(nil).Joints) {
		return errors.New("the joints and their bodies do not match")
	}
	return err
}

// checkShapes finds each row in exactly one list: a body's or the ledger's.
func (w *world) checkShapes() error {
	bad := errors.New("the lists of shapes are impossible")
	if w.shapes.Len() > MaxShapes {
		return bad
	}
	listed, count := make([]bool, w.shapes.Len()), 0
	list := func(l link, removed bool) error {
		for ; l != 0; l = w.shapes.At(l.row()).Next {
			if l > link(len(listed)) || listed[l.row()] || w.shapes.At(l.row()).Removed != removed {
				return bad
			}
			listed[l.row()], count = true, count+1
		}
		return nil
	}
	ledger := w.ledger.In(nil)
	err := cmp.Or(list(ledger.Removed, true), list(ledger.Vacant, true),
		eachRow(w.bodies.In(nil), func(_ int, body *bodyRow) error { return list(body.FirstShape, false) }))
	for i := range w.rousing.Len() {
		if *w.rousing.At(i) >= uint32(len(listed)) {
			return bad
		}
	}
	if count != len(listed) {
		return bad
	}
	return err
}

func (w *world) checkContacts() error {
	bad := errors.New("the lists of contacts are impossible")
	possible := func(c *contactRow) bool {
		a, b := c.Shapes.rows()
		return a != b && min(a, b) >= 0 && max(a, b) < w.shapes.Len()
	}
	for i := range w.contacts.Len() {
		if c := w.contacts.At(i); !possible(c) || i > 0 && c.Shapes <= w.contacts.At(i-1).Shapes {
			return bad
		}
	}
	// Each resting row has both its ends on its shapes, or else is vacant.
	unlisted := 2 * w.resting.Len()
	for e := w.ledger.In(nil).VacantResting; e != 0; e = w.resting.At(e.row()).Edges[0].Next {
		if unlisted -= 2; unlisted < 0 || e > end(2*w.resting.Len()) || w.resting.At(e.row()).Row.Shapes != 0 {
			return bad
		}
	}
	err := eachRow(w.firstResting.In(nil), func(shape int, first *end) error {
		count, ok := walk(*first, func(e end) *edge {
			r := w.resting.At(e.row())
			if a, b := r.Row.Shapes.rows(); e.row() < w.resting.Len() && possible(&r.Row) && [2]int{a, b}[e.side()] == shape {
				return &r.Edges[e.side()]
			}
			return nil
		})
		if unlisted -= count; !ok {
			return bad
		}
		return nil
	})
	if unlisted != 0 {
		return bad
	}
	return err
}

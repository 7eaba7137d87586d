package physics

import (
	"cmp"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/state"
)

// ShapeNumber tells a body's shapes apart, from 0 to MaxBodyShapes-1. AddBody
// numbers them in the order given, and a shape keeps its number.
type ShapeNumber uint16

func (n ShapeNumber) check() error {
	if n >= MaxBodyShapes {
		return fmt.Errorf("shape number is %d: use 0 to %d", n, MaxBodyShapes-1)
	}
	return nil
}

// AddShape gives a body a shape with its lowest free number. It is skipped if
// the body has MaxBodyShapes.
func AddShape(w Writer, id entity.ID, def ShapeDef) {
	a, world := writing(w)
	world.verbs.addShape.Do(a, id, def)
}

// SetShape gives a body a shape with a chosen number, in place of any that has
// it. Contacts go on unbroken if the new shape still touches.
func SetShape(w Writer, id entity.ID, number ShapeNumber, def ShapeDef) {
	a, world := writing(w)
	world.verbs.setShape.Do(a, id, numberedShape{number, def})
}

// RemoveShape takes a shape off a body. The next step ends its contacts.
func RemoveShape(w Writer, id entity.ID, number ShapeNumber) {
	a, world := writing(w)
	world.verbs.removeShape.Do(a, id, number)
}

type numberedShape struct {
	Number ShapeNumber
	Def    ShapeDef
}

func (s numberedShape) check() error { return cmp.Or(s.Number.check(), s.Def.Check()) }

// link is a row of the shape list plus one, or 0 for none.
type link uint32

func (l link) row() int { return int(l) - 1 }

type shapeRow struct {
	Body entity.ID
	// Next is the body's shape with the next number, or the next in a ledger's list.
	Next                           link
	Number                         ShapeNumber
	Sensor, Removed                bool
	Layer, Mask                    Layers
	Hull                           geom.Hull
	Density, Friction, Restitution fixed.Q32
	Kind                           uint64 // a ShapeKind, widened to leave no padding
}

// round reports whether the shape is a circle about its body's origin.
func (s *shapeRow) round() bool { return s.Hull.Count == 1 && s.Hull.Points[0] == fixed.Vec{} }

func (s *shapeRow) def() ShapeDef {
	return ShapeDef{
		Kind: ShapeKind(s.Kind), Count: uint16(s.Hull.Count), Points: s.Hull.Points, Radius: s.Hull.Radius,
		Density: s.Density, Friction: s.Friction, Restitution: s.Restitution, Layer: s.Layer, Mask: s.Mask, Sensor: s.Sensor,
	}
}

func (w *world) addShape(a *state.Access, id entity.ID, def ShapeDef) bool {
	body := w.body(nil, id)
	if body == nil {
		return false
	}
	free := ShapeNumber(0)
	for l := body.FirstShape; l != 0 && w.shapes.At(l.row()).Number == free; l = w.shapes.At(l.row()).Next {
		free++
	}
	return free < MaxBodyShapes && w.setShape(a, id, numberedShape{free, def})
}

// seek returns the link at which a number is or would be, for editing, and
// whether it is there.
func (w *world) seek(body *bodyRow, number ShapeNumber) (at *link, found bool) {
	before, l := link(0), body.FirstShape
	for l != 0 && w.shapes.At(l.row()).Number < number {
		before, l = l, w.shapes.At(l.row()).Next
	}
	found = l != 0 && w.shapes.At(l.row()).Number == number
	if before == 0 {
		return &body.FirstShape, found
	}
	return &w.shapes.Edit(before.row()).Next, found
}

func (w *world) setShape(_ *state.Access, id entity.ID, s numberedShape) bool {
	if w.body(nil, id) == nil {
		return false
	}
	body := w.bodies.Edit(id.Slot())
	at, found := w.seek(body, s.Number)
	if found && w.shapes.At(at.row()).Sensor != s.Def.Sensor {
		// Its contacts must end as what they began as.
		w.unlink(at)
		found = false
	}
	if !found {
		*at = w.newShape(*at)
	}
	shape, item := w.shapes.Edit(at.row()), uint32(at.row())
	hull, _ := s.Def.hull(0) // the verb has checked it
	*shape = shapeRow{
		Body: id, Next: shape.Next, Number: s.Number, Sensor: s.Def.Sensor, Layer: s.Def.Layer, Mask: s.Def.Mask, Hull: hull,
		Density: s.Def.Density, Friction: s.Def.Friction, Restitution: s.Def.Restitution, Kind: uint64(s.Def.Kind),
	}
	if box := w.fatten(reach(&shape.Hull, w.pose(shape)), body, *w.velocities.At(id.Slot())); found {
		w.tree.Move(item, box)
	} else {
		w.tree.Insert(item, box)
	}
	*w.moved.Append() = item
	if found || w.ledger.In(nil).Idle != [Static]uint32{} {
		w.rouse(*at)
	}
	w.reshaped(body)
	return true
}

func (w *world) removeShape(_ *state.Access, id entity.ID, number ShapeNumber) bool {
	if w.body(nil, id) == nil {
		return false
	}
	body := w.bodies.Edit(id.Slot())
	at, found := w.seek(body, number)
	if found {
		w.unlink(at)
		w.reshaped(body)
	}
	return found
}

func (w *world) newShape(next link) link {
	l := w.ledger.In(nil).Vacant
	switch {
	case l != 0:
		w.ledger.Edit().Vacant = w.shapes.At(l.row()).Next
	case w.shapes.Len() < MaxShapes:
		w.shapes.Append()
		l = link(w.shapes.Len())
	default:
		panic(fmt.Errorf("the limit is %d shapes: remove those that are no longer needed", MaxShapes))
	}
	w.shapes.Edit(l.row()).Next = next
	return l
}

// unlink moves the shape at a link from its body to the ledger's Removed list.
func (w *world) unlink(at *link) {
	l, ledger := *at, w.ledger.Edit()
	shape := w.shapes.Edit(l.row())
	*at = shape.Next
	shape.Removed, shape.Next, ledger.Removed = true, ledger.Removed, l
	w.tree.Remove(uint32(l.row()))
	*w.moved.Append() = uint32(l.row())
	w.rouse(l)
}

func (w *world) vacateRemoved() {
	for l := w.ledger.In(nil).Removed; l != 0; l = w.ledger.In(nil).Removed {
		shape, ledger := w.shapes.Edit(l.row()), w.ledger.Edit()
		ledger.Removed = shape.Next
		*shape = shapeRow{Removed: true, Next: ledger.Vacant}
		ledger.Vacant = l
	}
}

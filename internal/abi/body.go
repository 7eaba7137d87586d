package abi

import (
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

func flagIf(on bool, flag uint32) uint32 {
	if on {
		return flag
	}
	return 0
}

func describeBody(b *physics.Body) Body {
	return Body{
		Entity: b.ID, Position: b.Position, Velocity: b.Velocity, Angle: b.Angle, Spin: b.Spin,
		Damping: b.Damping, AngularDamping: b.AngularDamping, GravityScale: b.GravityScale, Mass: b.Mass, Type: uint32(b.Type),
		Flags: flagIf(b.LockRotation, LockRotation) | flagIf(b.Bullet, Bullet) | flagIf(b.NoSleep, NoSleep) |
			flagIf(b.GravityScale == 0, NoGravity) | flagIf(b.Asleep, Asleep),
	}
}

// def passes over what only a description has, so that one can be added again.
func (b *Body) def() (physics.BodyDef, error) {
	if b.Type > Static {
		return physics.BodyDef{}, fmt.Errorf("a body's type is %d: use ST_DYNAMIC, ST_KINEMATIC or ST_STATIC", b.Type)
	}
	if unknown := b.Flags &^ (LockRotation | Bullet | NoSleep | NoGravity | Asleep); unknown != 0 {
		return physics.BodyDef{}, fmt.Errorf("a body has the unknown flags %#x: start from a struct of zeros", unknown)
	}
	return physics.BodyDef{
		Type: physics.BodyType(b.Type), Position: b.Position, Velocity: b.Velocity, Angle: b.Angle, Spin: b.Spin,
		Damping: b.Damping, AngularDamping: b.AngularDamping, GravityScale: b.GravityScale,
		NoGravity: b.Flags&NoGravity != 0, LockRotation: b.Flags&LockRotation != 0, Bullet: b.Flags&Bullet != 0, NoSleep: b.Flags&NoSleep != 0,
	}, nil
}

// Bodies is st_bodies.
func Bodies(h View, out Out[Body]) error {
	return reading(h, func(a *state.Access) error { return listBodies(a, out) })
}

// listBodies is a function of its own, since in a closure the loop may allocate.
func listBodies(a *state.Access, out Out[Body]) error {
	list := filler[Body]{out: out}
	for b := range peek.Space(a).Bodies() {
		list.add(describeBody(&b))
	}
	return list.finish()
}

// BodiesOf is st_bodies_of.
func BodiesOf(h View, ids []entity.ID, out Out[Body]) error {
	return reading(h, func(a *state.Access) error {
		room, err := out.Reserve(len(ids))
		for i := range room {
			if b, ok := peek.Space(a).Body(ids[i]); ok {
				room[i] = describeBody(&b)
			} else {
				room[i] = Body{}
			}
		}
		return err
	})
}

// AddBody is st_add_body.
func AddBody(h Writer, id entity.ID, body *Body, shapes []Shape) error {
	return writing(h, func(w state.Writer, _ *state.Access) error {
		def, err := body.def()
		if err != nil {
			return err
		}
		if len(shapes) > physics.MaxBodyShapes {
			return fmt.Errorf("the body has %d shapes: the limit is %d; share them among several", len(shapes), physics.MaxBodyShapes)
		}
		defs := make([]physics.ShapeDef, len(shapes))
		for i := range shapes {
			if defs[i], err = shapes[i].def(); err != nil {
				return fmt.Errorf("shape %d: %w", i, err)
			}
		}
		physics.AddBody(w, id, def, defs...)
		return nil
	})
}

// RemoveBody is st_remove_body.
func RemoveBody(h Writer, id entity.ID) error { return writeTo(h, id, physics.RemoveBody) }

package abi

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

// Push is st_push.
func Push(h Writer, inputs []PhysicsInput) error {
	return writing(h, func(w state.Writer, a *state.Access) error {
		for i := range inputs {
			err := inputs[i].push(w)
			if err == nil && a.Batch != nil {
				err = a.Batch.Err()
			}
			if err != nil {
				return fmt.Errorf("physics input %d: %w", i, err)
			}
		}
		return nil
	})
}

func (in *PhysicsInput) push(w state.Writer) (err error) {
	defer catch(&err)
	if in.Reserved != 0 {
		return errors.New("its reserved field is not zero: start from a struct of zeros")
	}
	switch id, v := in.Entity, in.Value; in.Kind {
	case SetPosition:
		physics.SetPosition(w, id, v)
	case SetVelocity:
		physics.SetVelocity(w, id, v)
	case Impulse:
		physics.ApplyImpulse(w, id, v)
	case ImpulseAt:
		physics.ApplyImpulseAt(w, id, v, in.Point)
	case Force:
		physics.ApplyForce(w, id, v)
	case ForceAt:
		physics.ApplyForceAt(w, id, v, in.Point)
	case SetMotor:
		physics.SetMotor(w, id, v.X, v.Y)
	case SetAngle:
		physics.SetAngle(w, id, v.X)
	case SetSpin:
		physics.SetSpin(w, id, v.X)
	case AngularImpulse:
		physics.ApplyAngularImpulse(w, id, v.X)
	case Torque:
		physics.ApplyTorque(w, id, v.X)
	case SetGravityScale:
		physics.SetGravityScale(w, id, v.X)
	case Wake:
		physics.Wake(w, id)
	default:
		return fmt.Errorf("its kind is %d: use one from ST_SET_POSITION to ST_WAKE", in.Kind)
	}
	return nil
}

package physics

import (
	"errors"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
)

// inputVerbs has a verb for each kind of input, under the type of its argument, so
// that a request reads in a report as the call that made it.
type inputVerbs struct {
	vector  [inputKinds]*state.Verb[fixed.Vec]
	scalar  [inputKinds]*state.Verb[fixed.Q32]
	atPoint [inputKinds]*state.Verb[atPoint]
	wake    *state.Verb[struct{}]
}

type atPoint struct{ Vector, Point fixed.Vec }

func (w *world) addInputVerbs(s *state.World) error {
	names := [inputKinds]string{
		"ApplyForce", "ApplyForceAt", "ApplyImpulse", "ApplyImpulseAt", "ApplyTorque", "ApplyAngularImpulse",
		"SetVelocity", "SetSpin", "SetPosition", "SetAngle", "SetGravityScale", "Wake",
	}
	var problems [inputKinds]error
	v := &w.verbs
	for kind := range inputKinds {
		switch name := "physics." + names[kind]; kind {
		case applyForce, applyImpulse, setVelocity, setPosition:
			v.vector[kind], problems[kind] = inputVerb(w, s, name, func(arg fixed.Vec) input { return input{Kind: kind, Vector: arg} })
		case applyForceAt, applyImpulseAt:
			v.atPoint[kind], problems[kind] = inputVerb(w, s, name, func(arg atPoint) input { return input{Kind: kind, Vector: arg.Vector, Point: arg.Point} })
		case wakeUp:
			v.wake, problems[kind] = inputVerb(w, s, name, func(struct{}) input { return input{Kind: kind} })
		default:
			v.scalar[kind], problems[kind] = inputVerb(w, s, name, func(arg fixed.Q32) input { return input{Kind: kind, Scalar: arg} })
		}
	}
	return errors.Join(problems[:]...)
}

func inputVerb[T any](w *world, s *state.World, name string, inputOf func(T) input) (*state.Verb[T], error) {
	return state.NewVerb(s, state.Verb[T]{
		Name:  name,
		Check: func(arg T) error { return inputOf(arg).check() },
		Apply: func(_ *state.Access, id entity.ID, arg T) bool { return w.queueInput(id, inputOf(arg)) },
	})
}

// check lets any velocity or position through: computed ones may overshoot, and
// the step clamps and reports them.
func (in input) check() error {
	switch in.Kind {
	case applyForceAt, applyImpulseAt:
		return checkPoint("point", in.Point)
	case setGravityScale:
		return checkRange("gravity scale", in.Scalar, -MaxGravityScale, MaxGravityScale)
	default:
		return nil
	}
}

package portable

import (
	"slices"

	"github.com/shadowtick/shadowtick/internal/solve"
)

// bouncePasses lets contacts that bounce together share the work, where one pass
// would add energy.
const bouncePasses = 4

type stepper struct {
	tempo tempo

	// memberOf follows the frame's bodies: an index in members plus one, or 0.
	memberOf []int32
	members  []member
	// motions follows members.
	motions []motion

	contacts []contact
	blocks   []block
	joints   []joint
}

// Step prepares the frame, solves it and writes the results back.
func (s *stepper) Step(f *solve.Frame) {
	s.prepare(f)
	s.solve()
	s.finish(f)
}

func (s *stepper) prepare(f *solve.Frame) {
	if s.tempo.rate != f.Rate {
		s.tempo = newTempo(f.Rate)
	}
	s.memberOf, s.members = resize(s.memberOf, len(f.Bodies)), s.members[:0]
	clear(s.memberOf)
	s.collide(f)
	s.gatherJoints(f)
	for i := range s.members {
		s.members[i].measure(f)
	}
	s.colour()
	for i := range s.contacts {
		s.shapeContact(f, &s.contacts[i])
	}
	for i := range s.joints {
		s.shapeJoint(f, &s.joints[i])
	}
	s.chooseUnits()
	s.motions = resize(s.motions, len(s.members))
	for i := range s.members {
		s.motions[i] = s.members[i].start(f, s.tempo.subSteps)
	}
	for i := range s.contacts {
		s.loadContact(f, &s.contacts[i])
	}
}

func (s *stepper) solve() {
	rate, give := toFine(s.tempo.contact.rate.Mul(s.tempo.h)), fineOne-toFine(s.tempo.contact.keep)
	for range s.tempo.subSteps {
		s.accelerate()
		for i := range s.joints {
			s.joints[i].warmStart(s)
		}
		for i := range s.blocks {
			s.blocks[i].warmStart(s.motions)
		}
		s.solveJoints(true)
		for i := range s.blocks {
			s.blocks[i].push(s.motions, rate, give)
		}
		s.move()
		for i := range s.joints {
			s.joints[i].follow(s)
		}
		s.solveJoints(false)
		for i := range s.blocks {
			s.blocks[i].relax(s.motions)
		}
	}
	for range bouncePasses {
		for i := range s.blocks {
			s.blocks[i].bounce(s.motions)
		}
	}
}

// solveJoints goes there and back, so that a pull reaches both ends of a chain.
func (s *stepper) solveJoints(soft bool) {
	for i := range s.joints {
		s.joints[i].solve(s, soft)
	}
	for i := len(s.joints) - 2; i >= 0; i-- {
		s.joints[i].solve(s, soft)
	}
}

func (s *stepper) finish(f *solve.Frame) {
	for i := range s.contacts {
		s.storeContact(f, &s.contacts[i])
	}
	for i := range f.Bodies {
		b := &f.Bodies[i]
		if b.Dynamic {
			if index := s.memberOf[i] - 1; index >= 0 {
				s.members[index].finish(b, s.motions[index].velocity, s.tempo.h)
				continue
			}
			b.Accelerate(f.Dt)
		}
		b.Shift, b.Turn = b.Velocity.Scale(f.Dt), b.Spin.Mul(f.Dt)
	}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

package portable

import (
	"sync/atomic"

	"github.com/shadowtick/shadowtick/internal/solve"
)

// bouncePasses lets contacts that bounce together share the work, where one pass
// would add energy.
const bouncePasses = 4

type stepper struct {
	frame  *solve.Frame
	tempo  tempo
	kernel kernel
	loop   loop

	// outlines follows the frame's shapes.
	outlines []outline
	// These follow the frame's pairs. A place counts lanes from the first block,
	// and is past the last for a pair without a contact.
	links    []link
	contacts []contact
	places   []int32

	// colours follows the frame's bodies, with a bit for each that is taken.
	colours []uint32
	// memberOf follows the frame's bodies: an index in members plus one, or 0.
	memberOf []int32
	nodes    []node
	// These follow nodes.
	members                           []member
	units                             []atomic.Uint32
	velocities, moved, kicks, travels []velocity

	// order has the pair in each lane, or -1, and starts each colour's first block.
	order  []int32
	starts [overflow + 2]int32
	blocks []block
	bouncy atomic.Bool

	joints []joint
}

// Step prepares the frame, solves it and writes the results back.
func (s *stepper) Step(f *solve.Frame) {
	s.connect(f)
	s.prepare()
	s.solve()
	s.finish()
}

// connect finds the contacts, the members and their islands, and the colours.
func (s *stepper) connect(f *solve.Frame) {
	s.frame = f
	if s.tempo.rate != f.Rate {
		s.tempo = newTempo(f.Rate)
	}
	s.outlines = solve.Resize(s.outlines, len(f.Shapes))
	s.links, s.contacts = solve.Resize(s.links, len(f.Pairs)), solve.Resize(s.contacts, len(f.Pairs))
	s.spread(len(f.Shapes), (*stepper).outlineShapes)
	s.spread(len(f.Pairs), (*stepper).collidePairs)

	s.memberOf, s.nodes = zeroed(s.memberOf, len(f.Bodies)), s.nodes[:0]
	s.colours, s.places = zeroed(s.colours, len(f.Bodies)), solve.Resize(s.places, len(f.Pairs))
	if len(f.Pairs) < 2*minPart {
		s.colour()
		s.findIslands()
	} else {
		f.Crew.Run((*survey)(s), 2)
	}
}

// survey is a crew's job of two parts, each of which must go through the links in order.
type survey stepper

func (s *survey) Do(_, part int) {
	if part == 0 {
		(*stepper)(s).findIslands()
	} else {
		(*stepper)(s).colour()
	}
}

// prepare finds the pure numbers, by which each island chooses its unit, and then
// all that is in that unit.
func (s *stepper) prepare() {
	n := len(s.nodes)
	s.members, s.units = solve.Resize(s.members, n), zeroed(s.units, n)
	s.velocities, s.moved = solve.Resize(s.velocities, n), solve.Resize(s.moved, n)
	s.kicks, s.travels = solve.Resize(s.kicks, n), zeroed(s.travels, n)
	s.bouncy.Store(false)

	s.spread(n, (*stepper).measureMembers)
	s.spread(len(s.order), (*stepper).shapeBlocks)
	for i := range s.joints {
		s.shapeJoint(s.frame, &s.joints[i])
	}
	s.spread(n, (*stepper).startMembers)
	s.spread(len(s.order), (*stepper).loadBlocks)
}

// solve stays on one core: a colour takes less time than its velocities would
// take to cross to another.
func (s *stepper) solve() {
	rate, give := toFine(s.tempo.contact.rate.Mul(s.tempo.h)), fineOne-toFine(s.tempo.contact.keep)
	k, coloured, rest := s.kernel, s.blocks[:s.starts[overflow]], s.blocks[s.starts[overflow]:]
	for range s.tempo.subSteps {
		k.accelerate(s.kicks, s.velocities)
		for i := range s.joints {
			s.joints[i].warmStart(s)
		}
		k.warmStart(coloured, s.velocities)
		inOrder.warmStart(rest, s.velocities)
		s.solveJoints(true)
		k.push(coloured, s.velocities, rate, give)
		inOrder.push(rest, s.velocities, rate, give)

		copy(s.moved, s.velocities)
		k.travel(s.travels, s.moved)
		for i := range s.joints {
			s.joints[i].follow(s)
		}
		s.solveJoints(false)
		k.relax(coloured, s.velocities, s.moved)
		inOrder.relax(rest, s.velocities, s.moved)
	}
	for pass := 0; pass < bouncePasses && s.bouncy.Load(); pass++ {
		k.bounce(coloured, s.velocities)
		inOrder.bounce(rest, s.velocities)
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

func (s *stepper) finish() {
	s.spread(len(s.frame.Pairs), (*stepper).storeContacts)
	s.spread(len(s.frame.Bodies), (*stepper).finishBodies)
}

func zeroed[T any](s []T, n int) []T {
	s = solve.Resize(s, n)
	clear(s)
	return s
}

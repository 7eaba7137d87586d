package portable

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// headroomBits is the least factor between an island's pace and its range.
	headroomBits = 3
	// minUnit has room for maxPushSpeed. maxUnit gives a range of 2^24 m/s, in which
	// a step's travel still fits in 32.32.
	minUnit, maxUnit = 11, 30
)

type role uint8

const (
	absent role = iota
	// still is a body that is at rest in any unit, and so joins no islands.
	still
	driven
	dynamic
)

// ifDynamic returns all bits or none.
func (r role) ifDynamic() uint32 { return uint32((int32(driven) - int32(r)) >> 31) }

func roleOf(b *solve.Body) role {
	switch {
	case b.Dynamic:
		return dynamic
	case b.Velocity == fixed.Vec{} && b.Spin == 0:
		return still
	}
	return driven
}

// node is a member's place in the graph of constraints. Its size is the greatest
// of its contacts'.
type node struct {
	body int32
	size int8
	role role
	// joints counts those of a dynamic body, up to 2.
	joints uint8
	// parent leads to the member that stands for the island.
	parent int32
}

// enlist returns a body's index among the members, adding it if need be.
func (s *stepper) enlist(e end) int32 {
	if s.memberOf[e.body] == 0 {
		s.nodes = append(s.nodes, node{body: e.body, size: e.size, role: e.role, parent: int32(len(s.nodes))})
		s.memberOf[e.body] = int32(len(s.nodes))
	}
	return s.memberOf[e.body] - 1
}

// findIslands enlists the bodies of contacts and joints, and makes each parent a root.
func (s *stepper) findIslands() {
	for i := range s.links {
		l := &s.links[i]
		if l.a.role == absent {
			continue
		}
		indexA, indexB := s.enlist(l.a), s.enlist(l.b)
		a, b := &s.nodes[indexA], &s.nodes[indexB]
		a.size, b.size = max(a.size, l.a.size), max(b.size, l.b.size)
		if a.parent != b.parent {
			s.join(indexA, indexB)
		}
	}
	s.gatherJoints(s.frame)
	// A parent comes before its children.
	for i := range s.nodes {
		s.nodes[i].parent = s.nodes[s.nodes[i].parent].parent
	}
}

// join puts two members in one island.
func (s *stepper) join(a, b int32) {
	if s.nodes[a].role != still && s.nodes[b].role != still {
		a, b = s.root(a), s.root(b)
		s.nodes[max(a, b)].parent = min(a, b)
	}
}

func (s *stepper) root(i int32) int32 {
	for n := &s.nodes[i]; n.parent != i; n = &s.nodes[i] {
		n.parent = s.nodes[n.parent].parent
		i = n.parent
	}
	return i
}

// lead returns a member of a constraint that is in the constraint's island.
func (s *stepper) lead(a, b int32) int32 {
	if s.nodes[a].role == still {
		return b
	}
	return a
}

// unitFor returns the finest unit that has room for a speed of so many bits in 32.32.
func unitFor(paceBits int32) int32 { return min(paceBits+headroomBits-speedBits, maxUnit) }

// expect makes room for a speed in the range of a member's island.
func (s *stepper) expect(member int32, pace fixed.Q32) {
	if unit := unitFor(int32(bits.Len64(uint64(pace)))); unit > minUnit {
		s.require(member, unit)
	}
}

// require sets a unit's bit for a member's island. Only the highest bit counts, so the
// order of the calls does not.
func (s *stepper) require(member, unit int32) {
	if units, bit := &s.units[s.nodes[member].parent], uint32(1)<<(unit&31); units.Load() < bit {
		units.Or(bit)
	}
}

// unit returns the finest that a member's island allows, so that a fast body costs
// no precision elsewhere.
func (s *stepper) unit(member int) int32 {
	return int32(bits.Len32(s.units[s.nodes[member].parent].Load()|1<<minUnit)) - 1
}

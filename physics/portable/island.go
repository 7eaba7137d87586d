package portable

import "math/bits"

const (
	// headroomBits is the least factor between an island's pace and its range.
	headroomBits = 3
	// maxUnit gives a range of 2^24 m/s, in which a step's travel still fits in 32.32.
	maxUnit = 30
)

// join puts two members in one island.
func (s *stepper) join(a, b int32) {
	if !s.members[a].still && !s.members[b].still {
		a, b = s.root(a), s.root(b)
		s.members[max(a, b)].parent = min(a, b)
	}
}

func (s *stepper) root(i int32) int32 {
	for m := &s.members[i]; m.parent != i; m = &s.members[i] {
		m.parent = s.members[m.parent].parent
		i = m.parent
	}
	return i
}

// lead returns a member of a constraint that is in the constraint's island.
func (s *stepper) lead(a, b int32) *member {
	if s.members[a].still {
		return &s.members[b]
	}
	return &s.members[a]
}

// chooseUnits gives each island the finest unit that its pace allows, so that a
// fast body costs no precision elsewhere. A parent comes before its children.
func (s *stepper) chooseUnits() {
	for i := len(s.members) - 1; i >= 0; i-- {
		parent := &s.members[s.members[i].parent]
		parent.pace = max(parent.pace, s.members[i].pace)
	}
	for i := range s.members {
		m := &s.members[i]
		if int(m.parent) == i {
			m.unit = min(bits.Len64(uint64(max(m.pace, maxPushSpeed)))+headroomBits-speedBits, maxUnit)
		} else {
			m.unit = s.members[m.parent].unit
		}
	}
}

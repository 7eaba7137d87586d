package physics

// indexSet numbers small integers in the order that they are added. It clears
// in constant time, and trusts an entry of index only if members confirms it.
type indexSet struct {
	members []int32
	index   []int32
}

func (s *indexSet) clear() { s.members = s.members[:0] }

func (s *indexSet) find(member int) (index int32, ok bool) {
	if member >= len(s.index) {
		return 0, false
	}
	index = s.index[member]
	return index, int(index) < len(s.members) && int(s.members[index]) == member
}

func (s *indexSet) has(member int) bool {
	_, ok := s.find(member)
	return ok
}

func (s *indexSet) add(member int) (index int32, added bool) {
	if index, ok := s.find(member); ok {
		return index, false
	}
	if member >= len(s.index) {
		s.index = append(s.index, make([]int32, member+1-len(s.index))...)
	}
	index = int32(len(s.members))
	s.index[member], s.members = index, append(s.members, int32(member))
	return index, true
}

// reserve makes an empty set hold count members, all below a bound. Workers then
// name them with set.
func (s *indexSet) reserve(count, bound int) {
	s.members = resize(s.members, count)
	if bound > len(s.index) {
		s.index = append(s.index, make([]int32, bound-len(s.index))...)
	}
}

func (s *indexSet) set(index, member int) {
	s.members[index], s.index[member] = int32(member), int32(index)
}

// rowSet is a set that is asked far more often than it is added to.
type rowSet struct {
	members []uint32
	holds   []uint8 // 1 for a member
}

// reset empties the set, and makes room for members below a bound.
func (s *rowSet) reset(bound int) {
	for _, row := range s.members {
		s.holds[row] = 0
	}
	s.members = s.members[:0]
	if bound > len(s.holds) {
		s.holds = append(s.holds, make([]uint8, bound-len(s.holds))...)
	}
}

func (s *rowSet) add(row uint32) {
	if s.holds[row] == 0 {
		s.holds[row], s.members = 1, append(s.members, row)
	}
}

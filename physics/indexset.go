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

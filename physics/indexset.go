package physics

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/internal/solve"
)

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
	s.members = solve.Resize(s.members, count)
	if bound > len(s.index) {
		s.index = append(s.index, make([]int32, bound-len(s.index))...)
	}
}

// set writes only what differs, so that other cores keep their copies.
func (s *indexSet) set(index, member int) {
	if s.members[index] != int32(member) || s.index[member] != int32(index) {
		s.members[index], s.index[member] = int32(member), int32(index)
	}
}

// rowSet numbers rows from 1, in the order that they are added. Unlike an indexSet
// it is cleared row by row, which lets it add and answer without a branch.
type rowSet struct {
	members []uint32
	size    int
	numbers []int32 // 0 for a row that is absent
}

// reset empties the set, and makes room for some adds of rows below a bound.
func (s *rowSet) reset(bound, adds int) {
	for _, row := range s.members[:s.size] {
		s.numbers[row] = 0
	}
	s.members, s.size = solve.Resize(s.members, min(bound+1, adds)), 0
	if bound > len(s.numbers) {
		s.numbers = append(s.numbers, make([]int32, bound-len(s.numbers))...)
	}
}

func (s *rowSet) add(row uint32) { s.size = enrol(s.members, s.numbers, s.size, row) }

// addPairs adds both rows of each pair that has a bit in a set.
func (s *rowSet) addPairs(pairs []pair, set uint64) {
	members, numbers, size := s.members, s.numbers, s.size
	for ; set != 0; set &= set - 1 {
		a, b := pairs[bits.TrailingZeros64(set)].rows()
		size = enrol(members, numbers, enrol(members, numbers, size, uint32(a)), uint32(b))
	}
	s.size = size
}

func enrol(members []uint32, numbers []int32, size int, row uint32) int {
	number := numbers[row]
	absent := (number - 1) >> 31 // all ones, or 0
	members[size] = row
	size -= int(absent)
	numbers[row] = number | int32(size)&absent
	return size
}

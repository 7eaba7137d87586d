package portable

import "math/bits"

// overflow is the colour of contacts that found the other 32 taken. Its contacts
// may share bodies, and must be solved in order.
const overflow = 32

// colour gives each contact, in order, the first colour that neither of its
// dynamic bodies has, and then a lane. Each colour starts a new block.
func (s *stepper) colour() {
	var counts, next [overflow + 1]int32
	for i := range s.contacts {
		c := &s.contacts[i]
		a, b := &s.members[c.a], &s.members[c.b]
		c.colour = int32(bits.TrailingZeros32(^(a.colours | b.colours)))
		counts[c.colour]++
		bit := uint32(1) << uint(c.colour)
		if a.dynamic {
			a.colours |= bit
		}
		if b.dynamic {
			b.colours |= bit
		}
	}
	var blocks int32
	for colour, count := range counts {
		next[colour] = blocks * lanes
		blocks += (count + lanes - 1) / lanes
	}
	s.blocks = resize(s.blocks, int(blocks))
	clear(s.blocks)
	for i := range s.contacts {
		c := &s.contacts[i]
		c.place = next[c.colour]
		next[c.colour]++
		s.blocks[c.place/lanes].count++
	}
}

// laneOf returns where a contact is solved.
func (s *stepper) laneOf(c *contact) (*block, int) {
	return &s.blocks[uint32(c.place)/lanes], int(uint32(c.place) % lanes)
}

package portable

import (
	"iter"
	"math/bits"
)

// overflow is the colour of contacts that found the other 32 taken. Its contacts
// may share bodies, and must be solved in order.
const overflow = 32

// link is the little of a contact that colouring reads, since one core reads them all.
type link struct {
	a, b end
}

// end is one body of a link. Both are zero if the pair has no contact.
type end struct {
	body int32
	// size is the power of two above the contact's arms.
	size int8
	role role
}

// colour enlists the bodies of each contact, in order. It gives the contact the first
// colour that neither of its dynamic bodies has, and then a lane. Each colour starts
// a new block.
func (s *stepper) colour() {
	var counts, next [overflow + 1]int32
	s.places = resize(s.places, len(s.links))
	for i := range s.links {
		l := &s.links[i]
		if l.a.role == absent {
			s.places[i] = -1
			continue
		}
		indexA, indexB := s.enlist(l.a), s.enlist(l.b)
		a, b := &s.nodes[indexA], &s.nodes[indexB]
		a.size, b.size = max(a.size, l.a.size), max(b.size, l.b.size)
		if a.parent != b.parent {
			s.join(indexA, indexB)
		}
		colour := bits.TrailingZeros32(^(a.colours | b.colours))
		s.places[i] = int32(colour)
		counts[colour]++
		bit := uint32(uint64(1) << (colour & 63))
		if a.role == dynamic {
			a.colours |= bit
		}
		if b.role == dynamic {
			b.colours |= bit
		}
	}
	for colour, count := range counts {
		next[colour] = s.starts[colour] * lanes
		s.starts[colour+1] = s.starts[colour] + (count+lanes-1)/lanes
	}
	s.blocks = resize(s.blocks, int(s.starts[overflow+1]))
	s.order = resize(s.order, len(s.blocks)*lanes)
	for i, colour := range s.places {
		if colour >= 0 {
			s.places[i], s.order[next[colour]] = next[colour], int32(i)
			next[colour]++
		}
	}
	for _, place := range next {
		for ; place%lanes != 0; place++ {
			s.order[place] = -1
		}
	}
}

// blocksOf yields the same share of each colour as from and to are of all lanes. A
// colour is in the order of the pairs, so a core mostly meets the contacts it found.
func (s *stepper) blocksOf(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for colour := 0; int(s.starts[colour]) < len(s.blocks); colour++ {
			start, count := int(s.starts[colour]), int(s.starts[colour+1]-s.starts[colour])
			for i, end := portion(count, from, len(s.order)), portion(count, to, len(s.order)); i < end; i++ {
				if !yield(start + i) {
					return
				}
			}
		}
	}
}

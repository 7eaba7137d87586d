package portable

import (
	"iter"
	"math/bits"

	"github.com/shadowtick/shadowtick/internal/solve"
)

// overflow is the colour of contacts that found the other 32 taken. Its contacts
// may share bodies, and must be solved in order.
const overflow = 32

// link is the little of a contact that colours and islands need, since one core reads them all.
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

// colour gives each contact, in order, the first colour that neither of its dynamic
// bodies has, and then a lane. Each colour starts a new block. Pairs without a contact
// take the same path to a colour of their own, which is faster than a branch.
func (s *stepper) colour() {
	const none = overflow + 1
	var counts, next [none + 1]int32
	links, places, taken := s.links, s.places, s.colours
	for i := range links {
		a, b := &links[i].a, &links[i].b
		takenA, takenB := taken[a.body], taken[b.body]
		free := ^uint64(takenA | takenB)
		if a.role == absent {
			free = 1 << none
		}
		colour, bit := bits.TrailingZeros64(free), uint32(free&-free)
		taken[a.body], taken[b.body] = takenA|bit&a.role.ifDynamic(), takenB|bit&b.role.ifDynamic()
		places[i] = int32(colour)
		counts[colour]++
	}
	for colour, count := range counts[:none] {
		next[colour] = s.starts[colour] * lanes
		s.starts[colour+1] = s.starts[colour] + (count+lanes-1)/lanes
	}
	used := s.starts[none] * lanes
	order := solve.Resize(s.order, int(used+counts[none]))
	next[none] = used
	for i, colour := range places {
		place := next[colour]
		places[i], order[place], next[colour] = place, int32(i), place+1
	}
	for _, place := range next[:none] {
		for ; place%lanes != 0; place++ {
			order[place] = -1
		}
	}
	s.order, s.blocks = order[:used], solve.Resize(s.blocks, int(s.starts[none]))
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

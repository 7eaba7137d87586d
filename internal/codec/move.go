package codec

import (
	"math/bits"
	"unsafe"
)

// move copies part of a padded row to its place in the packed row.
type move struct{ from, to, size int }

// longRun is where a call to copy overtakes fixed-size moves.
const longRun = 64

// movesFor covers each short run with moves of 1, 2, 4, 8 or 16 bytes, which
// compile to plain loads and stores. Moves may overlap, so 7 bytes take two.
func movesFor(steps []step) []move {
	var moves []move
	to := 0
	for _, s := range steps {
		size := s.size
		if size <= longRun {
			size = min(1<<(bits.Len(uint(size))-1), 16)
		}
		for done := 0; done < s.size; done += size {
			at := min(done, s.size-size)
			moves = append(moves, move{s.offset + at, to + at, size})
		}
		to += s.size
	}
	return moves
}

// gather packs n rows into dst. It runs each move down all the rows, so that
// the choice of size is made once and not once per row.
func (p *plan) gather(dst []byte, rows unsafe.Pointer, n int) {
	packed := p.schema.size
	for _, m := range p.moves {
		to, from := unsafe.Pointer(&dst[m.to]), unsafe.Add(rows, m.from)
		switch m.size {
		case 1:
			moveColumn[[1]byte](to, from, packed, p.stride, n)
		case 2:
			moveColumn[[2]byte](to, from, packed, p.stride, n)
		case 4:
			moveColumn[[4]byte](to, from, packed, p.stride, n)
		case 8:
			moveColumn[[8]byte](to, from, packed, p.stride, n)
		case 16:
			moveColumn[[16]byte](to, from, packed, p.stride, n)
		default:
			for i := range n {
				copy(dst[m.to+i*packed:], memory(p.row(from, i), m.size))
			}
		}
	}
}

func moveColumn[B any](to, from unsafe.Pointer, toStride, fromStride, n int) {
	for i := range n {
		*(*B)(unsafe.Add(to, i*toStride)) = *(*B)(unsafe.Add(from, i*fromStride))
	}
}

package boxtree

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

// slack is how far off, in metres, a visited item may be. The worst case is a cast
// along an axis: 7 quanta of rounding and padding, and 7 that a queue key drops.
const slack = 0.004

func (d dice) checkOverlap(t *testing.T, x Index, boxes twin) {
	query, visits := d.box(), make([]int, len(boxes))
	x.Overlap(Quantize(query), func(item uint32) bool {
		visits[item]++
		return true
	})
	for item, box := range boxes {
		must := box != nil && overlap(*box, query, 0)
		may := box != nil && overlap(*box, query, vec(slack, 0).X)
		if n := uint32(visits[item]); n < bit(must) || n > bit(may) {
			t.Errorf("overlap of %v visited %v %d times", query, box, n)
		}
	}
}

// row is a tree of unit boxes centred on x = 0, 2, 4 and so on.
func row(t *testing.T) Index {
	_, tree := newTree(t)
	for i := range uint32(200) {
		tree.Insert(i, boxAt(float64(2*i), 0, 0.5, 0.5))
	}
	return tree.In(nil)
}

func TestQueriesStopWhenToldAndAllocateNothing(t *testing.T) {
	x := row(t)
	allocations := testing.AllocsPerRun(10, func() {
		var overlaps, casts, nears int
		x.Overlap(Quantize(boxAt(0, 0, 500, 1)), func(uint32) bool { overlaps++; return false })
		x.Cast(vec(-5, 0), vec(500, 0), vec(100, 100), func(uint32) fixed.Q32 { casts++; return -1 })
		x.Nearest(vec(0, 0), 500*metre, func(uint32) fixed.Q32 { nears++; return -1 })
		if overlaps != 1 || casts != 1 || nears != 1 {
			t.Errorf("made %d, %d and %d visits, want one each", overlaps, casts, nears)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

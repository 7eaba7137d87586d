package boxtree

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
)

// Nearest visits the items whose boxes are within a distance of a point, the
// nearer child of each node first.
//
// visit returns the greatest distance that is still of interest, or a negative
// one to stop. That starts at within and never grows. A box at exactly that
// distance is still visited.
func (x Index) Nearest(point fixed.Vec, within fixed.Q32, visit func(item uint32) fixed.Q32) {
	if x.blank() || within < 0 {
		return
	}
	p := probe{index: x, x: int64(floor(point.X)), y: int64(floor(point.Y))}
	p.clip(within)
	p.walk(top, visit)
}

// probe is a search around a point, in quanta.
type probe struct {
	index       Index
	x, y        int64
	within      fixed.Q32
	squared     uint64 // of the radius
	lows, highs uint64 // the bounds of the circle
}

func (p *probe) clip(within fixed.Q32) {
	// Rounding takes under 1 from the radius and moves the point by under √2.
	// The cap is more than the diagonal of the range.
	radius := min(int64(within)>>quantumShift+3, span*3/2)
	p.within, p.squared = within, uint64(radius)*uint64(radius)
	p.lows = uint64(span-max(p.x-radius, 1)) | uint64(span-max(p.y-radius, 1))<<32
	p.highs = uint64(min(p.x+radius, span-1)) | uint64(min(p.y+radius, span-1))<<32
}

// walk reports whether to go on.
func (p *probe) walk(n uint32, visit func(item uint32) fixed.Q32) bool {
	entries := p.index.node(n)
	var q queue
	size := 0
	for slots := entries.overlapping(p.lows, p.highs); slots != 0; slots &= slots - 1 {
		slot := bits.TrailingZeros32(slots) % fanOut
		r := &entries[slot].rect
		dx := max(span-int64(r.left)-p.x, p.x-int64(r.right), 0)
		dy := max(span-int64(r.down)-p.y, p.y-int64(r.up), 0)
		q[size&(fanOut-1)] = key(uint64(dx*dx+dy*dy), slot)
		size++
	}
	for ; size > 0; size-- {
		squared, slot := q.pop(size)
		if squared > p.squared {
			break
		}
		ref := entries[slot].ref
		if ref < itemFlag {
			if !p.walk(ref, visit) {
				return false
			}
		} else if within := visit(ref - itemFlag); within < 0 {
			return false
		} else if within < p.within {
			p.clip(within)
		}
	}
	return true
}

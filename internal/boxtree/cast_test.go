package boxtree

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// entersAt returns the fraction at which a sweep meets a box that is grown by
// margin metres, or +Inf.
func entersAt(box *geom.Box, from, by, extent fixed.Vec, margin float64) float64 {
	if box == nil {
		return math.Inf(1)
	}
	enter, leave := 0.0, 1.0
	for _, axis := range [][3]fixed.Q32{
		{box.Min.X - extent.X - from.X, box.Max.X + extent.X - from.X, by.X},
		{box.Min.Y - extent.Y - from.Y, box.Max.Y + extent.Y - from.Y, by.Y},
	} {
		low, high, motion := float64(axis[0])-margin*metre, float64(axis[1])+margin*metre, float64(axis[2])
		if motion != 0 {
			enter, leave = max(enter, min(low/motion, high/motion)), min(leave, max(low/motion, high/motion))
		} else if low > 0 || high < 0 {
			return math.Inf(1)
		}
	}
	if enter > leave {
		return math.Inf(1)
	}
	return enter
}

// sweep is often aimed to graze a corner, where rounding matters most.
func (d dice) sweep(boxes twin) (from, by, extent fixed.Vec) {
	far := []float64{d.world, 131_072}[d.IntN(2)]
	from, by = vec(d.signed(far), d.signed(far)), vec(d.signed(2*far), d.signed(2*far))
	if d.IntN(2) == 0 {
		extent = vec(d.size(), d.size())
	}
	target := boxes[d.IntN(len(boxes))]
	if target == nil {
		return from, by, extent
	}
	corner := []fixed.Vec{target.Min.Sub(extent), target.Max.Add(extent)}[d.IntN(2)]
	if d.IntN(4) == 0 {
		from.X = corner.X
	}
	if d.IntN(4) == 0 {
		from.Y = corner.Y
	}
	if by = corner.Sub(from); d.IntN(2) == 0 {
		by = by.Add(by)
	}
	return from, by, extent
}

func (d dice) checkCast(t *testing.T, x Index, boxes twin) {
	from, by, extent := d.sweep(boxes)
	solid := uint32(1 + d.IntN(2)*d.IntN(len(boxes))) // every item, or only a few, stops the cast
	limit, visited := 1.0, make([]bool, len(boxes))
	x.Cast(from, by, extent, func(item uint32) fixed.Q32 {
		if visited[item] || entersAt(boxes[item], from, by, extent, slack) > limit {
			t.Errorf("cast of %v from %v by %v up to %v needlessly visited %v", extent, from, by, limit, boxes[item])
		}
		if visited[item] = true; item%solid == 0 {
			limit = min(limit, entersAt(boxes[item], from, by, extent, 0))
		}
		return fixed.Q32(limit * whole)
	})
	for item, box := range boxes {
		if !visited[item] && entersAt(box, from, by, extent, 1e-9) <= limit {
			t.Errorf("cast of %v from %v by %v up to %v missed %v", extent, from, by, limit, box)
		}
	}
}

func TestCastVisitsNearBoxesFirst(t *testing.T) {
	want := uint32(199)
	row(t).Cast(vec(500, 0), vec(-600, 0), fixed.Vec{}, func(item uint32) fixed.Q32 {
		if item != want {
			t.Fatalf("visited %d, want %d", item, want)
		}
		want--
		return whole
	})
	if want+1 != 0 {
		t.Errorf("stopped before %d", want)
	}
}

package boxtree

import (
	"math"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

func distance(box *geom.Box, p fixed.Vec) fixed.Q32 {
	return fixed.Q32(math.Hypot(float64(max(box.Min.X-p.X, p.X-box.Max.X, 0)), float64(max(box.Min.Y-p.Y, p.Y-box.Max.Y, 0))))
}

func (d dice) checkNearest(t *testing.T, x Index, boxes twin) {
	point := vec(d.signed(1.3*d.world), d.signed(1.3*d.world))
	limit := []fixed.Q32{0, vec(d.size(), 0).X, math.MaxInt64}[d.IntN(3)]
	solid := uint32(1 + d.IntN(2)*d.IntN(len(boxes)))
	visited := make([]bool, len(boxes))
	x.Nearest(point, limit, func(item uint32) fixed.Q32 {
		away := distance(boxes[item], point)
		if visited[item] || away-vec(slack, 0).X > limit {
			t.Errorf("search within %v of %v needlessly visited %v", limit, point, boxes[item])
		}
		if visited[item] = true; item%solid == 0 {
			limit = min(limit, away)
		}
		return limit
	})
	for item, box := range boxes {
		if box != nil && !visited[item] && distance(box, point) <= limit {
			t.Errorf("search within %v of %v missed %v", limit, point, box)
		}
	}
}

func TestNearestVisitsOnlyTheTies(t *testing.T) {
	var got []uint32
	row(t).Nearest(vec(101, 0), math.MaxInt64, func(item uint32) fixed.Q32 {
		got = append(got, item)
		return metre / 2
	})
	if slices.Sort(got); !slices.Equal(got, []uint32{50, 51}) {
		t.Errorf("visited %v, want 50 and 51", got)
	}
}

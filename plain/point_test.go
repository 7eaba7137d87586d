package plain_test

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/plain"
)

func TestPointsSaturateAndRoundDown(t *testing.T) {
	const least, most = math.MinInt32, math.MaxInt32
	far := plain.Pt(least, most)
	for i, test := range []struct {
		got  plain.Point
		x, y int32
	}{
		{plain.Pt(3, -4), 3, -4},
		{plain.Pt(math.MinInt, math.MaxInt), least, most}, // the low half of a 64-bit MinInt is 0
		{plain.Pt(3, -4).Add(plain.Pt(1, 2)), 4, -2},
		{plain.Pt(3, -4).Sub(plain.Pt(1, 2)), 2, -6},
		{far.Add(far), least, most},
		{far.Sub(plain.Pt(most, least)), least, most},
		{plain.PointOf(fixed.Vec{X: -fixed.Half, Y: fixed.Half}), -1, 0},
		{plain.PointOf(fixed.Vec{X: -fixed.One, Y: fixed.One - 1}), -1, 0},
		{plain.PointOf(fixed.Vec{X: fixed.Min, Y: fixed.Max}), least, most},
		{plain.PointOf(plain.Pt(3, -4).Vec()), 3, -4},
		{plain.PointOf(far.Vec()), least, most},
	} {
		if test.got != (plain.Point{X: test.x, Y: test.y}) {
			t.Errorf("case %d is %v, want {%d %d}", i, test.got, test.x, test.y)
		}
	}
	if got := plain.Pt(3, -4).Vec(); got != fixed.V(3, -4) {
		t.Errorf("Vec is %v", got)
	}
}

package portable

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func TestLdexp(t *testing.T) {
	for _, c := range []struct {
		q    fixed.Q32
		n    int32
		want fixed.Q32
	}{{7, 0, 7}, {7, -1, 3}, {7, -70, 0}, {7, 4, 112}, {fixed.One, 40, fixed.Max >> 40 << 40}} {
		if got, mirrored := ldexp(c.q, c.n), ldexp(-c.q, c.n); got != c.want || mirrored != -c.want {
			t.Errorf("ldexp(±%d, %d) = %d and %d, want ±%d", c.q, c.n, got, mirrored, c.want)
		}
	}
}

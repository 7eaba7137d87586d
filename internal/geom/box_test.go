package geom

import (
	"testing"
)

func TestBox(t *testing.T) {
	a, b := Box{vec(0, 0), vec(1, 1)}, Box{vec(1, -2), vec(3, 0)}
	if !a.Overlaps(b) || !b.Overlaps(a) || a.Grow(-1).Overlaps(b) {
		t.Error("boxes that share only a corner must just overlap")
	}
	both := a.Union(b)
	if both != (Box{vec(0, -2), vec(3, 1)}) || !both.Contains(a) || a.Contains(both) || both.Contains(a.Grow(1)) {
		t.Errorf("union = %v", both)
	}
}

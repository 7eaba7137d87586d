package geom

import (
	"math"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
)

func outline(xy ...float64) (points []fixed.Vec) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, vec(xy[i], xy[i+1]))
	}
	return points
}

// star visits n points of a circle, step at a time.
func star(n, step int) (points []fixed.Vec) {
	for i := range n {
		points = append(points, vec(math.Sincos(2*math.Pi*float64(i*step)/float64(n))))
	}
	return points
}

func TestPolygonTidiesItsOutline(t *testing.T) {
	for name, points := range map[string][]fixed.Vec{
		"plain":     outline(-1, -1, 1, -1, 1, 1, -1, 1),
		"clockwise": outline(-1, -1, -1, 1, 1, 1, 1, -1),
		"repeated":  outline(-1, -1, 1, -1, 1, -1, 1, -1, 1, 1, -1, 1),
		"closed":    outline(-1, -1, 1, -1, 1, 1, -1, 1, -1, -1),
		"collinear": outline(-1, -1, 0, -1, 0.5, -1, 1, -1, 1, 0, 1, 1, 0, 1, -1, 1, -1, 0),
	} {
		if got, err := Polygon(points); err != nil || got != rect(2, 2) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
	if h := mustPolygon(outline(0, 0, 0.1, 0.7, 0.3, 2.1, -1, 0)...); h.Count != 3 {
		t.Errorf("a point that is collinear in decimal was kept: %v", h.core())
	}
}

func TestPolygonErrors(t *testing.T) {
	for want, outlines := range map[string][][]fixed.Vec{
		"no area":        {nil, outline(1, 1), outline(0, 0, 1, 1), outline(1, 1, 1, 1, 1, 1), outline(0, 0, 2, 2, 1, 1, 3, 3)},
		"concave":        {outline(0, 0, 2, 0, 1, 0.5, 1, 2)},
		"crosses itself": {outline(0, 0, 1, 1, 1, 0, 0, 1), star(5, 2), star(6, 2), outline(0, 0, 3, 0, 2, 0, 0, 2)},
		"limit is 8":     {star(9, 1), star(65, 1)},
		"past the limit": {outline(0, 0, 1, 0, 0, 2e7)},
	} {
		for _, points := range outlines {
			if _, err := Polygon(points); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%v: got %v, want %q", points, err, want)
			}
		}
	}
}

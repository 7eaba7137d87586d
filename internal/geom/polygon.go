package geom

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
)

const (
	// maxOutline is the most points that Polygon takes, counting those it drops.
	maxOutline = 64
	// straightness is how far off a line a point may be and still count as on it: 6 × 10^-8.
	// Points that are collinear in decimal are rarely so in binary.
	straightness = fixed.Q32(1 << 8)
)

var (
	errFlat     = errors.New("polygon has no area: give at least 3 points that are not on one line, or use a segment")
	errConcave  = errors.New("polygon is concave: split it into convex polygons on one body")
	errCrossing = errors.New("polygon crosses itself: list its points in order around the outline")
)

// Polygon returns the convex polygon with the given outline, in either winding.
// It drops a point that repeats its neighbour or lies on the line between its neighbours.
func Polygon(points []fixed.Vec) (Hull, error) {
	if len(points) > maxOutline {
		return Hull{}, fmt.Errorf("polygon has %d points and the limit is %d corners: simplify it or split it", len(points), MaxPoints)
	}
	for i, p := range points {
		if min(p.X, p.Y) < -MaxCoordinate || max(p.X, p.Y) > MaxCoordinate {
			return Hull{}, fmt.Errorf("polygon point %d is past the limit of ±%d: give points relative to the body", i, int64(MaxCoordinate/one))
		}
	}
	var buffer [maxOutline]fixed.Vec
	outline := simplify(buffer[:copy(buffer[:], points)])
	if err := checkConvex(outline); err != nil {
		return Hull{}, err
	}
	if len(outline) > MaxPoints {
		return Hull{}, fmt.Errorf("polygon has %d corners and the limit is %d: simplify it or split it", len(outline), MaxPoints)
	}
	if turn(outline[0], outline[1], outline[2]).negative() {
		slices.Reverse(outline[1:])
	}
	h := Hull{Count: int64(len(outline))}
	copy(h.Points[:], outline)
	h.setNormals()
	return h, nil
}

// turn is positive if c lies to the left of the line from a to b.
func turn(a, b, c fixed.Vec) wide { return exactCross(sub(b, a), sub(c, a)) }

func collinear(a, b, c fixed.Vec) bool {
	_, direction := polar(sub(c, a))
	return a == c || abs(direction.across(sub(b, a))) <= straightness
}

// simplify drops, in place, the points that are not corners.
func simplify(outline []fixed.Vec) []fixed.Vec {
	for i := len(outline) - 1; i >= 0 && len(outline) >= 3; i-- {
		n := len(outline)
		a, b, c := outline[(i+n-1)%n], outline[i], outline[(i+1)%n]
		if within(sub(c, b), straightness) || collinear(a, b, c) && exactDot(sub(b, a), sub(c, b)).positive() {
			outline = slices.Delete(outline, i, i+1)
			i = len(outline) // its neighbours may have stopped being corners
		}
	}
	return outline
}

func checkConvex(outline []fixed.Vec) error {
	n := len(outline)
	var lefts, rights, straight int
	for i, a := range outline {
		switch b, c := outline[(i+1)%n], outline[(i+2)%n]; {
		case collinear(a, b, c):
			straight++
		case turn(a, b, c).negative():
			rights++
		default:
			lefts++
		}
	}
	switch {
	case straight == n || n == 3 && straight > 0:
		return errFlat
	case straight > 0 || crossesItself(outline):
		return errCrossing
	case lefts > 0 && rights > 0:
		return errConcave
	}
	return nil
}

func crossesItself(outline []fixed.Vec) bool {
	n := len(outline)
	for i := range n {
		for j := i + 2; j < min(n, n+i-1); j++ {
			a, b := Capsule(outline[i], outline[i+1], 0), Capsule(outline[j], outline[(j+1)%n], 0)
			if coresMeet(&a, &b) {
				return true
			}
		}
	}
	return false
}

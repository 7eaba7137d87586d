package physics

import "github.com/shadowtick/shadowtick/fixed"

// Chain returns a segment from each point to the next. Repeat the first point at
// the end to close a loop. A point that repeats the one before it is skipped, and
// fewer than two points give no shapes.
//
// It is only a convenience. Shapes slide without catching over any segments that
// meet, on one body or on several that are not dynamic, and likewise over the
// boxes and polygons of such bodies. To meet, a corner of one must be within
// 0.2 mm of the outline of the other.
func Chain(points ...fixed.Vec) []ShapeDef {
	var segments []ShapeDef
	for i := 1; i < len(points); i++ {
		if points[i] != points[i-1] {
			segments = append(segments, Segment(points[i-1], points[i]))
		}
	}
	return segments
}

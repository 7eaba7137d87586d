package geom

import "github.com/shadowtick/shadowtick/fixed"

const (
	// MaxPoints is the most corners a polygon can have.
	MaxPoints = 8
	// MaxCoordinate bounds coordinates, radii and margins: 16,777,216. Past it answers are meaningless.
	MaxCoordinate = fixed.Q32(1 << 56)
)

// Hull is all that lies within Radius of a convex core. One point makes a circle (or a point), two a capsule
// (or a segment), and more a counter-clockwise polygon, whose Radius is 0. Normals[i] points out of the edge
// that starts at Points[i]. Unused entries are zero and there is no padding, so a Hull can be hashed.
type Hull struct {
	Count           int64
	Radius          fixed.Q32
	Points, Normals [MaxPoints]fixed.Vec
}

// Circle returns a disc, or a point if radius is 0.
func Circle(center fixed.Vec, radius fixed.Q32) Hull {
	return Hull{Count: 1, Radius: radius, Points: [MaxPoints]fixed.Vec{center}}
}

// Capsule returns all that lies within radius of the segment from a to b: a circle if they are equal.
func Capsule(a, b fixed.Vec, radius fixed.Q32) Hull {
	if a == b {
		return Circle(a, radius)
	}
	h := Hull{Count: 2, Radius: radius, Points: [MaxPoints]fixed.Vec{a, b}}
	h.setNormals()
	return h
}

// Rect returns a rectangle of the given full size, turned about its center.
// One without width or height is a segment or a point.
func Rect(center, size fixed.Vec, rot fixed.Rot) Hull {
	x, y := abs(size.X)/2, abs(size.Y)/2
	upper, lower := rotate(rot, fixed.Vec{X: x, Y: y}), rotate(rot, fixed.Vec{X: x, Y: -y})
	if x == 0 || y == 0 {
		return Capsule(sub(center, upper), add(center, upper), 0)
	}
	axis := fixed.Vec{X: rot.Cos, Y: rot.Sin}
	return Hull{
		Count:   4,
		Points:  [MaxPoints]fixed.Vec{sub(center, upper), add(center, lower), add(center, upper), sub(center, lower)},
		Normals: [MaxPoints]fixed.Vec{neg(left(axis)), axis, left(axis), neg(axis)},
	}
}

// Bounds returns a box that holds every hit on h and every overlap with it.
// To cover rounding it is too large by 4 × 10^-9 times (1 + its size).
func (h *Hull) Bounds(p Pose) Box {
	first := h.center(p)
	box := Box{first, first}
	for _, local := range h.Points[1:max(h.Count, 1)] {
		point := p.Apply(local)
		box = box.Union(Box{point, point})
	}
	size := max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y) + 2*h.Radius
	return box.Grow(h.Radius + (one+size)>>28)
}

// Extent returns half of h's least width, and the greatest distance of its surface from its centroid.
func (h *Hull) Extent() (inner, outer fixed.Q32) {
	centroid := h.Mass(one).Center
	for i, point := range h.core() {
		reach, _ := polar(sub(point, centroid))
		outer = max(outer, reach)
		if h.Count > 2 {
			width := -h.clearance(point, h.Normals[i])
			if i == 0 || width/2 < inner {
				inner = width / 2
			}
		}
	}
	return inner + h.Radius, outer + h.Radius
}

func (h *Hull) core() []fixed.Vec { return h.Points[:h.Count] }

// next returns the corner at which edge i ends.
func (h *Hull) next(i int) int {
	if i+1 < int(h.Count) {
		return i + 1
	}
	return 0
}

func (h *Hull) setNormals() {
	for i, point := range h.core() {
		_, direction := polar(sub(point, h.Points[h.next(i)]))
		h.Normals[i] = left(direction.unit())
	}
}

// center returns where p puts h's first point, which for most circles takes no arithmetic.
func (h *Hull) center(p Pose) fixed.Vec {
	if h.Points[0] == (fixed.Vec{}) {
		return p.Position
	}
	return p.Apply(h.Points[0])
}

// place makes h a copy of local that has been moved by p.
func (h *Hull) place(local *Hull, p Pose) {
	h.Count, h.Radius = local.Count, local.Radius
	// Rotation commutes exactly with quarter turns, which spares a centred rectangle five turns of eight.
	for i, point := range local.core() {
		if i > 1 && point == neg(local.Points[i-2]) {
			h.Points[i] = sub(p.Position, sub(h.Points[i-2], p.Position))
		} else {
			h.Points[i] = p.Apply(point)
		}
		if i > 0 && local.Normals[i] == left(local.Normals[i-1]) {
			h.Normals[i] = left(h.Normals[i-1])
		} else {
			h.Normals[i] = rotate(p.Rot, local.Normals[i])
		}
	}
}

// clearance returns the least height of h's core above a line.
func (h *Hull) clearance(point, normal fixed.Vec) fixed.Q32 {
	least := dot(normal, sub(h.Points[0], point))
	for _, corner := range h.Points[1:h.Count] {
		least = min(least, dot(normal, sub(corner, point)))
	}
	return least
}

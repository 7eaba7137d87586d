package chipmunk

import (
	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// cp hashes a feature from a shape's id and a corner's index. The ids need only
// differ between the two sides, and with these the low 16 bits of the hash
// differ for every two corners.
const hashIDA, hashIDB = 1 << 4, 1<<12 + 1<<7

// grip is the gap across which a contact lasts: 1 µm. Without it, rounding would
// end that of a box placed exactly on its floor.
const grip = fixed.One / 1_000_000

// collider is the narrow phase.
type collider struct {
	// shapes follows the frame's. It is nil for a capsule or segment, whose
	// normals cp gets wrong when two lie on one line.
	shapes            []*cp.Shape
	circles, polygons []*cp.Shape
	info              cp.CollisionInfo
}

// load puts a cp shape in the world for each circle and polygon of a frame.
func (c *collider) load(f *solve.Frame) {
	c.shapes = c.shapes[:0]
	circles, polygons := 0, 0
	for _, s := range f.Shapes {
		var shape *cp.Shape
		switch s.Hull.Count {
		case 1:
			shape = c.circle(circles, s.Hull)
			circles++
		case 2:
			c.shapes = append(c.shapes, nil)
			continue
		default:
			shape = c.polygon(polygons, s.Hull)
			polygons++
		}
		pose := &f.Bodies[s.Body].Pose
		cos, sin, at := pose.Rot.Cos.Float64(), pose.Rot.Sin.Float64(), vector(pose.Position)
		shape.Update(cp.NewTransformTranspose(cos, -sin, at.X, sin, cos, at.Y))
		c.shapes = append(c.shapes, shape)
	}
}

func (c *collider) circle(index int, hull *geom.Hull) *cp.Shape {
	if index == len(c.circles) {
		c.circles = append(c.circles, cp.NewCircle(nil, 1, cp.Vector{}))
	}
	circle := circleOf(c.circles[index].Class.(*cp.Circle))
	circle.center, circle.radius = vector(hull.Points[0]), hull.Radius.Float64()
	return c.circles[index]
}

func (c *collider) polygon(index int, hull *geom.Hull) *cp.Shape {
	if index == len(c.polygons) {
		shape := cp.NewBox(nil, 1, 1, 0)
		polygonOf(shape.Class.(*cp.PolyShape)).planes = make([]cp.SplittingPlane, 2*geom.MaxPoints)
		c.polygons = append(c.polygons, shape)
	}
	polygon, count := polygonOf(c.polygons[index].Class.(*cp.PolyShape)), int(hull.Count)
	polygon.count = count
	for i, before := 0, count-1; i < count; i, before = i+1, i {
		*planeOf(&polygon.planes[count+i]) = planeFields{vector(hull.Points[i]), vector(hull.Normals[before])}
	}
	return c.polygons[index]
}

// collide writes the points at which a pair overlaps, with their arms still from
// the world's origin. The normal points from A to B.
func (c *collider) collide(f *solve.Frame, p *solve.Pair, points []cp.Contact) (normal cp.Vector, count int) {
	a, b := c.shapes[p.A], c.shapes[p.B]
	if a == nil || b == nil || f.Seamed(p) {
		return collideInIntegers(f, p, points)
	}
	// This is cp.Collide, without its allocation.
	roundA, roundB := f.Shapes[p.A].Hull.Count == 1, f.Shapes[p.B].Hull.Count == 1
	info := collisionOf(&c.info)
	*info = collisionFields{a: a, b: b, contacts: points}
	switch {
	case roundA && roundB:
		cp.CircleToCircle(&c.info)
	case roundA:
		cp.CircleToPoly(&c.info)
	case roundB:
		info.a, info.b = b, a
		cp.CircleToPoly(&c.info)
		point := contactOf(&points[0])
		info.normal, point.armA, point.armB = info.normal.Neg(), point.armB, point.armA
	default:
		a.SetHashId(hashIDA)
		b.SetHashId(hashIDB)
		cp.PolyToPoly(&c.info)
	}
	if info.count == 0 && p.Contact.Touching > 0 {
		return collideInIntegers(f, p, points)
	}
	// Coincident shapes give a zero normal. The test is false for NaN too.
	if length := info.normal.LengthSq(); info.count == 0 || 0.999 < length && length < 1.001 {
		return info.normal, info.count
	}
	return collideInIntegers(f, p, points)
}

func collideInIntegers(f *solve.Frame, p *solve.Pair, points []cp.Contact) (normal cp.Vector, count int) {
	pose := f.Bodies[f.Shapes[p.A].Body].Pose
	var m geom.Manifold
	f.Collide(p, grip*fixed.Q32(min(p.Contact.Touching, 1)), &m)
	for i, point := range m.Points[:m.Count] {
		middle, half := pose.Position.Add(point.Anchor), m.Normal.Scale(point.Separation/2)
		*contactOf(&points[i]) = contactFields{armA: vector(middle.Sub(half)), armB: vector(middle.Add(half)), hash: cp.HashValue(point.Feature)}
	}
	return vector(m.Normal), m.Count
}

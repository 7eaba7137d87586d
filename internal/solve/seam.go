package solve

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// level is the sine of the widest angle that counts as none.
const level = fixed.One >> 14

// seam is a corner of one piece, at which the surface goes on along a face of
// another. A segment has two faces, so each side of a chain is a surface.
type seam struct {
	// own is the face on this side of the corner, which it leaves along inward.
	own    face
	inward fixed.Vec
	// normal is that of the other piece's face, and height the rider's above it.
	normal fixed.Vec
	height fixed.Q32
}

// mend replaces a manifold whose normal leans over a neighbouring piece. Such a
// normal comes from a corner or a face that the whole surface does not have, and
// which the rider meets only because it has sunk in a little, or is about to.
func (f *Frame) mend(p *Pair, margin fixed.Q32, m *geom.Manifold) {
	under, index, _ := f.roles(p)
	normal := m.Normal
	if under == p.B {
		normal = normal.Neg()
	}
	rider := placed(f.Shapes[index].Hull, f.Bodies[f.Shapes[index].Body].Pose)
	search := seamSearch{rider: &rider, normal: normal, best: seam{height: fixed.Min}}
	own := f.ground.piece(under)
	for corner := range int(own.Count) {
		if search.start(&own.Hull, corner) {
			for other := range f.ground.neighbours(under, index) {
				search.try(&other.Hull)
			}
		}
	}
	s := &search.best
	if s.height == fixed.Min {
		return
	}
	low, high := heights(&rider, s.own.start, s.own.normal)
	inFront, convex := low+high > 0, s.inward.Dot(s.normal) < -level
	switch {
	case convex && (!inFront || low < s.height):
		// The rider is on the neighbour's face. Of the two pieces only one can find so.
		*m = geom.Manifold{}
	case inFront:
		s.own.collide(&rider, margin, m)
		express(m, f.Bodies[f.Shapes[p.A].Body].Pose.Position, under == p.B)
	}
}

// seamSearch finds, of the seams that a normal leans over, the one whose
// neighbouring face the rider is least deep in.
type seamSearch struct {
	rider  *geom.Hull
	normal fixed.Vec
	// before and after are the faces that end and start at the corner in hand.
	before, after face
	// flush says that the normal is one of theirs, and not the corner's.
	flush bool
	best  seam
}

// start turns to a corner, and reports whether the normal can come from there.
func (s *seamSearch) start(own *geom.Hull, corner int) bool {
	count := int(own.Count)
	s.before, s.after = faceOf(own, (corner+count-1)%count), faceOf(own, corner)
	s.flush = s.before.has(s.normal) || s.after.has(s.normal)
	return s.normal.Dot(s.after.along()) <= level && s.normal.Dot(s.before.along()) >= -level
}

// try looks for faces of a neighbour that reach the corner. One that runs through
// it, as the bar of a T does, makes a seam each way.
func (s *seamSearch) try(other *geom.Hull) {
	corner := s.after.start
	for i := range int(other.Count) {
		next := faceOf(other, i)
		if corner.Sub(next.start).Dot(next.normal).Abs() > seamGap {
			continue
		}
		along := next.along()
		behind, ahead, lean := corner.Sub(next.start).Dot(along), next.end.Sub(corner).Dot(along), s.normal.Dot(along)
		switch {
		case min(behind, ahead) < -seamGap:
		case lean < -level && behind > seamGap:
			s.offer(seam{own: s.after, inward: s.after.along(), normal: next.normal})
		case lean > level && ahead > seamGap:
			s.offer(seam{own: s.before, inward: s.before.along().Neg(), normal: next.normal})
		}
	}
}

func (s *seamSearch) offer(found seam) {
	if found.own.has(s.normal) {
		return // the inside of a bend, where both faces are real
	}
	low, high := heights(s.rider, s.after.start, found.normal)
	if low+high <= 0 || low <= s.best.height {
		return
	}
	// A face is real for a rider that reaches round the neighbour, as a plank over
	// a low wall does, and has not merely sunk into it.
	if s.flush {
		if halfWidth, _ := s.rider.Extent(); low < -halfWidth/2 {
			return
		}
	}
	s.best, s.best.height = found, low
}

// heights returns those of a hull's lowest and highest points over a line.
func heights(h *geom.Hull, origin, normal fixed.Vec) (low, high fixed.Q32) {
	low, high = fixed.Max, fixed.Min
	for _, p := range h.Points[:h.Count] {
		height := p.Sub(origin).Dot(normal)
		low, high = min(low, height), max(high, height)
	}
	return low - h.Radius, high + h.Radius
}

// express turns a manifold from the ground to the rider, with anchors in the
// world, into one from A to B.
func express(m *geom.Manifold, origin fixed.Vec, swapped bool) {
	for i := range m.Count {
		point := &m.Points[i]
		point.Anchor = point.Anchor.Sub(origin)
		if swapped {
			point.Feature = point.Feature>>8 | point.Feature&0xff<<8
		}
	}
	if swapped {
		m.Normal = m.Normal.Neg()
		if m.Count == 2 {
			m.Points[0], m.Points[1] = m.Points[1], m.Points[0]
		}
	}
}

package geom

import "github.com/shadowtick/shadowtick/fixed"

// sweep finds the first touch of two bare cores. It comes when the last of the lines of the edges that face
// each other is crossed, and that edge's normal separates the cores even where corner meets corner.
type sweep struct {
	by         fixed.Vec
	last       entry // with the normal out of the target
	found      bool
	fallsShort bool // some line is not reached
}

// crossEdges moves the corners of mover at the edges of h, and returns how many edges face them.
// If backward, h is the hull that really moves.
func (s *sweep) crossEdges(mover, h *Hull, backward bool) (facing int) {
	by := s.by
	if backward {
		by = neg(by)
	}
	for i, start := range h.core() {
		end := h.Points[h.next(i)]
		edge := sub(end, start)
		total := exactCross(edge, by)
		if !total.positive() {
			continue
		}
		facing++
		lead, part := mover.lead(start, edge)
		s.fallsShort = s.fallsShort || total.less(part)
		if s.fallsShort || !part.positive() {
			continue
		}
		e := entry{fraction: share(part, total), point: lead, normal: h.Normals[i]}
		if backward {
			e.normal = neg(e.normal)
		}
		if s.found && !s.overtakenBy(e) {
			continue
		}
		// Where flat sides meet, the leading corner may arrive beside the edge, whose nearer end then touches.
		u, v := exactCross(by, sub(start, lead)), exactCross(by, sub(lead, end))
		if !backward {
			e.point = between(start, end, u, v)
		} else if u.negative() || v.negative() {
			e.point = add(between(start, end, u, v), fixed.Vec{X: e.fraction.of(s.by.X), Y: e.fraction.of(s.by.Y)})
		}
		s.last, s.found = e, true
	}
	return facing
}

// overtakenBy reports whether e comes after the last crossing, or at a tie faces the cast more squarely.
func (s *sweep) overtakenBy(e entry) bool {
	return e.fraction > s.last.fraction ||
		e.fraction == s.last.fraction && exactDot(s.by, sub(e.normal, s.last.normal)).negative()
}

// lead returns the corner of h that is least far outside an edge's line, and how far, times the edge's length.
func (h *Hull) lead(start, edge fixed.Vec) (corner fixed.Vec, height wide) {
	for i, point := range h.core() {
		if own := exactCross(sub(point, start), edge); i == 0 || own.less(height) {
			corner, height = point, own
		}
	}
	return corner, height
}

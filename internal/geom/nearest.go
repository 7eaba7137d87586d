package geom

import (
	"math"

	"github.com/shadowtick/shadowtick/fixed"
)

const farthest = fixed.Q32(math.MaxInt64)

// foot is the place on the outline of a core that is nearest to some point.
type foot struct {
	point    fixed.Vec
	normal   fixed.Vec // out of the core
	distance fixed.Q32 // negative inside a polygon
}

// nearest returns the foot of p on h's core. If that is further than reach, it may return only some
// distance that exceeds reach.
func (h *Hull) nearest(p fixed.Vec, reach fixed.Q32) foot {
	if h.Count < 2 {
		return cornerFoot(h.Points[0], p)
	}
	edge, height := 0, -farthest
	for i, corner := range h.core() {
		if s := dot(h.Normals[i], sub(p, corner)); s > height {
			if s > reach {
				return foot{distance: s}
			}
			edge, height = i, s
		}
	}
	if height < 0 {
		return foot{advance(p, h.Normals[edge], -height), h.Normals[edge], height}
	}
	return h.edgeFoot(edge, p, height)
}

// edgeFoot returns the foot of p on one edge, given p's height above that edge's line.
func (h *Hull) edgeFoot(edge int, p fixed.Vec, height fixed.Q32) foot {
	start, end, normal := h.Points[edge], h.Points[h.next(edge)], h.Normals[edge]
	switch {
	case cross(normal, sub(p, start)) < 0:
		return cornerFoot(start, p)
	case cross(normal, sub(p, end)) > 0:
		return cornerFoot(end, p)
	case height < 0:
		return foot{advance(p, normal, -height), neg(normal), -height}
	}
	return foot{advance(p, normal, -height), normal, height}
}

func cornerFoot(corner, p fixed.Vec) foot {
	distance, direction := polar(sub(p, corner))
	return foot{corner, direction.unit(), distance}
}

// highestFace returns the edge of h above which o's core is highest, and that height.
// It stops at the first that exceeds reach.
func (h *Hull) highestFace(o *Hull, reach fixed.Q32) (edge int, height fixed.Q32) {
	height = -farthest
	for i, corner := range h.core() {
		if s := o.clearance(corner, h.Normals[i]); s > height {
			if edge, height = i, s; s > reach {
				break
			}
		}
	}
	return edge, height
}

// facing returns the edge of h that most directly opposes normal.
func (h *Hull) facing(normal fixed.Vec) (edge int) {
	least := farthest
	for i, own := range h.Normals[:h.Count] {
		if s := dot(own, normal); s < least {
			edge, least = i, s
		}
	}
	return edge
}

// bridge is the shortest line from one core to another.
type bridge struct {
	foot                       // on the first
	end              fixed.Vec // on the second
	cornerA, cornerB int       // nearest to its ends
}

// reversed returns the bridge from p to its own foot.
func (f foot) reversed(p fixed.Vec) bridge {
	return bridge{foot: foot{p, neg(f.normal), f.distance}, end: f.point}
}

// bridgeEdges joins edge i of a to edge j of b, which must not cross.
func bridgeEdges(a *Hull, i int, b *Hull, j int) bridge {
	best := bridge{foot: foot{distance: farthest}}
	for _, ends := range [2][2]int{{i, b.next(j)}, {a.next(i), j}} {
		pointA, pointB := a.Points[ends[0]], b.Points[ends[1]]
		if f := a.edgeFoot(i, pointB, dot(a.Normals[i], sub(pointB, pointA))); f.distance < best.distance {
			best = bridge{f, pointB, a.nearerEnd(i, f.point), ends[1]}
		}
		if f := b.edgeFoot(j, pointA, dot(b.Normals[j], sub(pointA, pointB))); f.distance < best.distance {
			best = f.reversed(pointA)
			best.cornerA, best.cornerB = ends[0], b.nearerEnd(j, f.point)
		}
	}
	return best
}

func (h *Hull) nearerEnd(edge int, p fixed.Vec) int {
	end := h.next(edge)
	if cross(h.Normals[edge], add(sub(p, h.Points[edge]), sub(p, h.Points[end]))) > 0 {
		return end
	}
	return edge
}

// coreGap joins two cores, which must not meet.
func coreGap(a, b *Hull) bridge {
	if b.Count < 2 {
		return bridge{foot: a.nearest(b.Points[0], farthest), end: b.Points[0]}
	}
	if a.Count < 2 {
		return b.nearest(a.Points[0], farthest).reversed(a.Points[0])
	}
	// The nearest points lie on the face that separates best and on the edge opposite.
	i, heightA := a.highestFace(b, farthest)
	j, heightB := b.highestFace(a, farthest)
	if heightA >= heightB {
		j = b.facing(a.Normals[i])
	} else {
		i = a.facing(b.Normals[j])
	}
	return bridgeEdges(a, i, b, j)
}

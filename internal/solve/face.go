package solve

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// face is one side of a hull in the world.
type face struct {
	start, end, normal fixed.Vec
	first, last        uint32 // the corners at start and end
}

func faceOf(h *geom.Hull, first int) face {
	last := first + 1
	if last == int(h.Count) {
		last = 0
	}
	return face{h.Points[first], h.Points[last], h.Normals[first], uint32(first), uint32(last)}
}

// along is the unit vector from start to end.
func (f *face) along() fixed.Vec { return f.normal.Perp() }

func (f *face) has(normal fixed.Vec) bool {
	return normal.Dot(f.normal) > 0 && normal.Cross(f.normal).Abs() <= level
}

// collide sets m to the ends of the part of the rider's underside that is over
// the face. Anchors are in the world, and features are those of geom.Collide.
func (f *face) collide(rider *geom.Hull, margin fixed.Q32, m *geom.Manifold) {
	*m = geom.Manifold{}
	lowest := 0
	for i := 1; i < int(rider.Count); i++ {
		if rider.Normals[i].Dot(f.normal) < rider.Normals[lowest].Dot(f.normal) {
			lowest = i
		}
	}
	under, along := faceOf(rider, lowest), f.along()
	// The underside runs the other way, so its end is the nearer to the face's start.
	tips := [2]fixed.Vec{under.end, under.start}
	features := [2]uint32{f.first<<8 | under.last, f.last<<8 | under.first}
	from, to, length := under.end.Sub(f.start).Dot(along), under.start.Sub(f.start).Dot(along), f.end.Sub(f.start).Dot(along)
	if to < 0 || from > length {
		return
	}
	if from < 0 {
		tips[0] = under.end.Lerp(under.start, (-from).Div(to-from))
	}
	if to > length && to > from {
		tips[1] = under.start.Lerp(under.end, (to - length).Div(to-from))
	}
	if rider.Count == 1 {
		features = [2]uint32{}
	}
	for i, tip := range tips {
		separation := tip.Sub(f.start).Dot(f.normal) - rider.Radius
		if separation <= margin && (i == 0 || tip != tips[0]) {
			anchor := tip.Sub(f.normal.Scale(rider.Radius + separation/2))
			m.Normal, m.Points[m.Count] = f.normal, geom.ManifoldPoint{Anchor: anchor, Separation: separation, Feature: features[i]}
			m.Count++
		}
	}
}

package geom

import "github.com/shadowtick/shadowtick/fixed"

// Box is an axis-aligned rectangle, its edges included.
type Box struct{ Min, Max fixed.Vec }

// Union returns the least box that contains b and o.
func (b Box) Union(o Box) Box {
	return Box{
		fixed.Vec{X: min(b.Min.X, o.Min.X), Y: min(b.Min.Y, o.Min.Y)},
		fixed.Vec{X: max(b.Max.X, o.Max.X), Y: max(b.Max.Y, o.Max.Y)},
	}
}

// Overlaps reports whether b and o share a point.
func (b Box) Overlaps(o Box) bool {
	return b.Min.X <= o.Max.X && o.Min.X <= b.Max.X && b.Min.Y <= o.Max.Y && o.Min.Y <= b.Max.Y
}

// Contains reports whether all of o lies in b.
func (b Box) Contains(o Box) bool {
	return b.Min.X <= o.Min.X && o.Max.X <= b.Max.X && b.Min.Y <= o.Min.Y && o.Max.Y <= b.Max.Y
}

// Grow moves every edge outward by margin.
func (b Box) Grow(margin fixed.Q32) Box {
	return Box{
		fixed.Vec{X: b.Min.X - margin, Y: b.Min.Y - margin},
		fixed.Vec{X: b.Max.X + margin, Y: b.Max.Y + margin},
	}
}

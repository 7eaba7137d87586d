package plain

import (
	"math"

	"github.com/shadowtick/shadowtick/fixed"
)

// Point is the position of a cell, or a step between two. It is plain data. A
// coordinate that would not fit is saturated, so it is outside every grid.
type Point struct{ X, Y int32 }

// Pt returns the point (x, y).
func Pt(x, y int) Point { return Point{saturate(int64(x)), saturate(int64(y))} }

// PointOf returns the cell that holds v, where cells are one unit wide. It rounds
// down, so (-0.5, 0.5) is in (-1, 0).
func PointOf(v fixed.Vec) Point { return Point{int32(v.X >> 32), int32(v.Y >> 32)} }

// Add returns p+q.
func (p Point) Add(q Point) Point {
	return Point{saturate(int64(p.X) + int64(q.X)), saturate(int64(p.Y) + int64(q.Y))}
}

// Sub returns p-q.
func (p Point) Sub(q Point) Point {
	return Point{saturate(int64(p.X) - int64(q.X)), saturate(int64(p.Y) - int64(q.Y))}
}

// Vec returns p as a vector: the cell's least corner, and not its centre.
func (p Point) Vec() fixed.Vec { return fixed.V(int(p.X), int(p.Y)) }

func saturate(n int64) int32 { return int32(min(max(n, math.MinInt32), math.MaxInt32)) }

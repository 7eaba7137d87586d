package portable

import "github.com/shadowtick/shadowtick/fixed"

// vec is a vector that lane methods can use. In a product, one side is in 2.30.
type vec struct{ x, y int32 }

// shrink returns v in units of 2^scale steps.
func shrink(v fixed.Vec, scale int32) vec {
	return vec{int32(v.X >> (scale & 63)), int32(v.Y >> (scale & 63))}
}

func (v vec) grow(scale int32) fixed.Vec {
	return fixed.Vec{X: fixed.Q32(v.x) << scale, Y: fixed.Q32(v.y) << scale}
}

func (v vec) neg() vec      { return vec{-v.x, -v.y} }
func (v vec) left() vec     { return vec{-v.y, v.x} }
func (v vec) right() vec    { return vec{v.y, -v.x} }
func (v vec) swapped() vec  { return vec{v.y, v.x} }
func (v vec) add(w vec) vec { return vec{v.x + w.x, v.y + w.y} }
func (v vec) sub(w vec) vec { return vec{v.x - w.x, v.y - w.y} }

func (v vec) up(bits int32) vec   { return vec{v.x << bits, v.y << bits} }
func (v vec) down(bits int32) vec { return vec{v.x >> bits, v.y >> bits} }

func (v vec) dot(w vec) int32   { return fine(mul(v.x, w.x) + mul(v.y, w.y)) }
func (v vec) cross(w vec) int32 { return fine(mul(v.x, w.y) - mul(v.y, w.x)) }
func (v vec) scale(n int32) vec { return vec{fine(mul(v.x, n)), fine(mul(v.y, n))} }

// seen returns w in axes of which the unit vector v is the first.
func (v vec) seen(w vec) vec { return vec{v.dot(w), v.cross(w)} }

// turned is the inverse of seen.
func (v vec) turned(w vec) vec {
	return vec{fine(mul(v.x, w.x) - mul(v.y, w.y)), fine(mul(v.y, w.x) + mul(v.x, w.y))}
}

func (v vec) roughLen() int32 { return max(abs(v.x), abs(v.y)) + min(abs(v.x), abs(v.y))>>1 }

// sizeAbove returns the least size whose 2^size metres exceed two arms, or else maxSize.
func sizeAbove(first, second vec, scale int32) int32 {
	return min(max(bitLen(first.roughLen()|second.roughLen())+scale-32, minSize), maxSize)
}

package geom

import "github.com/shadowtick/shadowtick/fixed"

// These differ from fixed.Vec's methods in rounding once, to nearest, and in not paying for saturation,
// which MaxCoordinate makes needless.

func add(a, b fixed.Vec) fixed.Vec { return fixed.Vec{X: a.X + b.X, Y: a.Y + b.Y} }
func sub(a, b fixed.Vec) fixed.Vec { return fixed.Vec{X: a.X - b.X, Y: a.Y - b.Y} }
func neg(v fixed.Vec) fixed.Vec    { return fixed.Vec{X: -v.X, Y: -v.Y} }
func left(v fixed.Vec) fixed.Vec   { return fixed.Vec{X: -v.Y, Y: v.X} }
func half(v fixed.Vec) fixed.Vec   { return fixed.Vec{X: v.X / 2, Y: v.Y / 2} }

func exactDot(a, b fixed.Vec) wide   { return product(a.X, b.X).add(product(a.Y, b.Y)) }
func exactCross(a, b fixed.Vec) wide { return product(a.X, b.Y).sub(product(a.Y, b.X)) }

func dot(a, b fixed.Vec) fixed.Q32   { return product(a.X, b.X).add(product(a.Y, b.Y)).round() }
func cross(a, b fixed.Vec) fixed.Q32 { return product(a.X, b.Y).sub(product(a.Y, b.X)).round() }

// advance returns p + v × by.
func advance(p, v fixed.Vec, by fixed.Q32) fixed.Vec {
	return fixed.Vec{X: p.X + product(v.X, by).round(), Y: p.Y + product(v.Y, by).round()}
}

func rotate(r fixed.Rot, v fixed.Vec) fixed.Vec {
	if r == (fixed.Rot{Cos: one}) {
		return v
	}
	return fixed.Vec{
		X: product(r.Cos, v.X).sub(product(r.Sin, v.Y)).round(),
		Y: product(r.Sin, v.X).add(product(r.Cos, v.Y)).round(),
	}
}

func unrotate(r fixed.Rot, v fixed.Vec) fixed.Vec {
	return rotate(fixed.Rot{Cos: r.Cos, Sin: -r.Sin}, v)
}

// between returns the point that divides a to b as u is to v. It measures from the nearer end,
// so that swapping the ends changes nothing.
func between(a, b fixed.Vec, u, v wide) fixed.Vec {
	if u == v {
		return add(a, half(sub(b, a)))
	}
	if v.less(u) {
		a, b, u, v = b, a, v, u
	}
	t := share(u, u.add(v))
	return fixed.Vec{X: a.X + t.of(b.X-a.X), Y: a.Y + t.of(b.Y-a.Y)}
}

// heading is a unit vector of fine precision.
type heading struct{ x, y fine }

// polar splits v into length and direction. The zero vector points up, so coincident shapes part vertically.
func polar(v fixed.Vec) (fixed.Q32, heading) {
	square := product(v.X, v.X).add(product(v.Y, v.Y))
	if !square.positive() {
		return 0, heading{y: fineOne}
	}
	length, inverse, scale := square.root()
	x := fine(high(uint64(abs(v.X))<<(64-scale), inverse))
	y := fine(high(uint64(abs(v.Y))<<(64-scale), inverse))
	signX, signY := fine(v.X>>63), fine(v.Y>>63)
	return length, heading{x ^ signX - signX, y ^ signY - signY}
}

func (h heading) unit() fixed.Vec { return fixed.Vec{X: h.x.round(), Y: h.y.round()} }

// along returns how far ahead v lies.
func (h heading) along(v fixed.Vec) fixed.Q32 {
	return product(fixed.Q32(h.x), v.X).add(product(fixed.Q32(h.y), v.Y)).roundFine()
}

// across returns how far to the left v lies.
func (h heading) across(v fixed.Vec) fixed.Q32 {
	return product(fixed.Q32(h.x), v.Y).sub(product(fixed.Q32(h.y), v.X)).roundFine()
}

// within reports, exactly, whether v is no longer than reach.
func within(v fixed.Vec, reach fixed.Q32) bool {
	return abs(v.X) <= reach && abs(v.Y) <= reach && !product(reach, reach).less(exactDot(v, v))
}

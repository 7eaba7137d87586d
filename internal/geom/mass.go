package geom

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

// Mass is how a hull resists force. Inertia is about Center, the local centroid.
type Mass struct {
	Mass, Inertia scaled.Number
	Center        fixed.Vec
}

// Mass returns the mass of h at a density per unit of area. A point or a segment has none.
func (h *Hull) Mass(density fixed.Q32) Mass {
	var m Mass
	if h.Count > 2 {
		m = h.polygonMass()
	} else {
		m = h.capsuleMass()
	}
	m.Mass, m.Inertia = m.Mass.Mul(scaled.From(density)), m.Inertia.Mul(scaled.From(density))
	return m
}

func whole(n int) scaled.Number { return scaled.From(fixed.Q32(n) * one) }

// capsuleMass sums a rectangle and two half discs. A circle is a capsule of no length.
func (h *Hull) capsuleMass() Mass {
	const pi = fixed.Q32(13493037705)
	var axis fixed.Vec
	if h.Count == 2 {
		axis = sub(h.Points[1], h.Points[0])
	}
	length, _ := polar(axis)
	l, r := scaled.From(length), scaled.From(h.Radius)
	ll, rr := l.Mul(l), r.Mul(r)
	body, ends := whole(2).Mul(r).Mul(l), scaled.From(pi).Mul(rr)
	// Squared radii of gyration, times 12.
	bodySpread := ll.Add(whole(4).Mul(rr))
	endSpread := whole(6).Mul(rr).Add(whole(3).Mul(ll)).Add(whole(16).Mul(l).Mul(r).Div(scaled.From(pi)))
	return Mass{
		Mass:    body.Add(ends),
		Inertia: body.Mul(bodySpread).Add(ends.Mul(endSpread)).Div(whole(12)),
		Center:  add(h.Points[0], half(axis)),
	}
}

// polygonMass sums a fan of triangles about the mean of the corners. That lies inside, so no terms cancel,
// and it is the exact centroid of a symmetric polygon.
func (h *Hull) polygonMass() Mass {
	var sum fixed.Vec
	for _, point := range h.core() {
		sum = add(sum, point)
	}
	mean := fixed.Vec{X: sum.X / fixed.Q32(h.Count), Y: sum.Y / fixed.Q32(h.Count)}

	var twiceArea, x, y, spread scaled.Number
	for i, point := range h.core() {
		a, b := sub(point, mean), sub(h.Points[h.next(i)], mean)
		weight := exactCross(a, b).number()
		twiceArea = twiceArea.Add(weight)
		x = x.Add(weight.Mul(scaled.From(a.X + b.X)))
		y = y.Add(weight.Mul(scaled.From(a.Y + b.Y)))
		spread = spread.Add(weight.Mul(exactDot(a, add(a, b)).add(exactDot(b, b)).number()))
	}
	area, divisor := twiceArea.Div(whole(2)), twiceArea.Mul(whole(3))
	offset := fixed.Vec{X: x.Div(divisor).Q32(), Y: y.Div(divisor).Q32()}
	return Mass{
		Mass:    area,
		Inertia: spread.Div(whole(12)).Sub(area.Mul(exactDot(offset, offset).number())),
		Center:  add(mean, offset),
	}
}

func (w wide) number() scaled.Number {
	upper := scaled.From(fixed.Q32(w.hi)).Mul(whole(1 << 16)).Mul(whole(1 << 16))
	middle := scaled.From(fixed.Q32(w.lo >> 32))
	lower := scaled.From(fixed.Q32(uint32(w.lo))).Mul(scaled.From(fixed.Q32(1)))
	return upper.Add(middle).Add(lower)
}

package portable

import (
	"math/bits"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// partingGap is how far shapes that touch must part before they no longer do.
const partingGap = fixed.One / 200

// contact is a pair that has manifold points. A lone point is in both places.
type contact struct {
	// The arms lead from each centre of mass to the points. They and the gaps count
	// 2^scale steps of 32.32, each by its own scale.
	armsA, armsB                    [2]vec
	normal                          vec
	gaps                            [2]int32
	scaleA, scaleB, gapScale, count int32

	// warm has the last impulses of the two points and of friction. In 32.32, the
	// greatest had warmBits.
	warm     [3]int32
	warmBits int32
	// friction is in 12.20, and restitution in 2.30.
	friction, restitution, _, _ int32
}

func warmScale(warmBits int32) int32 { return max(warmBits-fineBits, 0) }

func (s *stepper) part(pair int32) {
	s.links[pair], s.frame.Pairs[pair].Contact = link{}, solve.Contact{}
}

// meet completes a contact that has its manifold. The first point has the low half of features.
func (s *stepper) meet(pair, features, sizeA, sizeB int32) {
	p, c, l := &s.frame.Pairs[pair], &s.contacts[pair], &s.links[pair]
	a, b, kept := &s.outlines[p.A], &s.outlines[p.B], &p.Contact
	l.a.body, l.a.role, l.a.size = a.body, a.role, int8(sizeA)
	l.b.body, l.b.role, l.b.size = b.body, b.role, int8(sizeB)
	c.friction, c.restitution = int32(p.Friction>>(32-wideBits)), int32(p.Restitution>>(32-fineBits))

	first, second, tangent := kept.NormalImpulse[0], kept.NormalImpulse[1], kept.TangentImpulse[0]
	if now := [2]uint16{uint16(features), uint16(features >> 16)}; now != kept.Features || uint16(c.count) != kept.Points {
		first, _ = kept.Warm(now[0])
		if second, _ = kept.Warm(now[1]); c.count == 1 {
			second = 0
		}
		kept.Points, kept.Features = uint16(c.count), now
	}
	c.warmBits = int32(bits.Len64(uint64(first | second | abs(tangent))))
	down := warmScale(c.warmBits) & 63
	c.warm[0], c.warm[1], c.warm[2] = int32(first>>down), int32(second>>down), int32(tangent>>down)
}

func (s *stepper) storeContacts(from, to int) {
	for pair := from; pair < to; pair++ {
		place := s.places[pair]
		if int(place) >= len(s.order) {
			continue
		}
		k, i, c, kept := &s.blocks[uint32(place)/lanes], int(place)&(lanes-1), &s.contacts[pair], &s.frame.Pairs[pair].Contact
		p, q, unit := &k.points[0], &k.points[1], k.unit[i]
		kept.NormalImpulse[0], kept.NormalImpulse[1] = fromUnits(p.impulse[i], unit), fromUnits(q.impulse[i], unit)
		kept.TangentImpulse[0] = fromUnits(k.tangent.impulse[i], unit)
		// The impulse of a bounce is no guess at the next one.
		if k.bouncy && k.bounces(i) {
			kept.NormalImpulse, kept.TangentImpulse = [2]fixed.Q32{}, [2]fixed.Q32{}
		}
		began, reach := kept.Touching == 0, int32(partingGap)>>(c.gapScale&63)
		if began {
			reach = 0
		}
		first, second := touches(p.pushed(i), c.gaps[0], reach), touches(q.pushed(i), c.gaps[1], reach)&uint16(c.count>>1)
		if kept.Touching = first + second; began && kept.Touching > 0 {
			s.touch(pair, 1-first, second, fromUnits(p.pushed(i), unit)+fromUnits(q.pushed(i), unit))
		}
	}
}

// touches returns 1 if a point was pushed or is within reach, and else 0.
func touches(pushed, gap, reach int32) uint16 { return uint16(uint32(-pushed|(gap-reach-1)) >> 31) }

// touch describes a contact that began, midway between two points, which may be the same.
func (s *stepper) touch(pair int, first, last uint16, impulse fixed.Q32) {
	p, c := &s.frame.Pairs[pair], &s.contacts[pair]
	a, b := s.bodiesOf(p)
	center, arms, scale := a.Center, &c.armsA, c.scaleA
	if c.scaleB < scale {
		center, arms, scale = b.Center, &c.armsB, c.scaleB
	}
	sum := plus(arms[first].grow(scale), arms[last].grow(scale))
	p.Touch = solve.Touch{
		Point:   plus(center, fixed.Vec{X: sum.X / 2, Y: sum.Y / 2}),
		Normal:  c.normal.grow(32 - fineBits),
		Impulse: scaled.From(impulse).Div(a.InvMass.Add(b.InvMass)).Q32(),
	}
}

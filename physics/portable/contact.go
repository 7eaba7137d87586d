package portable

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// maxPushSpeed is how fast an overlap may be undone, in metres a second.
	maxPushSpeed = 3 * fixed.One
	// partingGap is how far shapes that touch must part before they no longer do.
	partingGap = fixed.One / 200

	// A contact bounces if it closes faster than its bodies' forces would make it
	// in 1/bounceRate of a second. That speed is kept within these bounds.
	bounceRate                     = 10
	minBounceSpeed, maxBounceSpeed = fixed.One / 64, fixed.One
)

// contact is a pair that has manifold points.
type contact struct {
	manifold geom.Manifold
	// fromA and fromB lead from each centre of mass to the origin of the anchors.
	fromA, fromB fixed.Vec
	// warm has the last impulses of the two points and of friction.
	warm [3]fixed.Q32
	pair int32
	// a and b index the members.
	a, b int32
	// place counts lanes from the first block.
	colour, place int32
}

func (s *stepper) collide(f *solve.Frame) {
	s.contacts = resize(s.contacts, len(f.Pairs))
	n := 0
	for i := range f.Pairs {
		p, c := &f.Pairs[i], &s.contacts[n]
		f.Collide(p, solve.Margin, &c.manifold)
		if c.manifold.Count == 0 {
			p.Contact = solve.Contact{}
			continue
		}
		n++
		bodyA, bodyB := f.Shapes[p.A].Body, f.Shapes[p.B].Body
		c.pair, c.a, c.b = int32(i), s.enlist(f, bodyA), s.enlist(f, bodyB)
		s.join(c.a, c.b)
		origin := f.Bodies[bodyA].Pose.Position
		c.fromA, c.fromB = origin.Sub(f.Bodies[bodyA].Center), origin.Sub(f.Bodies[bodyB].Center)
		c.warm = [3]fixed.Q32{2: p.Contact.TangentImpulse[0]}
		a, b := &s.members[c.a], &s.members[c.b]
		for j := range c.manifold.Count {
			point := &c.manifold.Points[j]
			a.arm, b.arm = max(a.arm, roughLen(c.fromA.Add(point.Anchor))), max(b.arm, roughLen(c.fromB.Add(point.Anchor)))
			c.warm[j], _ = p.Contact.Warm(uint16(point.Feature))
		}
	}
	s.contacts = s.contacts[:n]
}

// loadContact fills in the part of a lane that is in its island's units.
func (s *stepper) loadContact(f *solve.Frame, c *contact) {
	k, i := s.laneOf(c)
	unit, limit := s.lead(c.a, c.b).unit, k.maxImpulse[i]
	k.maxPush[i] = toUnits(maxPushSpeed, unit)
	k.tangent.impulse[i] = clamp(toUnits(c.warm[2], unit), limit)
	for j := range c.manifold.Count {
		p := &k.points[j]
		p.gap[i] = int32(clamp(ldexp(c.manifold.Points[j].Separation.Mul(s.tempo.subRate), -unit), maxGap))
		p.impulse[i] = min(toUnits(c.warm[j], unit), limit)
		// The first warm start adds this impulse, which belongs to the last step.
		p.total[i] = -p.impulse[i]
	}
	if restitution := f.Pairs[c.pair].Restitution; restitution > 0 {
		s.loadRebounds(c, toFine(restitution), unit)
	}
}

// loadRebounds decides on a bounce by the speed before the step's forces, or a
// resting body would hop. It takes the speed after them for the bounce itself,
// since a body that bounces spends the step standing still.
func (s *stepper) loadRebounds(c *contact, restitution int32, unit int) {
	k, i := s.laneOf(c)
	a, b := &s.members[c.a], &s.members[c.b]
	forced := max(roughLen(a.gain), roughLen(b.gain)) * fixed.Q32(s.tempo.rate) / bounceRate
	threshold := toUnits(forced.Clamp(minBounceSpeed, maxBounceSpeed), unit)
	var before, after [2]int32
	before[0], before[1] = k.speeds(i, &s.motions[c.a].velocity, &s.motions[c.b].velocity)
	after[0], after[1] = k.speeds(i, &a.free, &b.free)
	for j := range c.manifold.Count {
		if before[j] < -threshold {
			k.points[j].rebound[i] = min(fine(mul(restitution, -after[j])), maxGap)
			k.bouncy |= 1 << i
		}
	}
}

func (s *stepper) storeContact(f *solve.Frame, c *contact) {
	k, i := s.laneOf(c)
	p, unit := &f.Pairs[c.pair], s.lead(c.a, c.b).unit
	began, reach := p.Contact.Touching == 0, partingGap
	if began {
		reach = 0
	}
	p.Contact = solve.Contact{Points: uint16(c.manifold.Count)}
	// The impulse of a bounce is no guess at the next one.
	lasting := !k.bounces(i)
	if lasting {
		p.Contact.TangentImpulse[0] = fromUnits(k.tangent.impulse[i], unit)
	}
	var anchor fixed.Vec
	var impulse fixed.Q32
	for j := range c.manifold.Count {
		point, pushed := &c.manifold.Points[j], k.points[j].pushed(i)
		p.Contact.Features[j] = uint16(point.Feature)
		if lasting {
			p.Contact.NormalImpulse[j] = fromUnits(k.points[j].impulse[i], unit)
		}
		if pushed > 0 || point.Separation <= reach {
			p.Contact.Touching++
			anchor, impulse = anchor.Add(point.Anchor), impulse+fromUnits(pushed, unit)
		}
	}
	if p.Contact.Touching == 0 {
		return
	}
	if p.Contact.Touching == 2 {
		anchor = fixed.Vec{X: anchor.X / 2, Y: anchor.Y / 2}
	}
	a, b := &f.Bodies[s.members[c.a].body], &f.Bodies[s.members[c.b].body]
	p.Touch = solve.Touch{Point: a.Pose.Position.Add(anchor), Normal: c.manifold.Normal}
	if began {
		p.Touch.Impulse = scaled.From(impulse).Div(a.InvMass.Add(b.InvMass)).Q32()
	}
}

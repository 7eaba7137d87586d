package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// maxAdvances bounds the search for one impact. Only a fast spin close to an
// obstacle uses them up.
const maxAdvances = 32

// course is a shape's motion over a step, from time 0 to 1: its body's centre moves
// in a line while the body turns evenly.
type course struct {
	row           int
	shape         *shapeRow
	start         geom.Pose
	center, shift fixed.Vec
	// arm is how far the hull's core reaches from center. It is 0 if turn is.
	turn, arm fixed.Q32
}

// courseOf returns the motion that the frame now holds for a shape.
func (w *world) courseOf(row int) course {
	shape := w.shapes.At(row)
	p := course{row: row, shape: shape, start: w.pose(shape)}
	p.center = p.start.Position
	if index, ok := w.slots.find(shape.Body.Slot()); ok {
		b := &w.frame.Bodies[index]
		p.center, p.shift, p.turn = b.Center, b.Shift, b.Turn
	}
	if p.turn != 0 {
		p.arm = coreReach(&shape.Hull, w.bodies.At(shape.Body.Slot()).LocalCenter)
	}
	return p
}

func coreReach(hull *geom.Hull, from fixed.Vec) (arm fixed.Q32) {
	for _, point := range hull.Points[:hull.Count] {
		arm = max(arm, point.Dist(from))
	}
	return arm
}

func (p *course) centerAt(t fixed.Q32) fixed.Vec { return p.center.Add(p.shift.Scale(t)) }

func (p *course) at(t fixed.Q32) geom.Pose {
	if p.turn == 0 || t == 0 {
		return geom.Pose{Position: p.start.Position.Add(p.shift.Scale(t)), Rot: p.start.Rot}
	}
	rot := fixed.Rotation(p.turn.Mul(t))
	return geom.Pose{Position: p.centerAt(t).Add(rot.Apply(p.start.Position.Sub(p.center))), Rot: rot.Mul(p.start.Rot)}
}

// swing bounds how far turning moves the surface in the whole step.
func (p *course) swing() fixed.Q32 { return p.turn.Abs().Mul(p.arm) }

// bounds holds the shape's reach at every time.
func (p *course) bounds() geom.Box {
	box := reach(&p.shape.Hull, p.start)
	return box.Union(geom.Box{Min: box.Min.Add(p.shift), Max: box.Max.Add(p.shift)}).Grow(min(p.swing(), 2*p.arm))
}

// support returns how far a hull reaches along a direction, from an origin.
func support(hull *geom.Hull, pose geom.Pose, direction, origin fixed.Vec) fixed.Q32 {
	local, farthest := pose.Rot.Unapply(direction), fixed.Min
	for _, point := range hull.Points[:hull.Count] {
		farthest = max(farthest, point.Dot(local))
	}
	return pose.Position.Sub(origin).Dot(direction) + farthest + hull.Radius
}

// clearance is how two courses stand at one time.
type clearance struct {
	geom.Gap
	// depth is their overlap along the normal, and negative if they are apart.
	// worst is what it would be with the first shape turned the worst way.
	depth, worst fixed.Q32
}

func (p *course) clearance(other *course, t fixed.Q32) clearance {
	a, b, poseA, poseB, origin := &p.shape.Hull, &other.shape.Hull, p.at(t), other.at(t), p.centerAt(t)
	c := clearance{Gap: geom.Distance(a, poseA, b, poseB)}
	back := support(b, poseB, c.Normal.Neg(), origin)
	c.depth = support(a, poseA, c.Normal, origin) + back
	if c.worst = c.depth; p.turn != 0 {
		c.worst = p.arm + a.Radius + back
	}
	return c
}

// advance returns the first time from t at which two courses overlap by a depth, to
// within a tolerance short of it, or 1 if they do not. If the search runs out,
// sure is false and they are still short of that depth at the time returned.
//
// Overlap along any fixed direction bounds the true overlap, and grows no faster
// than the closing speed plus the swings, so each leap is safe.
func (p *course) advance(other *course, t, depth, tolerance fixed.Q32) (_ fixed.Q32, sure bool) {
	for range maxAdvances {
		c := p.clearance(other, t)
		steady := p.shift.Sub(other.shift).Dot(c.Normal).Add(other.swing())
		closing := steady.Add(p.swing())
		if closing <= 0 || steady <= 0 && c.worst < depth {
			return fixed.One, true
		}
		if c.depth >= depth-tolerance {
			return t, true
		}
		leap := (depth - c.depth).Div(closing)
		if steady > 0 {
			leap = max(leap, (depth - c.worst).Div(steady))
		}
		if t = t.Add(leap); t >= fixed.One {
			return fixed.One, true
		}
	}
	return t, false
}

package stock

import (
	"cmp"

	"github.com/shadowtick/shadowtick/fixed"
)

const (
	// leastLedge is the least upward part of the normal at a corner that bears weight.
	leastLedge = fixed.One / 256
	// leastStep is the least way that a mover goes onto a step, so as not to graze it.
	leastStep = 4 * skinGraze
	// maxClimbs bounds the tries at one step.
	maxClimbs = 4
)

// footing reports whether the mover can stand on a touch, and the normal of the
// surface there. At the corner of a ledge that is the normal of its top, so a round
// foot takes stairs as a square one does.
func (s *stride) footing(t *touch) (fixed.Vec, bool) {
	rise := t.normal.Dot(s.up)
	if !t.found() || rise < leastLedge {
		return fixed.Vec{}, false
	}
	// How far the point is above the lowest that the rounding of the foot reaches.
	if height := s.hull.Radius.Mul(fixed.One - rise); t.hull.Radius == 0 && (rise >= s.flat || height <= s.Step+skinGraze) {
		var top fixed.Vec
		local, count := t.pose.Unapply(t.point), int(t.hull.Count)
		for i := range count {
			if d := local.Sub(t.hull.Points[i]); d.X.Abs()+d.Y.Abs() > 16*moverEpsilon {
				continue
			}
			for _, edge := range [...]int{i, (i + count - 1) % count} {
				if n := t.pose.Rot.Apply(t.hull.Normals[edge]); n.Dot(s.up) > top.Dot(s.up) {
					top = n
				}
			}
		}
		if rise < s.flat && top.Dot(s.up) >= s.flat || top.Dot(s.up) > rise && rise >= s.flat {
			return top, true
		}
	}
	return t.normal, rise >= s.flat
}

func (s *stride) bears(t *touch) bool {
	_, ok := s.footing(t)
	return ok
}

// stand finds the ground that the mover touches: the most level, or else the
// crevice between two steep slopes.
func (s *stride) stand() bool {
	var best, left, right touch
	var normal fixed.Vec
	box := s.survey(fixed.Vec{})
	for i := range s.terrain.count {
		o := s.terrain.at(i)
		if !o.bounds.Overlaps(box) {
			continue
		}
		t := s.touch(o, s.position)
		if t.gap > MoverSkin+skinGraze {
			continue
		}
		score, side := -t.normal.Dot(s.up), &left
		if t.normal.Dot(s.across) < 0 {
			side = &right
		}
		if n, ok := s.footing(&t); ok && t.beats(score, &best, -best.normal.Dot(s.up)) {
			best, normal = t, n
		} else if !t.oneWay && t.beats(score, side, -side.normal.Dot(s.up)) {
			*side = t
		}
	}
	if !best.found() && left.normal.Cross(right.normal) > leastLedge {
		best, normal = left, s.up
	}
	s.ground, s.ground.normal = best, normal
	return best.found()
}

// walk goes a signed distance along the ground.
func (s *stride) walk(distance fixed.Q32) {
	// Past a crest the ground falls away from the mover's line by at most this much.
	snap := s.Step + MoverSkin + 2*distance.Abs().Mul(s.steep)
	normal, foot := s.ground.normal, s.ground.point
	for i := 0; i < maxStrides && distance != 0; i++ {
		from := s.position
		t, left := s.sweep(normal.Perp().Scale(-distance))
		if !t.found() {
			break
		}
		distance, foot = distance.Mul(left), foot.Add(s.position.Sub(from))
		if t.normal.Dot(s.up) >= s.flat {
			normal, foot = t.normal, t.point
			continue
		}
		if !s.climb(&distance, foot) {
			s.bump(t.normal)
			s.speed = 0
			break
		}
		normal, foot = s.ground.normal, s.ground.point
	}
	from := s.position
	if t, _ := s.sweep(s.up.Scale(-snap)); !t.found() || !s.stand() {
		s.position = from
		s.stand()
	}
}

// climb tries to go up, on and down onto a step no more than Step above the foot,
// and takes the way that it went off the distance.
func (s *stride) climb(distance *fixed.Q32, foot fixed.Vec) bool {
	from, rise := s.position, s.Step+skinGraze
	_, unrisen := s.sweep(s.up.Scale(rise))
	sign := fixed.Q32(cmp.Compare(*distance, 0))
	top, on := s.position, max(distance.Abs(), leastStep)
	for range maxClimbs {
		_, left := s.sweep(s.across.Scale(sign * on))
		if on -= on.Mul(left); on <= skinGraze {
			break
		}
		// With nothing below, it has passed right over the step.
		t, _ := s.sweep(s.up.Scale(-rise.Mul(fixed.One - unrisen)))
		normal, ok := s.footing(&t)
		// A round foot can rest on a corner that is higher than it has risen.
		ok = !t.found() || ok && (t.point.Sub(foot).Dot(s.up) <= rise || normal.Dist(t.normal) < moverEpsilon)
		// To graze a steep slope is no step.
		if grazed := s.deepest(); ok && (!grazed.found() || s.bears(&grazed)) {
			if t.found() {
				s.ground, s.ground.normal = t, normal
			} else {
				s.ground.point = foot
			}
			*distance = sign * max(distance.Abs()-on, 0)
			return true
		}
		// A shorter way may land on the tread, not on the next corner or a slope behind.
		s.position, on = top, on/2
	}
	s.position = from
	return false
}

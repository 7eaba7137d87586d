package stock

import (
	"cmp"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	// maxSlides and maxStrides bound the surfaces that one move meets, in the air and
	// on the ground. The rest of the move is lost.
	maxSlides  = 8
	maxStrides = 16
	// slopeSlack lets a slope of just MaxSlope pass, however it was rounded.
	slopeSlack = fixed.One / 1000
)

// stride is one step of one mover, while it is worked out.
type stride struct {
	Mover
	steering Steering
	last     Motion
	next     Motion

	view  *ticklite.View
	space physics.Space
	rate  int
	id    entity.ID
	hull  *geom.Hull
	rot   fixed.Rot
	// bounds is about the mover's origin.
	bounds          geom.Box
	start, position fixed.Vec

	// up and across are zero without gravity. flat and steep are the cosine and the
	// sine of the slope limit.
	up, across  fixed.Vec
	flat, steep fixed.Q32
	// speed, drift and rise are the mover's own velocity across gravity, that which it
	// kept of its last ground's, and that against gravity.
	speed, drift, rise fixed.Q32
	ground             touch
	// slip is how far the last ground is from where it was expected.
	slip fixed.Vec

	terrain terrain
	// A sweep passes through the body ignored, and if escaping through what it starts in.
	ignored  entity.ID
	escaping bool
}

// planStride returns the next Motion of a view's owner, and the velocity that takes
// its body there.
func planStride(v *ticklite.View, m *Mover, steering *Steering) (Motion, fixed.Vec) {
	s := stride{Mover: *m, steering: *steering, view: v, space: v.Physics(), rate: v.Rate(), id: v.Owner()}
	body, ok := s.space.Body(s.id)
	if !ok || steering.Teleport {
		return Motion{}, fixed.Vec{}
	}
	if s.hull = hullOf(v); s.hull == nil || body.Type != physics.Kinematic {
		return Motion{}, fixed.Vec{}
	}
	s.start, s.position, s.rot = body.Position, body.Position, fixed.Rotation(body.Angle)
	s.bounds, s.last = s.hull.Bounds(geom.Pose{Rot: s.rot}), motions.Get(v, s.id)
	if s.start.Dist(s.last.position) > MoverSkin {
		s.last = Motion{Velocity: s.last.Velocity}
	}
	if m.Gravity == (fixed.Vec{}) {
		s.roam()
	} else {
		s.run()
	}
	s.next.position = s.position
	return s.next, s.perSecond(s.position.Sub(s.start)).ClampLen(physics.MaxSpeed - fixed.One)
}

func (s *stride) perTick(v fixed.Vec) fixed.Vec {
	return fixed.Vec{X: v.X / fixed.Q32(s.rate), Y: v.Y / fixed.Q32(s.rate)}
}

func (s *stride) perSecond(v fixed.Vec) fixed.Vec { return v.Scale(fixed.Int(s.rate)) }

// steer returns a velocity after a tick of acceleration towards another.
func (s *stride) steer(velocity, want fixed.Vec, acceleration fixed.Q32) fixed.Vec {
	if want = want.ClampLen(MaxMoverSpeed); acceleration == 0 {
		return want
	}
	return velocity.Add(want.Sub(velocity).ClampLen(acceleration / fixed.Q32(s.rate)))
}

// roam is a step without gravity.
func (s *stride) roam() {
	velocity := s.steer(s.last.Velocity, s.steering.Velocity, s.Acceleration).Add(s.steering.Kick).ClampLen(MaxMoverSpeed)
	s.separate()
	wall, cornered := s.slide(s.perTick(velocity), false)
	if s.next.Wall = wall; !cornered {
		s.next.Velocity = velocity.Sub(wall.Scale(velocity.Dot(wall)))
	}
}

// run is a step under gravity.
func (s *stride) run() {
	s.up = s.Gravity.Unit().Neg()
	s.across = s.up.Perp().Neg()
	slope := fixed.Rotation(cmp.Or(s.MaxSlope, fixed.Pi/4) + slopeSlack)
	s.flat, s.steep = slope.Cos, slope.Sin
	s.speed, s.drift, s.rise = s.last.Velocity.Dot(s.across), s.last.Carried.Dot(s.across), s.last.Velocity.Dot(s.up)
	if s.last.Grounded {
		s.rise = 0
	}

	carried := s.ride()
	s.separate()
	grounded, acceleration := s.rise <= 0 && s.stand(), s.AirAcceleration
	if grounded {
		s.rise, acceleration = 0, s.Acceleration
	}
	kick := s.steering.Kick.ClampLen(MaxMoverSpeed)
	want := fixed.Vec{X: s.steering.Velocity.Dot(s.across)}
	s.speed = (s.steer(fixed.Vec{X: s.speed}, want, acceleration).X + kick.Dot(s.across)).Clamp(-MaxMoverSpeed, MaxMoverSpeed)
	s.rise = cmp.Or(s.steering.Jump, s.rise).Add(kick.Dot(s.up)).Clamp(-MaxMoverSpeed, MaxMoverSpeed)

	if grounded && s.rise <= 0 {
		s.walk(s.speed / fixed.Q32(s.rate))
	} else {
		s.fly()
	}
	if s.ground.found() {
		s.land()
		return
	}
	if s.last.Grounded {
		s.rise = min(s.rise+max(carried.Dot(s.up), 0), MaxMoverSpeed)
	}
	s.next.Velocity, s.next.Carried = s.across.Scale(s.speed).Add(s.up.Scale(s.rise)), s.across.Scale(s.drift)
}

// ride takes the mover along with its last ground, and returns the velocity of that.
func (s *stride) ride() fixed.Vec {
	body, ok := s.space.Body(s.last.Ground)
	if !ok {
		return fixed.Vec{}
	}
	now, then := s.poses(&body)
	expected := geom.Pose{Position: s.last.groundPosition, Rot: s.last.groundRot}
	if expected == now && then == now {
		return fixed.Vec{}
	}
	local := expected.Unapply(s.last.Point)
	from, by := now.Apply(local), then.Apply(local).Sub(now.Apply(local))
	s.slip, s.ignored = from.Sub(expected.Apply(local)), body.ID
	s.slide(s.slip.Add(by), false)
	s.ignored, s.drift = 0, s.perSecond(by).Dot(s.across)
	return s.perSecond(by)
}

// land records the ground that the step ends on.
func (s *stride) land() {
	n, g := &s.next, &s.ground
	body, _ := s.space.Body(g.body)
	now, then := s.poses(&body)
	n.Grounded, n.Ground, n.Shape, n.Point, n.Normal = true, g.body, g.shape, g.point, g.normal
	n.Velocity, n.groundPosition, n.groundRot = s.across.Scale(s.speed), then.Position, then.Rot
	if now != then {
		local := then.Unapply(g.point)
		n.Carried = s.perSecond(then.Apply(local).Sub(now.Apply(local)))
	}
}

// fly is a step off the ground. Taking the mean of the speeds before and after it
// makes a jump as high at any tick rate.
func (s *stride) fly() {
	before, speed := s.rise, s.speed
	s.rise = max(s.rise-s.Gravity.Len()/fixed.Q32(s.rate), -cmp.Or(s.MaxFall, MaxMoverSpeed))
	if !s.last.Grounded { // or else ride has seen to the drift
		speed += s.drift
	}
	s.ground = touch{}
	if _, cornered := s.slide(s.perTick(s.across.Scale(speed).Add(s.up.Scale((before+s.rise)/2))), true); cornered {
		s.rise = min(s.rise, 0)
	}
	if s.rise <= 0 && !s.ground.found() {
		s.stand()
	}
}

// slide moves along whatever it meets, and returns the normal of the last of that.
// Each slide starts from the move as it was meant, so a corner is a dead stop.
func (s *stride) slide(move fixed.Vec, flying bool) (normal fixed.Vec, cornered bool) {
	by := move
	for range maxSlides {
		t, left := s.sweep(by)
		if !t.found() {
			break
		}
		move = move.Scale(left)
		by = move
		if flying {
			if s.rise <= 0 && s.bears(&t) && s.stand() {
				s.walk(move.Dot(s.across))
				break
			}
			s.bump(t.normal)
			if rise := t.normal.Dot(s.up); rise > 0 && rise < s.flat {
				by = s.offSlope(move, t.normal)
			}
		}
		by = by.Sub(t.normal.Scale(by.Dot(t.normal)))
		if by.Dot(normal) < -moverEpsilon {
			return t.normal, true
		}
		normal = t.normal
	}
	return normal, false
}

// offSlope cuts a move's part across gravity, so that a steep slope gives it no lift.
func (s *stride) offSlope(move, normal fixed.Vec) fixed.Vec {
	rise, side := move.Dot(s.up), normal.Dot(s.across)
	if move.Dot(s.across).Mul(side) >= 0 {
		return move
	}
	return s.up.Scale(rise).Sub(s.across.Scale(max(rise, 0).MulDiv(normal.Dot(s.up), side)))
}

// bump takes away the speed that a wall or a ceiling stops.
func (s *stride) bump(normal fixed.Vec) {
	switch rise := normal.Dot(s.up); {
	case rise <= -s.flat:
		s.next.Ceiling, s.rise = true, min(s.rise, 0)
	case rise < s.flat:
		s.next.Wall = normal
		if (s.speed + s.drift).Mul(normal.Dot(s.across)) < 0 {
			s.speed, s.drift = 0, 0
		}
	}
}

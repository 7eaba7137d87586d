package portable

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// The first three of a joint's Impulses belong to its held rows, and these follow.
const (
	motorImpulse = 3 + iota
	lowerImpulse
	upperImpulse
	// motorLead is how far the joint is ahead of its motor, in the third row's
	// metres. It takes the place of a third held row.
	motorLead = 2
)

// maxLead is in radians. Under a load that bends it further, a motor creeps.
const maxLead = fixed.One / 8

// maxJointImpulse is the widest range of an island.
const maxJointImpulse = fixed.Q32(maxSpeed << maxUnit)

// impulses has one for each row of a joint.
type impulses [3]fixed.Q32

// dropStale forgets the impulses of a motor or a limit that has been switched off.
func (j *joint) dropStale() {
	j.Impulses[motorImpulse] = clamp(j.Impulses[motorImpulse], j.maxMotor)
	if j.Kind == solve.Revolute && j.maxMotor == 0 {
		j.Impulses[motorLead] = 0
	}
	if !j.Limited {
		j.Impulses[lowerImpulse], j.Impulses[upperImpulse] = 0, 0
	}
}

func (j *joint) warm() impulses {
	p := &j.Impulses
	if j.held == len(j.rows) {
		return impulses(p[:3])
	}
	return impulses{p[0], p[1], p[motorImpulse] + p[lowerImpulse] - p[upperImpulse]}
}

// pace returns the greatest speed that the joint is expected to give.
func (j *joint) pace(s *stepper) fixed.Q32 {
	var offset fixed.Q32
	for _, r := range j.rows[:j.held] {
		offset = max(offset, abs(r.position))
	}
	if j.Limited && j.count > j.held {
		offset = max(offset, j.lower.Sub(j.rows[2].position), j.rows[2].position.Sub(j.upper))
	}
	pace := min(offset.Mul(j.softness.rate), solve.MaxSpeed).Mul(min(j.softness.keep*fixed.Q32(s.tempo.subSteps), fixed.One))
	sizeA, sizeB := s.members[j.a].size, s.members[j.b].size
	if j.maxMotor > 0 {
		pace = max(pace, ldexp(abs(j.MotorSpeed), s.members[s.lead(j.a, j.b)].size))
	}
	linear, spinA, spinB := j.effect(j.warm())
	return max(pace, roughLen(linear), ldexp(abs(spinA), sizeA), ldexp(abs(spinB), sizeB))
}

func (j *joint) effect(p impulses) (linear fixed.Vec, spinA, spinB fixed.Q32) {
	for i := range j.count {
		r := &j.rows[i]
		linear, spinA, spinB = linear.Add(r.direction.Scale(p[i])), spinA.Add(r.turnA.Mul(p[i])), spinB.Add(r.turnB.Mul(p[i]))
	}
	return linear, spinA, spinB
}

func (j *joint) apply(s *stepper, p impulses) {
	linear, spinA, spinB := j.effect(p)
	a, b := s.members[j.a].toUnits(linear.Scale(j.shareA), spinA), s.members[j.b].toUnits(linear.Scale(j.shareB), spinB)
	s.velocities[j.a].add(-a.x, -a.y, -a.spin)
	s.velocities[j.b].add(b.x, b.y, b.spin)
}

func (j *joint) warmStart(s *stepper) { j.apply(s, j.warm()) }

// solve corrects positions as well as speeds if soft is set. A spring acts only then.
func (j *joint) solve(s *stepper, soft bool) {
	softness := softness{keep: fixed.One}
	if soft {
		softness = j.softness
	} else if j.Kind == solve.Spring {
		return
	}
	velocityA, spinA := s.members[j.a].fromUnits(s.velocities[j.a])
	velocityB, spinB := s.members[j.b].fromUnits(s.velocities[j.b])
	relative := velocityB.Sub(velocityA)

	var speeds, change impulses
	for i := range j.count {
		r := &j.rows[i]
		speeds[i] = r.direction.Dot(relative).Add(r.armB.Mul(spinB)).Sub(r.armA.Mul(spinA))
	}
	for i := range j.held {
		speeds[i] = speeds[i].Add(clamp(j.rows[i].position.Mul(softness.rate), maxJointImpulse))
		for n := range i {
			speeds[i] = speeds[i].Sub(j.below[i][n].Mul(speeds[n]))
		}
	}
	for i := j.held - 1; i >= 0; i-- {
		change[i] = -j.overPivot(speeds[i], i)
		for n := i + 1; n < j.held; n++ {
			change[i] = change[i].Sub(j.below[n][i].Mul(change[n]))
		}
	}
	// What only answers the third row must not give, or a body on a long arm would spin.
	var firm impulses
	if j.count > j.held {
		firm = j.answer(j.warm()[2])
	}
	for i := range j.held {
		change[i] = j.set(i, j.Impulses[i].Add(change[i]).Sub(firm[i]).Mul(softness.keep).Add(firm[i]))
	}
	if j.count > j.held {
		speed := speeds[2].Add(j.coupling[0].Mul(change[0])).Add(j.coupling[1].Mul(change[1]))
		change[2] = j.drive(speed, softness, s.tempo.subRate)
		answer := j.answer(change[2])
		for i := range j.held {
			change[i] += j.set(i, j.Impulses[i].Add(answer[i]))
		}
	}
	j.apply(s, change)
}

// answer returns the impulses that keep the speeds of the two held rows as they
// are, when the third row has an impulse.
func (j *joint) answer(third fixed.Q32) impulses {
	second := -j.below[2][1].Mul(third)
	return impulses{-j.below[2][0].Mul(third).Add(j.below[1][0].Mul(second)), second}
}

// follow updates the rows after a move. A motor is a spring to a turning target,
// which slips once the spring has its greatest torque. Rigid motors on a tree of
// bodies would shake it apart.
func (j *joint) follow(s *stepper) {
	before := j.rows[2].position
	j.aim(s)
	if j.maxMotor > 0 {
		soft := j.softness
		most := j.maxMotor.Mul(max(j.pivots[2], 0)).MulDiv(fixed.One-soft.keep, soft.keep.Mul(soft.rate))
		lead := j.Impulses[motorLead].Add(j.rows[2].position.Sub(before)).Sub(j.motorSpeed.Mul(s.tempo.h))
		j.Impulses[motorLead] = clamp(lead, min(most, maxLead.Mul(j.lever)))
	}
}

// drive solves the motor and then the limits, and returns the change of impulse.
func (j *joint) drive(speed fixed.Q32, softness softness, subRate fixed.Q32) fixed.Q32 {
	lack := j.motorSpeed.Sub(speed).Sub(j.Impulses[motorLead].Mul(softness.rate))
	change := j.set(motorImpulse, clamp(j.Impulses[motorImpulse].Add(j.overPivot(lack, 2)).Mul(softness.keep), j.maxMotor))
	if !j.Limited {
		return change
	}
	stop := func(index int, gap, speed, motor fixed.Q32) fixed.Q32 {
		bias := max(gap.Mul(subRate), gap.Mul(softness.rate))
		rigid := max(j.Impulses[index].Sub(j.overPivot(speed.Add(bias), 2)), 0)
		firm := motor.Clamp(0, rigid)
		return j.set(index, (rigid-firm).Mul(softness.keep)+firm)
	}
	// What only answers the motor must not give, or a strong one would push through.
	// Among other joints it does give, since so hard a stop would shake them.
	position, motor := j.rows[2].position, fixed.Q32(0)
	if j.alone {
		motor = j.Impulses[motorImpulse]
	}
	change += stop(lowerImpulse, position.Sub(j.lower), speed.Add(change.Mul(j.pivots[2])), -motor)
	return change - stop(upperImpulse, j.upper.Sub(position), -speed.Add(change.Mul(j.pivots[2])), motor)
}

// set stores one of the joint's impulses, and returns how much it changed.
func (j *joint) set(index int, impulse fixed.Q32) fixed.Q32 {
	old := j.Impulses[index]
	j.Impulses[index] = clamp(impulse, maxJointImpulse)
	return j.Impulses[index] - old
}

package portable

import "github.com/shadowtick/shadowtick/fixed"

const (
	// minSubRate is the sub-steps in a second, unless that takes more than maxSubSteps.
	minSubRate  = 240
	maxSubSteps = 16

	// Constraints are springs of these frequencies, or of a fixed share of the
	// sub-step rate if that is below minSubRate. From about a quarter of that rate,
	// a tall pyramid or a beam of welds shakes.
	contactHertz, contactDamping = 50, 6 * fixed.One
	jointHertz, jointDamping     = 45, 2 * fixed.One
)

// tempo is all that follows from the rate.
type tempo struct {
	rate, subSteps int
	// subRate is the sub-steps in a second, and h the length of one.
	subRate, h     fixed.Q32
	contact, joint softness
}

// softness makes a rigid row a damped spring.
type softness struct {
	// rate is the speed of correction for a unit of error.
	rate fixed.Q32
	// keep is the share that is applied of the impulse that a rigid row would need.
	keep fixed.Q32
}

func newTempo(rate int) tempo {
	subSteps := min((minSubRate+rate-1)/rate, maxSubSteps)
	subRate := rate * subSteps
	t := tempo{rate: rate, subSteps: subSteps, subRate: fixed.Int(subRate), h: fixed.Ratio(1, int64(subRate))}
	slow := fixed.Ratio(int64(min(subRate, minSubRate)), minSubRate)
	t.contact, t.joint = t.spring(contactHertz*slow, contactDamping), t.spring(jointHertz*slow, jointDamping)
	return t
}

// spring returns the softness of a spring. A stiff one pulls by where it will be
// after the sub-step, which is stable at any frequency but loses energy. A slack
// one looks ahead less, and so keeps swinging.
func (t *tempo) spring(hertz, dampingRatio fixed.Q32) softness {
	angle := min(fixed.TwoPi.Mul(hertz).Mul(t.h), 1024*fixed.One)
	drag := dampingRatio.Add(dampingRatio).Add(angle.Mul(min(angle, fixed.One)))
	grip := angle.Mul(drag)
	return softness{rate: angle.MulDiv(t.subRate, drag), keep: grip.Div(grip.Add(fixed.One))}
}

package stock

import (
	"cmp"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Arcs is the kind of [Arc]. It must run on every tick.
var Arcs = ticklite.Define[Arc]("stock.arc")

// Arc flies its owner's body along a parabola, from where it is at the first run.
// It steers by velocity, so contacts and a [Projectile] work as ever. Gravity would
// pull the body slightly off: make it kinematic, or set NoGravity.
type Arc struct {
	To fixed.Vec
	// Height is how far the midpoint is above the straight line, along y.
	Height fixed.Q32
	// Ticks is the time of flight. Zero stands for 1.
	Ticks uint32
	// Then is done in the step after it arrives, which also stops the body.
	Then Action

	flown          uint32
	from, velocity fixed.Vec
}

// Check wants an owner, and tags that are defined.
func (a Arc) Check(at ticklite.Site) error {
	return cmp.Or(checkOwner(at), a.Then.check(at))
}

// Calculate aims at the next point of the curve.
func (a *Arc) Calculate(v *ticklite.View) {
	position := v.Physics().Position(v.Owner())
	if a.flown == 0 {
		a.from = position
	}
	if a.arrived() {
		a.velocity = fixed.Vec{}
		return
	}
	t := fixed.Ratio(int64(a.flown)+1, int64(max(a.Ticks, 1)))
	next := a.from.Lerp(a.To, t)
	next.Y = next.Y.Add(a.Height.Mul((4 * t).Mul(fixed.One - t)))
	a.velocity = next.Sub(position).Scale(fixed.Int(v.Rate()))
}

func (a *Arc) arrived() bool { return a.flown >= max(a.Ticks, 1) }

// Apply sets the velocity. It ends the arc, with no action, if the body has gone.
func (a *Arc) Apply(w *ticklite.Writer) {
	if _, ok := w.Physics().Body(w.Owner()); !ok {
		w.End()
		return
	}
	physics.SetVelocity(w, w.Owner(), a.velocity)
	if a.arrived() {
		w.End()
		a.Then.do(w)
		return
	}
	a.flown++
}

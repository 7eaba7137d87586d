package stock

import (
	"cmp"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Homings is the kind of [Homing]. It must run on every tick.
var Homings = ticklite.Define[Homing]("stock.homing")

// Homing steers its owner's body by proportional navigation: the velocity keeps its
// length, and turns Gain times as fast as the line of sight does. While the target
// is behind, it turns towards it at MaxTurn. It ends when either body is gone.
type Homing struct {
	Target entity.ID
	// Gain is usually from 3 to 5. Zero stands for 3.
	Gain fixed.Q32
	// MaxTurn is in radians a second. Zero stands for a full turn.
	MaxTurn fixed.Q32

	lost     bool
	velocity fixed.Vec
}

// Check wants an owner, and no negative number.
func (h Homing) Check(at ticklite.Site) error {
	if h.Gain < 0 || h.MaxTurn < 0 {
		return fmt.Errorf("Homing.Gain is %v and MaxTurn %v: use 0 or more for each", h.Gain, h.MaxTurn)
	}
	return checkOwner(at)
}

// Calculate turns the velocity.
func (h *Homing) Calculate(v *ticklite.View) {
	self, flying := v.Physics().Body(v.Owner())
	target, there := v.Physics().Body(h.Target)
	if h.lost = !flying || !there; h.lost {
		return
	}
	line := target.Center.Sub(self.Center)
	sight, most := line.Unit(), cmp.Or(h.MaxTurn, fixed.TwoPi)
	var turn fixed.Q32
	switch {
	case sight.Dot(self.Velocity) >= 0:
		swing := sight.Cross(target.Velocity.Sub(self.Velocity))
		turn = swing.MulDiv(cmp.Or(h.Gain, 3*fixed.One), line.Len()).Clamp(-most, most)
	case self.Velocity.Cross(sight) < 0:
		turn = -most
	default:
		turn = most
	}
	h.velocity = fixed.Rotation(turn / fixed.Q32(v.Rate())).Apply(self.Velocity)
}

// Apply sets the velocity.
func (h *Homing) Apply(w *ticklite.Writer) {
	if h.lost {
		w.End()
	} else {
		physics.SetVelocity(w, w.Owner(), h.velocity)
	}
}

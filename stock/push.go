package stock

import (
	"fmt"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Pushes is the kind of [Push]. Delay one with [After].
var Pushes = ticklite.Define[Push]("stock.push")

// Push is a force on its owner's body, spread over a number of runs.
type Push struct {
	// Impulse is the total, in newton seconds. The portions sum to it exactly.
	Impulse fixed.Vec
	// Portions is the number of runs, up to ticklite.MaxTicks. Zero stands for 1.
	Portions uint32

	given uint32
}

// Check wants an owner, and portions that are within bounds.
func (p Push) Check(at ticklite.Site) error {
	if p.Portions > ticklite.MaxTicks || p.given >= max(p.Portions, 1) {
		return fmt.Errorf("Push.Portions is %d: use more than the %d given so far, and up to %d", p.Portions, p.given, ticklite.MaxTicks)
	}
	return checkOwner(at)
}

// Apply gives the next portion.
func (p *Push) Apply(w *ticklite.Writer) {
	i, n := int(p.given), int(max(p.Portions, 1))
	physics.ApplyImpulse(w, w.Owner(), fixed.Vec{X: p.Impulse.X.Portion(i, n), Y: p.Impulse.Y.Portion(i, n)})
	if p.given++; p.given >= p.Portions {
		w.End()
	}
}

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

// Calculate refuses too many portions.
func (p *Push) Calculate(*ticklite.View) {
	if p.Portions > ticklite.MaxTicks {
		panic(fmt.Errorf("Push.Portions is %d: use up to %d", p.Portions, ticklite.MaxTicks))
	}
}

// Apply gives the next portion.
func (p *Push) Apply(w *ticklite.Writer) {
	i, n := int(p.given), int(max(p.Portions, 1))
	physics.ApplyImpulse(w, ownerOf(&w.View), fixed.Vec{X: p.Impulse.X.Portion(i, n), Y: p.Impulse.Y.Portion(i, n)})
	if p.given++; p.given >= p.Portions {
		w.End()
	}
}

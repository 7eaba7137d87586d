package chipmunk

import (
	"github.com/jakecoffman/cp/v2"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
)

// jointCorrection is the share of a joint's error to undo in a step. At 0.5 a long
// rope tears itself apart.
const jointCorrection = 0.2

// joint is a joint for one step. cp mends a joint's error through the real
// velocities, which with warm starting pumps energy into a long chain. So a joint
// is solved twice, as a contact is: hold acts on the velocities, and mend, from
// cold, on those that move a body once and are forgotten.
type joint struct {
	hold, mend pass
}

func (j *joint) load(def *solve.Joint, a, b *cp.Body, dt float64) {
	j.hold.load(def, a, b, 0, dt)
	rigid := *def
	rigid.Impulses, rigid.MaxTorque, rigid.Hertz = [len(def.Impulses)]fixed.Q32{}, 0, 0
	j.swap()
	j.mend.load(&rigid, a, b, jointCorrection, dt)
	j.swap()
}

func (j *joint) solve() {
	j.hold.solve()
	j.swap()
	j.mend.solve()
	j.swap()
}

// swap exchanges the two kinds of velocity, since cp's constraints know only one.
func (j *joint) swap() {
	for _, b := range [...]*bodyFields{j.hold.a, j.hold.b} {
		b.velocity, b.pushOut = b.pushOut, b.velocity
		b.spin, b.pushOutTurning = b.pushOutTurning, b.spin
	}
}

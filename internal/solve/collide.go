package solve

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// Collide finds the points of a pair whose separation is at most margin. It
// changes nothing in the frame, so pairs can be collided in parallel.
//
// After [Frame.Link], it hides the seams between pieces of ground: see there.
func (f *Frame) Collide(p *Pair, margin fixed.Q32, m *geom.Manifold) {
	a, b := &f.Shapes[p.A], &f.Shapes[p.B]
	geom.Collide(a.Hull, f.Bodies[a.Body].Pose, b.Hull, f.Bodies[b.Body].Pose, margin, m)
	if m.Count > 0 && f.Seamed(p) {
		f.mend(p, margin, m)
	}
}

package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/scaled"
)

// weigh sets a dynamic body's mass, centre and inertia from its solid shapes.
func (w *world) weigh(body *bodyRow) {
	if body.Type != Dynamic {
		return
	}
	var total geom.Mass
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		if shape := w.shapes.At(l.row()); !shape.Sensor {
			total = combine(total, shape.Hull.Mass(shape.Density))
		}
	}
	if total.Mass.IsZero() {
		total = geom.Mass{Mass: scaled.From(fixed.One)}
	}
	body.LocalCenter, body.Mass, body.Inertia = total.Center, total.Mass.Q32(), total.Inertia.Q32()
	body.InvMass = total.Mass.Inverse()
	if !body.LockRotation {
		body.InvInertia = total.Inertia.Inverse()
	}
}

// span sets the sizes that sleep and sweeps go by. It follows weigh.
func (w *world) span(body *bodyRow) {
	if body.Type == Static {
		return
	}
	body.Rim, body.Arm, body.Inner = 0, 0, fixed.Max
	if body.FirstShape == 0 {
		body.Rim = fixed.One // so that its spin counts
	}
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		shape := w.shapes.At(l.row())
		arm := coreReach(&shape.Hull, body.LocalCenter)
		body.Rim, body.Arm = max(body.Rim, arm+shape.Hull.Radius), max(body.Arm, arm)
		if !shape.Sensor {
			body.Inner = min(body.Inner, innerOf(&shape.Hull))
		}
	}
}

// combine joins two masses by the parallel axis theorem.
func combine(a, b geom.Mass) geom.Mass {
	if a.Mass.IsZero() {
		return b
	}
	mass, between := a.Mass.Add(b.Mass), b.Center.Sub(a.Center)
	share, x, y := b.Mass.Div(mass), scaled.From(between.X), scaled.From(between.Y)
	return geom.Mass{
		Mass:    mass,
		Center:  a.Center.Add(fixed.Vec{X: share.Scale(between.X), Y: share.Scale(between.Y)}),
		Inertia: a.Inertia.Add(b.Inertia).Add(a.Mass.Mul(share).Mul(x.Mul(x).Add(y.Mul(y)))),
	}
}

// reshaped follows every edit of a body's shapes. The body keeps its origin and
// the velocity of its centre of mass, wherever that centre now lies.
func (w *world) reshaped(body *bodyRow) {
	body.ShapeEdits++
	w.forgetProxies(body)
	w.weigh(body)
	w.span(body)
	w.wakeDynamic(body.ID)
}

package present

import (
	"math"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/pose"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Transform is where to draw a body. It is 32 bytes without padding or pointers.
type Transform struct {
	ID entity.ID
	// X and Y are the body's origin, in metres. Angle is from -Pi to Pi.
	X, Y, Angle float64
}

// Transform returns where to draw an entity, if it has a body in the frame's View.
func (f *Frame) Transform(id entity.ID) (Transform, bool) {
	page := f.tween.page(id.Slot() / store.PageRows)
	var t Transform
	if !page.read(id.Slot()%store.PageRows, &t) || t.ID != id {
		return Transform{}, false
	}
	f.corrections.apply(&t)
	return t, true
}

// Transforms appends that of every body to dst, in id order. It allocates nothing
// if dst has room.
func (f *Frame) Transforms(dst []Transform) []Transform {
	var t Transform
	for index, slots := 0, f.tween.to.access.Open().Slots(); index*store.PageRows < slots; index++ {
		page := f.tween.page(index)
		for row := range store.PageRows {
			if page.read(row, &t) {
				f.corrections.apply(&t)
				dst = append(dst, t)
			}
		}
	}
	return dst
}

// tween is a moment within the step between two states.
type tween struct {
	span
	left     float64 // the part of the step still to come, from 0 to 1
	dt       float64 // the length of a step, in seconds
	teleport float64
}

// tweenPage is a tween of one page of slots, with the poses of the row last read.
type tweenPage struct {
	tween
	before, after pose.Page
	was, is       pose.Pose
}

func (t tween) page(index int) tweenPage {
	return tweenPage{tween: t, before: pose.Of(t.from.access).Poses(t.from.access, index), after: pose.Of(t.to.access).Poses(t.to.access, index)}
}

// read works back from the later state. Spawns and teleports come before a step's
// motion, so such a body is drawn along the path by which it got there.
func (p *tweenPage) read(row int, into *Transform) bool {
	was, is := &p.was, &p.is
	if !p.after.Read(row, is) {
		return false
	}
	*into = Transform{is.ID, is.Position.X.Float64(), is.Position.Y.Float64(), is.Angle.Float64()}
	if p.left == 0 {
		return true
	}
	dx, dy, turn := is.Velocity.X.Float64()*p.dt, is.Velocity.Y.Float64()*p.dt, is.Spin.Float64()*p.dt
	armX, armY := arm(is.LocalCenter, into.Angle)
	if p.before.Read(row, was) && was.ID == is.ID && was.Serial == is.Serial {
		oldX, oldY := arm(is.LocalCenter, was.Angle.Float64())
		x, y := (is.Position.X-was.Position.X).Float64()+armX-oldX, (is.Position.Y-was.Position.Y).Float64()+armY-oldY
		if was.Teleports == is.Teleports || math.Hypot(x-dx, y-dy) <= p.teleport {
			dx, dy, turn = x, y, turned((is.Angle-was.Angle).Float64(), was.Spin.Float64()*p.dt, turn)
		}
	}
	into.Angle = wrap(into.Angle - turn*p.left)
	// It is the centre of mass that moves in a line, and the origin swings round it.
	nowX, nowY := arm(is.LocalCenter, into.Angle)
	into.X += armX - nowX - dx*p.left
	into.Y += armY - nowY - dy*p.left
	return true
}

func arm(local fixed.Vec, angle float64) (x, y float64) {
	if local == (fixed.Vec{}) {
		return 0, 0
	}
	sin, cos := math.Sincos(angle)
	x, y = local.X.Float64(), local.Y.Float64()
	return x*cos - y*sin, x*sin + y*cos
}

// turned adds to a difference of angles the whole turns that the spin accounts for,
// given how far the spins at each end would go in a step. A spin that was set acts
// for the whole step, and one that contacts changed for part of it.
func turned(difference, early, late float64) float64 {
	const agreement = 1e-3 // radians
	if rest := wrap(difference - late); math.Abs(rest) < agreement {
		return late + rest
	}
	if rest := wrap(difference - early); math.Abs(rest) < agreement {
		return early + rest
	}
	mean := (early + late) / 2
	return mean + wrap(difference-mean)
}

func wrap(angle float64) float64 {
	if angle < -math.Pi || angle > math.Pi {
		return math.Remainder(angle, 2*math.Pi)
	}
	return angle
}

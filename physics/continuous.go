package physics

import (
	"cmp"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// maxBite is how deep in an obstacle a sweep leaves a shape, so that every solver
	// finds the contact and none pushes it out hard: 2 mm.
	maxBite = fixed.One / 500
	// sag is a little more than a solver lets a body sink into its floor: 6 mm.
	sag = 3 * maxBite
	// A bullet looks this much further for bodies that come to meet it. Those that
	// travel more have their whole course put in the tree.
	lookout = fixed.One / 4
)

// obstacle is a shape that a course may meet, and their overlap as the step starts.
type obstacle struct {
	course
	depth fixed.Q32
}

// impact is where a body has to stop. Its time is 1 if it need not.
type impact struct {
	time fixed.Q32
	with course
}

// A sweep cuts short the motion of a body that would pass through something. Its
// velocity stays, for the next step's contact to act on.

// sweepBullets follows the review, which settles the course of all that they can meet.
func (w *world) sweepBullets() {
	w.bullets = w.bullets[:0]
	for i := range w.runs {
		r := &w.runs[i]
		for index := range r.each(r.bullets) {
			w.bullets = append(w.bullets, index)
		}
	}
	if len(w.bullets) == 0 {
		return
	}
	for i := range w.runs {
		r := &w.runs[i]
		for index := range r.each(r.fast &^ r.bullets) {
			w.coverCourses(w.bodies.At(w.slotOf(index)))
		}
	}
	w.spread(len(w.bullets), 8, (*world).sweepBullet)
	for i := range w.runs {
		r := &w.runs[i]
		for index := range r.each(r.bullets) {
			// Riding on what it hit can move or turn a bullet that the solver did not.
			b := &w.frame.Bodies[index]
			r.turning.changes = r.turning.changes || b.Turn != 0
			r.positions.changes = r.positions.changes || b.Shift.X|b.Shift.Y|b.Turn != 0
		}
	}
}

// travel bounds how far any point of a body's surface moves in the step.
func travel(b *solve.Body, arm fixed.Q32) fixed.Q32 {
	x, y := b.Shift.X.Abs(), b.Shift.Y.Abs()
	distance := max(x, y).Add(min(x, y) / 2)
	if b.Turn != 0 {
		distance = distance.Add(b.Turn.Abs().Mul(arm))
	}
	return distance
}

// creeps is a quick test that a body's travel is too short to matter.
func (f *figure) creeps(b *solve.Body) bool {
	return b.Turn == 0 && max(b.Shift.X, -b.Shift.X)|max(b.Shift.Y, -b.Shift.Y) < min(f.inner>>2, lookout/2)
}

func stop(b *solve.Body, time fixed.Q32) { b.Shift, b.Turn = b.Shift.Scale(time), b.Turn.Mul(time) }

func (w *world) coverCourses(body *bodyRow) {
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		p := w.courseOf(l.row())
		if box := p.bounds(); !w.proxy(l.row()).fat.Holds(&box) {
			w.moveInTree(l.row(), box)
		}
	}
}

func (w *world) sweepBullet(h *hand, item int) {
	b, body := &w.frame.Bodies[w.bullets[item]], w.bodies.At(w.slotOf(w.bullets[item]))
	hit := w.firstImpact(h, body, true)
	stop(b, hit.time)
	if other := &hit.with; other.shift != (fixed.Vec{}) || other.turn != 0 {
		// The bullet rides on what it hit for the rest of the step, short of any wall.
		turn, offset := other.turn.Mul(fixed.One-hit.time), b.Center.Add(b.Shift).Sub(other.centerAt(hit.time))
		b.Shift = other.centerAt(fixed.One).Add(fixed.Rotation(turn).Apply(offset)).Sub(b.Center)
		if !b.InvInertia.IsZero() {
			b.Turn = b.Turn.Add(turn)
		}
		stop(b, w.firstImpact(h, body, false).time)
	}
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		p := w.courseOf(l.row())
		w.crossSensors(h, &p)
	}
}

// findObstacles lists, in no order, the shapes that meet a course's and whose courses'
// bounds overlap its own: the solid pairs or the sensor ones. Those of static
// bodies count, and if moving is set those of all but bullets.
func (w *world) findObstacles(h *hand, p *course, moving, sensors bool) []obstacle {
	h.obstacles = h.obstacles[:0]
	box := p.bounds()
	search := box
	if moving {
		search = box.Grow(lookout)
	}
	w.tree.In(nil).Overlap(boxtree.Quantize(search), func(item uint32) bool {
		shape := w.shapes.At(int(item))
		body := w.bodies.At(shape.Body.Slot())
		if (body.Type == Static || moving && !body.isBullet()) && sensors == (shape.Sensor || p.shape.Sensor) && w.meets(p.shape, shape) {
			if other := w.courseOf(int(item)); other.bounds().Overlaps(box) {
				h.obstacles = append(h.obstacles, obstacle{course: other})
			}
		}
		return true
	})
	return h.obstacles
}

// firstImpact sweeps each of a body's solid shapes. Ties go to the lower row.
func (w *world) firstImpact(h *hand, body *bodyRow, moving bool) impact {
	first := impact{time: fixed.One}
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		if p := w.courseOf(l.row()); !p.shape.Sensor && (moving || !w.inTheOpen(&p)) {
			first.meet(&p, w.findObstacles(h, &p, moving, false), body.Bullet)
		}
	}
	return first
}

// meet brings the impact forward to a course's first with any obstacle.
//
// A shape that slides along a floor grazes each piece of it. So an obstacle counts
// only if the course goes deep: halfway from how far the shape is already sunk to
// where it would come out on the far side. A bullet in free flight needs no such
// allowance.
func (first *impact) meet(p *course, obstacles []obstacle, bullet bool) {
	if len(obstacles) == 0 {
		return
	}
	inner := innerOf(&p.shape.Hull)
	bite, sunk, flying := biteOf(inner), fixed.Q32(0), bullet
	// From this depth on there is no telling which side is the right one.
	buried := inner - inner/256
	for i := range obstacles {
		o := &obstacles[i]
		o.depth = p.clearance(&o.course, 0).depth
		flying = flying && o.depth < -solve.Margin
		if o.depth > buried {
			sunk = max(sunk, min(o.depth, sag))
		} else {
			sunk = max(sunk, o.depth)
		}
	}
	if sunk < inner {
		bite = min(bite, (inner-sunk)/4)
	}
	deep := max((sunk+inner)/2, sunk+bite)
	for i := range obstacles {
		o := &obstacles[i]
		if o.depth > buried {
			continue
		}
		// Less deep than in its floor, the shape might touch only a hidden seam.
		time, _ := p.advance(&o.course, 0, max(o.depth+bite, sunk, bite), bite/4)
		if time > first.time || time == first.time && o.row >= first.with.row {
			continue
		}
		if !flying {
			if passes, _ := p.advance(&o.course, time, deep, bite/4); passes == fixed.One {
				continue
			}
		}
		*first = impact{time, o.course}
	}
}

// innerOf returns half a hull's least width. A segment counts as 2 cm thick.
func innerOf(hull *geom.Hull) fixed.Q32 {
	if hull.Count <= 2 {
		return cmp.Or(hull.Radius, solve.Margin/2)
	}
	inner, _ := hull.Extent()
	return inner
}

func biteOf(inner fixed.Q32) fixed.Q32 { return min(maxBite, inner/8) }

// crossSensors begins each sensor overlap that a bullet's shape comes to on its
// course. The next step ends those that it has already left.
func (w *world) crossSensors(h *hand, p *course) {
	obstacles := w.findObstacles(h, p, true, true)
	for i := range obstacles {
		other := &obstacles[i].course
		shapes := pairOf(uint32(p.row), uint32(other.row))
		if w.senses(shapes) {
			continue
		}
		bite := biteOf(innerOf(&p.shape.Hull))
		time, sure := p.advance(other, 0, bite, bite/4)
		if time == fixed.One || !sure {
			continue
		}
		gap := p.clearance(other, time).Gap
		if other.row < p.row {
			gap.Normal = gap.Normal.Neg()
		}
		w.report(h, shapes, ContactBegin, solve.Touch{Point: gap.PointA, Normal: gap.Normal})
		h.crossed = append(h.crossed, shapes)
	}
}

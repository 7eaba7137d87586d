package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/solve"
)

const (
	// A moving shape's box in the tree has padding all round, and is stretched
	// along its velocity, so that it seldom has to be moved.
	padding      = fixed.One / 10
	stretchSteps = 48
	maxStretch   = 4 * fixed.One
)

// proxy caches, in one cache line, what every step asks of a shape. It can always
// be made again from the store, with the same bits.
type proxy struct {
	reach geom.Box
	fat   boxtree.Rect // its box in the tree
	era   uint32       // the proxy is good if this is the cache's
	slot  int32
	next  link
	// round means that turning leaves the reach where it is.
	round, sensor bool
	// checked is the cache's statics when fat was last searched for static shapes, and
	// open says that there was none.
	checked uint8
	open    bool
}

// cache lasts from one step to the next. Since it is outside the store, keeping it
// up to date copies no page.
type cache struct {
	proxies []proxy // by row of shapes
	era     uint32
	// statics changes whenever a static shape may have come somewhere. It is never 0.
	statics      uint8
	staticsMoved bool
	// steps counts those ever begun, and never rolls back.
	steps uint64
}

// checkCache forgets every proxy unless the live state comes from the last step
// taken. After a rollback, a failed step or a load, it does not.
func (w *world) checkCache() {
	if *w.stamp.In(nil) != w.steps || w.steps == 0 {
		w.forgetAll()
	}
	w.steps++
	*w.stamp.Edit() = w.steps
	if more := w.shapes.Len() - len(w.proxies); more > 0 {
		w.proxies = append(w.proxies, make([]proxy, more)...)
	}
}

func (w *world) forgetAll() {
	if w.era++; w.era == 0 {
		clear(w.proxies)
		w.era++
	}
	w.statics = 1
}

// forgetProxies follows every change to a body's pose, shapes or boxes in the
// tree, other than those that scatter and refit make.
func (w *world) forgetProxies(body *bodyRow) {
	w.staticsMoved = w.staticsMoved || body.Type == Static
	for l := body.FirstShape; l != 0; l = w.shapes.At(l.row()).Next {
		if l.row() < len(w.proxies) {
			w.proxies[l.row()].era = 0
		}
	}
}

// checkStatics comes between the step's teleports and its sweeps.
func (w *world) checkStatics() {
	if !w.staticsMoved {
		return
	}
	w.staticsMoved = false
	if w.statics++; w.statics == 0 {
		for i := range w.proxies {
			w.proxies[i].checked = 0
		}
		w.statics++
	}
}

// inTheOpen reports whether a course is sure to be clear of every static shape. One
// search of the tree serves for as long as the shape keeps its box there.
func (w *world) inTheOpen(c *course) bool {
	p, box := w.proxy(c.row), c.bounds()
	if !p.fat.Holds(&box) {
		return false
	}
	if p.checked != w.statics {
		p.checked, p.open = w.statics, true
		w.tree.In(nil).Overlap(p.fat, func(item uint32) bool {
			p.open = int(item) == c.row || w.bodies.At(w.shapes.At(int(item)).Body.Slot()).Type != Static
			return p.open
		})
	}
	return p.open
}

// proxy returns a shape's good proxy. A worker may ask only for its own bodies'.
func (w *world) proxy(row int) *proxy {
	p := &w.proxies[row]
	if p.era != w.era {
		w.survey(p, row)
	}
	return p
}

func (w *world) survey(p *proxy, row int) {
	shape := w.shapes.At(row)
	*p = proxy{
		reach: reach(&shape.Hull, w.pose(shape)), fat: w.tree.Bounds(uint32(row)),
		era: w.era, slot: int32(shape.Body.Slot()), next: shape.Next,
		round: shape.round(), sensor: shape.Sensor,
	}
}

// reach is the box of a shape, grown so that shapes within the solver's margin
// of each other have boxes that overlap.
func reach(hull *geom.Hull, pose geom.Pose) geom.Box {
	return hull.Bounds(pose).Grow(solve.Margin / 2)
}

// shift moves the reach, which is exact if the shape has not turned.
func (p *proxy) shift(x, y fixed.Q32) {
	p.reach.Min.X += x
	p.reach.Min.Y += y
	p.reach.Max.X += x
	p.reach.Max.Y += y
}

// gap is negative if two reaches are apart. It has no branch to mispredict.
func (p *proxy) gap(other *proxy) fixed.Q32 {
	a, b := &p.reach, &other.reach
	return (a.Max.X - b.Min.X) | (b.Max.X - a.Min.X) | (a.Max.Y - b.Min.Y) | (b.Max.Y - a.Min.Y)
}

func (w *world) fatten(box geom.Box, body *bodyRow, velocity fixed.Vec) geom.Box {
	if body.Type == Static {
		return box
	}
	box = box.Grow(padding)
	ahead := velocity.Scale(stretchSteps * w.frame.Dt)
	box.Min.X, box.Max.X = box.Min.X+ahead.X.Clamp(-maxStretch, 0), box.Max.X+ahead.X.Clamp(0, maxStretch)
	box.Min.Y, box.Max.Y = box.Min.Y+ahead.Y.Clamp(-maxStretch, 0), box.Max.Y+ahead.Y.Clamp(0, maxStretch)
	return box
}

// refit keeps each of a body's shapes inside its box in the tree.
func (w *world) refit(slot int) {
	body := w.bodies.At(slot)
	for l := body.FirstShape; l != 0; {
		p := w.proxy(l.row())
		if !p.fat.Holds(&p.reach) {
			w.moveInTree(l.row(), w.fatten(p.reach, body, *w.velocities.At(slot)))
		}
		l = p.next
	}
}

func (w *world) moveInTree(row int, box geom.Box) {
	w.tree.Move(uint32(row), box)
	w.proxies[row].fat, w.proxies[row].checked = boxtree.Quantize(box), 0
	*w.moved.Append() = uint32(row)
}

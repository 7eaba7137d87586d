package physics

import (
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// runGrain is how many runs a worker takes at a time.
const runGrain = 2

// run is some awake bodies that are next to each other in the frame, and in one
// page of the tables. It is the unit of work on bodies.
type run struct {
	page       int
	first, end int // in the frame

	// These have a bit for each body, from first on.
	bullets, parked, fast, escaped, strayed uint64
	drowsy                                  bool

	positions, velocities draft[fixed.Vec]
	turning               draft[turningRow]
}

// figure is the little of a body's row that every step needs after the solve. It is
// a fifth of the memory to read.
type figure struct {
	firstShape        link
	bullet, offCenter bool
	inner, arm        fixed.Q32
}

// each yields the frame's index of each body in one of the run's sets.
func (r *run) each(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(r.first+bits.TrailingZeros64(set)) {
			set &= set - 1
		}
	}
}

// mayChangeAll is for a body whose result is altered after its review.
func (r *run) mayChangeAll() {
	r.positions.changes, r.velocities.changes, r.turning.changes = true, true, true
}

func (w *world) slotOf(index int) int { return int(w.slots.members[index]) }

// parts returns a run's share of the frame, in slices of one length.
func (w *world) parts(r *run) (slots []int32, bodies []solve.Body, figures []figure) {
	slots = w.slots.members[r.first:r.end]
	return slots, w.frame.Bodies[r.first:][:len(slots)], w.figures[r.first:][:len(slots)]
}

// gatherAwake starts the frame with the awake bodies, in id order.
func (w *world) gatherAwake() {
	awake, count := w.awake.In(nil), 0
	for index := range awake.Pages() {
		page := awake.Page(index)
		if page == nil {
			continue
		}
		for i, word := range page {
			if word != 0 {
				first := count
				count += bits.OnesCount64(word)
				w.runs = append(w.runs, run{page: index*store.PageRows + i, first: first, end: count})
			}
		}
	}
	if count > 0 {
		w.slots.reserve(count, (w.runs[len(w.runs)-1].page+1)*store.PageRows)
		w.frame.Bodies, w.figures = solve.Resize(w.frame.Bodies, count), solve.Resize(w.figures, count)
		w.spread(len(w.runs), runGrain, (*world).gatherRun)
	}
}

func (w *world) gatherRun(_ *hand, item int) {
	r := &w.runs[item]
	bodies, positions := pageOf(w.bodies, r.page), pageOf(w.positions, r.page)
	velocities, turning := pageOf(w.velocities, r.page), pageOf(w.turning, r.page)
	for i, word := r.first, *w.awake.At(r.page); word != 0; i, word = i+1, word&(word-1) {
		row := bits.TrailingZeros64(word) % store.PageRows
		w.slots.set(i, r.page*store.PageRows+row)
		w.load(i, &bodies[row], &positions[row], &velocities[row], &turning[row])
	}
}

// gatherWoken adds the bodies that woke since gatherAwake, and puts them in runs.
func (w *world) gatherWoken() {
	slices.Sort(w.woken)
	for _, slot := range w.woken {
		w.gatherBody(slot)
	}
	first := 0
	w.firstWoken = len(w.runs)
	if len(w.runs) > 0 {
		first = w.runs[len(w.runs)-1].end
	}
	for i := first; i < len(w.frame.Bodies); i++ {
		if page := w.slotOf(i) / store.PageRows; i == first || page != w.runs[len(w.runs)-1].page {
			w.runs = append(w.runs, run{page: page, first: i})
		}
		w.runs[len(w.runs)-1].end = i + 1
	}
}

// gatherBody returns a body's index in the frame, adding it if need be.
func (w *world) gatherBody(slot int) int32 {
	index, added := w.slots.add(slot)
	if added {
		w.frame.Bodies, w.figures = append(w.frame.Bodies, solve.Body{}), append(w.figures, figure{})
		w.load(int(index), w.bodies.At(slot), w.positions.At(slot), w.velocities.At(slot), w.turning.At(slot))
	}
	return index
}

func (w *world) load(index int, body *bodyRow, position, velocity *fixed.Vec, t *turningRow) {
	b, f := &w.frame.Bodies[index], &w.figures[index]
	f.firstShape, f.bullet, f.offCenter = body.FirstShape, body.Bullet, body.LocalCenter.X|body.LocalCenter.Y != 0
	f.inner, f.arm = body.Inner, body.Arm
	*b = solve.Body{}
	b.Pose.Position, b.Pose.Rot, b.Center, b.Velocity, b.Spin = *position, t.Rot, *position, *velocity, t.Spin
	if f.offCenter {
		b.Center = body.worldCenter(b.Pose)
	}
	if body.Type == Dynamic {
		b.Dynamic, b.Acceleration = true, w.gravity
		if body.GravityScale != fixed.One {
			b.Acceleration = w.gravity.Scale(body.GravityScale)
		}
		b.Damping, b.AngularDamping = body.Damping, body.AngularDamping
		b.InvMass, b.InvInertia = body.InvMass, body.InvInertia
	}
}

// pageOf returns a live page to read, even one that was never written.
func pageOf[T any](table *store.Table[T], index int) *[store.PageRows]T {
	return (*[store.PageRows]T)(unsafe.Pointer(table.At(index * store.PageRows)))
}

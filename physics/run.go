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

// each yields the frame's index of each body in one of the run's sets.
func (r *run) each(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; set != 0 && yield(r.first+bits.TrailingZeros64(set)); set &= set - 1 {
		}
	}
}

func (r *run) bit(index int) uint64 { return 1 << (uint(index-r.first) % 64) }

// mayChangeAll is for a body whose result is altered after its review.
func (r *run) mayChangeAll() {
	r.positions.changes, r.velocities.changes, r.turning.changes = true, true, true
}

func (w *World) slotOf(index int) int { return int(w.slots.members[index]) }

// rowOf returns where one of the frame's bodies is in its page.
func (w *World) rowOf(index int) uint32 { return uint32(w.slots.members[index]) % store.PageRows }

// gatherAwake starts the frame with the awake bodies, in id order.
func (w *World) gatherAwake() {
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
		w.frame.Bodies = resize(w.frame.Bodies, count)
		w.spread(len(w.runs), runGrain, (*World).gatherRun)
	}
}

func (w *World) gatherRun(_ *hand, item int) {
	r := &w.runs[item]
	bodies, positions := pageOf(w.bodies, r.page), pageOf(w.positions, r.page)
	velocities, turning := pageOf(w.velocities, r.page), pageOf(w.turning, r.page)
	for i, word := r.first, *w.awake.At(r.page); word != 0; i, word = i+1, word&(word-1) {
		row := bits.TrailingZeros64(word) % store.PageRows
		w.slots.set(i, r.page*store.PageRows+row)
		w.load(&w.frame.Bodies[i], &bodies[row], &positions[row], &velocities[row], &turning[row])
	}
}

// gatherWoken adds the bodies that woke since gatherAwake, and puts them in runs.
func (w *World) gatherWoken() {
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
func (w *World) gatherBody(slot int) int32 {
	index, added := w.slots.add(slot)
	if added {
		w.frame.Bodies = append(w.frame.Bodies, solve.Body{})
		w.load(&w.frame.Bodies[index], w.bodies.At(slot), w.positions.At(slot), w.velocities.At(slot), w.turning.At(slot))
	}
	return index
}

func (w *World) load(b *solve.Body, body *bodyRow, position, velocity *fixed.Vec, t *turningRow) {
	*b = solve.Body{}
	b.Pose.Position, b.Pose.Rot, b.Center, b.Velocity, b.Spin = *position, t.Rot, *position, *velocity, t.Spin
	if body.LocalCenter != (fixed.Vec{}) {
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

// reviewRun does all that a solved body needs and that depends on no other moving
// one: it is swept against static shapes, and its calm is counted.
func (w *World) reviewRun(h *hand, item int) {
	r := &w.runs[item]
	bodies, calms := pageOf(w.bodies, r.page), pageOf(w.calm, r.page)
	velocities, turning := pageOf(w.velocities, r.page), pageOf(w.turning, r.page)
	var shifts, pushes, turns fixed.Q32
	for i := r.first; i < r.end; i++ {
		row, b := w.rowOf(i), &w.frame.Bodies[i]
		body, distance := &bodies[row], travel(b, &bodies[row])
		switch {
		case !b.Dynamic:
			if !moves(b) {
				r.parked |= r.bit(i)
			}
		case body.Bullet:
			r.bullets |= r.bit(i)
		case distance > body.Inner/2:
			stop(b, w.firstImpact(h, body, false).time)
		}
		if distance > lookout {
			r.fast |= r.bit(i)
		}
		if b.TooFast {
			h.note(TooFast, body)
		}
		if !w.noSleep {
			w.islands[i] = island{parent: int32(i), restless: true}
			if b.Dynamic && (within(b.Velocity, sleepSpeed) || calms[row] != calmRow{}) && w.countCalm(h, w.slotOf(i), b) {
				w.islands[i].restless, w.islands[i].drifting, r.drowsy = false, drifts(b, body.Rim), true
			}
		}
		shifts |= b.Shift.X | b.Shift.Y
		pushes |= (b.Velocity.X ^ velocities[row].X) | (b.Velocity.Y ^ velocities[row].Y)
		turns |= b.Turn | (b.Spin ^ turning[row].Spin)
	}
	r.positions.changes, r.velocities.changes, r.turning.changes = shifts|pushes|turns != 0, pushes != 0, turns != 0
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// pageOf returns a live page to read, even one that was never written.
func pageOf[T any](table *store.Table[T], index int) *[store.PageRows]T {
	return (*[store.PageRows]T)(unsafe.Pointer(table.At(index * store.PageRows)))
}

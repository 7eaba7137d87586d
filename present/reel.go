package present

import (
	"math"
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/pose"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
)

// MaxLag is the most ticks that a frame trails the simulation by, and that a stage
// keeps for a renderer that has stopped reading.
const MaxLag = 64

// shot is one pinned state.
type shot struct {
	view    shadow.View
	access  *state.Access
	tick    cadence.Tick
	holders int // guarded by the reel
}

// reel hands states from the goroutine that steps to the one that renders. Its lock
// is held to move a few pointers, and never while a state is read or a handler runs.
type reel struct {
	realm *shadow.Realm

	mu sync.Mutex
	// live is consecutive ticks up to the simulation's own. While it is short of
	// where a rollback began, frozen is what it held then.
	live, frozen []*shot
	spare        []*shot
	// origin is the tick at which watching began, or of the last load.
	origin cadence.Tick
	// rollbacks counts the times that frozen was filled.
	rollbacks uint64
	// serial is that of the last body which no rollback has undone since the
	// renderer last saw the live ticks.
	serial uint32
}

const noneUndone = math.MaxUint32

// hear runs on the goroutine that steps.
func (r *reel) hear(p sim.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch p.Cause {
	case sim.Watching, sim.Loaded:
		r.live, r.frozen, r.serial = r.drop(r.live, len(r.live)), r.drop(r.frozen, len(r.frozen)), noneUndone
		r.origin = p.Tick
		r.shoot()
	case sim.RolledBack:
		r.rewind(p.Tick)
	case sim.Stepped:
		r.shoot()
	default:
		return
	}
	if len(r.frozen) > 0 && p.Tick >= last(r.frozen).tick {
		r.frozen = r.drop(r.frozen, len(r.frozen))
	}
}

func last(shots []*shot) *shot { return shots[len(shots)-1] }

func (r *reel) shoot() {
	if len(r.live) > MaxLag {
		r.live = r.drop(r.live, 1)
	}
	if len(r.spare) == 0 {
		r.spare = append(r.spare, new(shot))
	}
	s := last(r.spare)
	r.spare = r.spare[:len(r.spare)-1]
	borrowView(r.realm, &s.view)
	s.access, s.tick, s.holders = state.Reading(&s.view), s.view.Tick(), 1
	r.live = append(r.live, s)
}

func (r *reel) rewind(tick cadence.Tick) {
	if len(r.frozen) == 0 {
		r.rollbacks++
		r.frozen = append(r.frozen, r.live...)
		for _, s := range r.frozen {
			s.holders++
		}
	}
	for len(r.live) > 0 && last(r.live).tick > tick {
		r.release(last(r.live))
		r.live = r.live[:len(r.live)-1]
	}
	if len(r.live) == 0 {
		r.shoot()
	}
	newest := last(r.live).access
	r.serial = min(r.serial, pose.Of(newest).LastSerial(newest))
}

// drop lets go of the first n shots of a list.
func (r *reel) drop(shots []*shot, n int) []*shot {
	for _, s := range shots[:n] {
		r.release(s)
	}
	return slices.Delete(shots, 0, n)
}

func (r *reel) release(s *shot) {
	if s.holders--; s.holders == 0 {
		returnView(&s.view)
		r.spare = append(r.spare, s)
	}
}

// span is the two states on either side of a moment. They are the same one if the
// moment is the oldest that there is.
type span struct{ from, to *shot }

// hold returns the span of a moment, or the zero span if shots do not reach it.
func hold(shots []*shot, moment float64) span {
	i := math.Ceil(moment) - float64(shots[0].tick)
	if i < 0 || i >= float64(len(shots)) {
		return span{}
	}
	s := span{shots[max(int(i)-1, 0)], shots[int(i)]}
	s.from.holders++
	s.to.holders++
	return s
}

func (r *reel) letGo(spans ...span) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range spans {
		if s.to != nil {
			r.release(s.from)
			r.release(s.to)
		}
	}
}

// forgetBefore drops the live ticks that a moment and those after it have no use for.
func (r *reel) forgetBefore(moment float64) {
	unused := math.Ceil(moment) - 1 - float64(r.live[0].tick)
	r.live = r.drop(r.live, int(max(0, min(unused, float64(len(r.live)-1)))))
}

func (r *reel) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drop(r.live, len(r.live))
	r.drop(r.frozen, len(r.frozen))
	r.live, r.frozen, r.spare = nil, nil, nil
}

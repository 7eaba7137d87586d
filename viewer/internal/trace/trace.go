// Package trace keeps a bounded record of a simulation's recent ticks and windows.
//
// [New] starts one. [Trace.Timeline], [Trace.Window] and [Trace.History] answer
// with values for encoding/json, in which times are microseconds. A step only
// stores what it is told: readers copy that out, and decode it on their own time.
//
// A rollback takes the undone ticks out of the record, and a load empties it.
package trace

import (
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/sim"
)

// What is kept. Past each limit the oldest go.
const (
	// MaxTicks bounds the steps whose timing is kept, and the age of a block.
	MaxTicks = 2048
	// MaxWindows bounds those of one system or kind of job.
	MaxWindows = 2048
	// MaxBlockBytes bounds all the blocks together, with their lists of skips.
	MaxBlockBytes = 32 << 20
)

// Trace is the record of one simulation. Its methods are safe from any goroutine,
// but Close is not for a watcher.
type Trace struct {
	subject probe.Subject
	sampler *sampler
	stop    func()

	// mu is what a step may wait for, so it is held only to store or to copy.
	mu sync.Mutex
	// steps[tick%MaxTicks] holds for the ticks from first to now, if it has that tick.
	steps      [MaxTicks]probe.Step
	first, now cadence.Tick
	lanes      []lane
	shelf      shelf
}

// New starts to record a simulation. Call Close when done.
func New(s *sim.Sim) *Trace {
	t := new(Trace)
	unobserve := hook.Observe(s, recorder{t})
	t.sampler = startSampler(s, t.subject)
	t.stop = sync.OnceFunc(func() {
		unobserve()
		t.sampler.close()
	})
	return t
}

// Close ends the recording. What was recorded stays readable.
func (t *Trace) Close() { t.stop() }

// Reach returns the simulation's Config.History.
func (t *Trace) Reach() int { return t.subject.History }

// recorder is the side of a Trace that the simulation calls.
type recorder struct{ *Trace }

func (t recorder) Began(s probe.Subject, now cadence.Tick) {
	t.subject, t.first, t.now, t.lanes = s, now+1, now, make([]lane, len(s.Sources))
	for i, source := range s.Sources {
		t.lanes[i] = lane{Source: source, index: map[key]int{}}
	}
}

func (t recorder) Stepped(s probe.Step, issued []probe.Window) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps[s.Tick%MaxTicks], t.now = s, s.Tick
	for _, w := range issued {
		t.lanes[w.Source].issue(w, s.Tick, t.shelf.add(w, s.Tick))
	}
	t.shelf.trim(s.Tick)
}

func (t recorder) Noted(w probe.Window) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.lanes[w.Source].note(w, t.now)
}

func (t recorder) Moved(to cadence.Tick, loaded bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.first, t.now = min(t.first, to+1), to
	if loaded {
		t.first, t.shelf = to+1, shelf{}
	}
	for i := range t.lanes {
		if loaded {
			t.lanes[i].empty()
		} else {
			t.lanes[i].rewind(to)
		}
	}
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

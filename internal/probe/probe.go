// Package probe carries the timing of steps and the lives of windows out of a
// simulation, to an [Observer] that was given to sim.Sim.Observe. None of it is state.
//
// A simulation that nobody observes has a nil [Probe], which reads no clock.
package probe

import (
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Phase is a part of a step.
type Phase uint8

// The phases in order, and their number.
const (
	Gate Phase = iota
	Calculate
	Apply
	Physics
	Commit
	Phases
)

// Step is the timing of the step that made a tick.
type Step struct {
	Tick cadence.Tick
	Took [Phases]time.Duration
	// Stalled is the time from the gate's first refusal to the try that passed.
	Stalled time.Duration
}

// Subject is what stays the same about a simulation, even through a load.
type Subject struct {
	Clock         cadence.Clock
	Rate, History int
	Sources       []Source
	Signatures    []state.Signature
	// Requirements names the verbs that test and do not write.
	Requirements []string
}

// Observer is called by one goroutine at a time, while the simulation waits.
type Observer interface {
	// Began is the first call.
	Began(s Subject, now cadence.Tick)
	// Stepped tells of a step and the windows that it issued. The list is reused.
	Stepped(s Step, issued []Window)
	// Moved tells of a rollback or a load. The windows open there are then told again.
	Moved(to cadence.Tick, loaded bool)
	// Noted tells of any event but Issued.
	Noted(w Window)
}

// Probe times the step that is under way. Its methods do nothing on nil.
type Probe struct {
	Clock     cadence.Clock
	Observers []Observer

	step        Step
	issued      []Window
	mark, since time.Duration
	stalled     bool
}

// Start begins a try at a step, and forgets any that failed.
func (p *Probe) Start() {
	if p != nil {
		p.start()
	}
}

func (p *Probe) start() {
	clear(p.issued)
	p.step, p.issued, p.mark = Step{}, p.issued[:0], p.Clock.Now()
	if p.stalled {
		p.step.Stalled = p.mark - p.since
	}
}

// Resume leaves out the time since the last Lap, which was the host's.
func (p *Probe) Resume() {
	if p != nil {
		p.mark = p.Clock.Now()
	}
}

// Lap adds the time since the last Start, Resume or Lap to a phase.
func (p *Probe) Lap(phase Phase) {
	if p != nil {
		p.lap(phase)
	}
}

func (p *Probe) lap(phase Phase) {
	now := p.Clock.Now()
	p.step.Took[phase] += now - p.mark
	p.mark = now
}

// Stall notes that the gate refused this try.
func (p *Probe) Stall() {
	if p != nil && !p.stalled {
		p.stalled, p.since = true, p.mark
	}
}

// Finish ends the commit of the step that made a tick.
func (p *Probe) Finish(tick cadence.Tick) {
	if p == nil {
		return
	}
	p.lap(Commit)
	p.step.Tick, p.stalled = tick, false
	for _, o := range p.Observers {
		o.Stepped(p.step, p.issued)
	}
}

// Move tells of a rollback or a load.
func (p *Probe) Move(to cadence.Tick, loaded bool) {
	if p == nil {
		return
	}
	p.stalled = false
	for _, o := range p.Observers {
		o.Moved(to, loaded)
	}
}

// Note tells of a window. An issue is held until Finish, as its step may yet fail.
func (p *Probe) Note(w Window) {
	switch {
	case p == nil:
	case w.Event == Issued:
		p.issued = append(p.issued, w)
	default:
		for _, o := range p.Observers {
			o.Noted(w)
		}
	}
}

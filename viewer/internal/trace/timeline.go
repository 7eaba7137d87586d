package trace

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
)

// MaxSpan is the most ticks in one Timeline.
const MaxSpan = 1024

// TimelineQuery asks for the ticks From to To, both included.
type TimelineQuery struct {
	From cadence.Tick `json:"from"`
	To   cadence.Tick `json:"to"`
}

// Timeline is those of the ticks that are kept, and the windows that touch them.
type Timeline struct {
	// Budget is the length of a tick.
	Budget  float64              `json:"budget"`
	Phases  [probe.Phases]string `json:"phases"`
	Ticks   []Step               `json:"ticks"`
	Systems []System             `json:"systems"`
}

// Step is the time that it took to make a tick, and the time waited before that.
type Step struct {
	Tick    cadence.Tick          `json:"tick"`
	Took    [probe.Phases]float64 `json:"took"`
	Stalled float64               `json:"stalled"`
}

// System is the lane of a system or kind of job.
type System struct {
	Name  string `json:"name"`
	Width int    `json:"width"`
	Lag   int    `json:"lag"`
	// Mode is "mirrored", "owned" or "job".
	Mode string `json:"mode"`
	// Stalls counts the windows that kept a step waiting since the trace began.
	Stalls  int64  `json:"stalls"`
	Windows []Life `json:"windows"`
}

// Life is one window of a System.
type Life struct {
	View    cadence.Tick `json:"view"`
	Trigger cadence.Tick `json:"trigger"`
	Due     cadence.Tick `json:"due"`
	Job     uint64       `json:"job,omitzero"`
	// Think is nil until the call returns, and if it was not made here.
	Think *float64 `json:"think"`
	// Stalled is how long a step waited for the call, or has so far.
	Stalled  float64      `json:"stalled"`
	Fate     string       `json:"fate"`
	Issued   cadence.Tick `json:"issued"`
	Requests int          `json:"requests"`
	Skipped  int          `json:"skipped"`
}

// Timeline answers a query. The only error is a bad range.
func (t *Trace) Timeline(q TimelineQuery) (Timeline, error) {
	if q.To < q.From || uint64(q.To-q.From) >= MaxSpan {
		return Timeline{}, fmt.Errorf("cannot show ticks %d to %d: ask for 1 to %d ticks, the earlier first", q.From, q.To, MaxSpan)
	}
	out := Timeline{
		Budget: micros(time.Second) / float64(t.subject.Rate), Phases: [...]string{"gate", "calculate", "apply", "physics", "commit"},
		Ticks: []Step{}, Systems: []System{},
	}
	for _, s := range t.copySteps(q) {
		shown := Step{Tick: s.Tick, Stalled: micros(s.Stalled)}
		for phase, took := range s.Took {
			shown.Took[phase] = micros(took)
		}
		out.Ticks = append(out.Ticks, shown)
	}
	var lives []life
	for i, source := range t.subject.Sources {
		system := System{Name: source.Name, Width: source.Width, Lag: source.Lag, Mode: modeOf(source), Windows: []Life{}}
		var now cadence.Tick
		lives, system.Stalls, now = t.copyLives(lives, i)
		for _, w := range lives {
			trigger, open := w.view+cadence.Tick(source.Lag), w.fate == probe.Opened && w.ends == 0
			if !w.undone && trigger <= now && w.view <= q.To && (open || max(w.due, w.ends) >= q.From) {
				system.Windows = append(system.Windows, t.show(w, trigger, now))
			}
		}
		slices.SortStableFunc(system.Windows, func(a, b Life) int { return cmp.Or(cmp.Compare(a.View, b.View), cmp.Compare(a.Job, b.Job)) })
		out.Systems = append(out.Systems, system)
	}
	return out, nil
}

func (t *Trace) copySteps(q TimelineQuery) []probe.Step {
	steps := make([]probe.Step, 0, q.To-q.From+1)
	t.mu.Lock()
	defer t.mu.Unlock()
	for tick := max(q.From, t.first); tick <= min(q.To, t.now); tick++ {
		if s := t.steps[tick%MaxTicks]; s.Tick == tick {
			steps = append(steps, s)
		}
	}
	return steps
}

// copyLives returns a lane's windows, the oldest first, in the memory of room.
func (t *Trace) copyLives(room []life, source int) (_ []life, stalls int64, now cadence.Tick) {
	l := &t.lanes[source]
	t.mu.Lock()
	count := len(l.lives)
	t.mu.Unlock()
	room = slices.Grow(room[:0], count+count/8) // without the lock, as allocating may take long
	t.mu.Lock()
	defer t.mu.Unlock()
	return append(append(room, l.lives[l.next:]...), l.lives[:l.next]...), l.stalls, t.now
}

func modeOf(s probe.Source) string {
	switch {
	case s.Job:
		return "job"
	case s.Owned:
		return "owned"
	}
	return "mirrored"
}

func (t *Trace) show(w life, trigger, now cadence.Tick) Life {
	if w.fate == probe.Opened && w.ends != 0 && w.ends <= now { // its step went by without it
		w.fate = probe.Cancelled
	}
	fates := [...]string{probe.Opened: "open", probe.Issued: "issued", probe.Dropped: "dropped", probe.Failed: "failed", probe.Cancelled: "cancelled"}
	shown := Life{View: w.view, Trigger: trigger, Due: w.due, Job: w.job, Fate: fates[w.fate], Requests: w.requests, Skipped: w.skipped}
	if w.fate == probe.Issued {
		shown.Issued = w.ends
	}
	think, ended, returned := w.call.Returned()
	if returned {
		shown.Think = new(micros(think))
	} else if w.waited && w.fate == probe.Opened {
		ended = t.subject.Clock.Now()
	}
	if w.waited && (returned || w.fate == probe.Opened) {
		shown.Stalled = micros(max(ended-w.since, 0))
	}
	return shown
}

package harvester

import (
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
)

// Sources describes each system and then each kind of job, for an observer.
func (r *runner) Sources() (sources []probe.Source) {
	for _, l := range r.lanes {
		sources = append(sources, probe.Source{Name: l.Name, Width: l.windows.Width, Lag: l.windows.Lag, Owned: l.Mode == Owned})
	}
	for _, q := range r.queues {
		sources = append(sources, probe.Source{Name: q.name, Width: q.longest, Job: true})
	}
	return sources
}

// Observe tells a probe of every window from those open at a tick on. Nil stops that.
func (r *runner) Observe(p *probe.Probe, tick cadence.Tick) {
	r.probe = p
	r.era++
	r.survey(tick)
}

// survey tells of the windows that opened or closed with no run starting or ending:
// those that a rollback brought back, and jobs that were cancelled when finished.
func (r *runner) survey(tick cadence.Tick) {
	if r.probe == nil {
		return
	}
	for _, l := range r.lanes {
		if start, ok := l.start(tick); ok {
			if run := l.runFor(start); run != nil && run.era != r.era {
				run.note(probe.Opened)
			}
		}
	}
	for _, q := range r.queues {
		for _, run := range q.runs {
			switch _, live := q.find(run.job); {
			case live && run.era != r.era:
				run.note(probe.Opened)
			case !live && run.era == r.era && run.due > tick:
				run.note(probe.Cancelled)
			}
		}
	}
}

// note tells the probe, if there is one, of a turn in the run's life.
func (r *run) note(event probe.Event) {
	if r.runner.probe == nil {
		return
	}
	switch event { //nolint:exhaustive // the others leave it as it is
	case probe.Opened:
		r.era = r.runner.era
	case probe.Cancelled:
		r.era = 0
	}
	r.runner.probe.Note(r.describe(event))
}

func (r *run) describe(event probe.Event) probe.Window {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.timing == nil {
		if r.timing = new(probe.Call); r.returned {
			r.timing.Return(r.thought(), r.ended)
		}
	}
	return probe.Window{
		Event: event, Source: r.index, Job: uint64(r.job), View: r.start, Due: r.due,
		Call: r.timing, Waited: r.waited, Since: r.stalledAt,
	}
}

// end stops the clock on the thinking.
func (r *run) end() {
	now := r.runner.clock.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended, r.returned = now, true; r.timing != nil {
		r.timing.Return(r.thought(), now)
	}
}

func (r *run) thought() time.Duration {
	if !r.begun {
		return 0
	}
	return r.ended - r.began
}

// noteIssue tells the probe of a block, which is that of a run or else of a verdict.
func (s *source) noteIssue(r *run, start, due cadence.Tick, block []byte, requests int, skipped []int) {
	w := probe.Window{Event: probe.Issued, Source: s.index, View: start, Due: due}
	if r != nil {
		w = r.describe(probe.Issued)
	}
	w.Block, w.Requests, w.Skipped = block, requests, skipped
	s.runner.probe.Note(w)
}

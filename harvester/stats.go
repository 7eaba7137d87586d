package harvester

import (
	"context"
	"log/slog"
	"time"
)

// Stats are the figures of a system, or of a kind of job. Windows, Requests and
// Skipped are part of the state. The rest depend on timing and belong to this peer.
type Stats struct {
	// System is a system's name, or "job/" and a job's.
	System string

	Windows  int64 // blocks issued
	Requests int64 // in those blocks
	Skipped  int64 // of those requests, for a dead target or a failed requirement

	Stalls   int64 // windows that kept a step waiting
	Late     int64 // blocks that were deferred and then issued
	Dropped  int64 // windows that were given up for lateness
	Failures int64 // windows that failed, of which LastError is the latest
	// Open counts the windows whose call has not returned, wanted or not.
	Open      int
	LastError error

	// Think is the time that calls took. Slack is the time from a call's return to
	// the step that needed its block, and is negative if that step had to wait or
	// go without.
	Think, Slack Spread
}

// Spread sums up a duration over the windows that were sealed.
type Spread struct {
	Last, Mean, Min, Max time.Duration

	count int64
	total time.Duration
}

func (s *Spread) add(d time.Duration) {
	if s.count == 0 {
		s.Min, s.Max = d, d
	}
	s.count, s.total = s.count+1, s.total+d
	s.Last, s.Mean, s.Min, s.Max = d, s.total/time.Duration(s.count), min(s.Min, d), max(s.Max, d)
}

// LogValue lets log/slog print the figures as a group.
func (s Stats) LogValue() slog.Value {
	return slog.GroupValue(
		slog.String("system", s.System),
		slog.Int64("windows", s.Windows), slog.Int64("requests", s.Requests), slog.Int64("skipped", s.Skipped),
		slog.Int64("stalls", s.Stalls), slog.Int64("late", s.Late), slog.Int64("dropped", s.Dropped), slog.Int64("failures", s.Failures),
		slog.Duration("mean_think", s.Think.Mean), slog.Duration("max_think", s.Think.Max),
		slog.Duration("mean_slack", s.Slack.Mean), slog.Duration("min_slack", s.Slack.Min),
	)
}

// figures outlive a load.
type figures struct {
	stalls, late, dropped, failures int64
	lastError                       error
	think, slack                    Spread
}

func (s *source) measure(r *run) {
	needed := r.stalledAt
	if r.stall == nil {
		needed = s.runner.clock.Now()
	}
	s.think.add(r.ended - r.began)
	s.slack.add(needed - r.ended)
	if log := s.runner.logger; log.Enabled(context.Background(), slog.LevelDebug) {
		log.Debug("a block is ready", "system", s.name, "tick", r.start, "requests", r.requests, "think", s.think.Last, "slack", s.slack.Last)
	}
}

// Stats returns the figures of each system, and then of each kind of job, by name.
func (r *runner) Stats() []Stats {
	stats := make([]Stats, len(r.sources))
	for i, s := range r.sources {
		record := s.record.In(nil)
		stats[i] = Stats{
			System: s.name, Windows: record.Windows, Requests: record.Requests, Skipped: record.Skipped,
			Stalls: s.stalls, Late: s.late, Dropped: s.dropped, Failures: s.failures, LastError: s.lastError, Think: s.think, Slack: s.slack,
		}
		for _, runs := range [][]*run{s.runs, r.abandoned} {
			for _, run := range runs {
				if run.name == s.name && !run.finished() {
					stats[i].Open++
				}
			}
		}
	}
	return stats
}

package harvester

import (
	"fmt"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/internal/probe"
)

// source is what a system and a kind of job have in common.
type source struct {
	ledger
	runner  *runner
	index   int // in the runner's sources
	name    string
	timeout time.Duration
	// byCaller marks a system that the stepping goroutine itself serves.
	byCaller bool
	*figures

	// runs has each window that is open. A finished one stays for as long as the
	// step that issues it could be taken again.
	runs []*run
}

// current reports whether a run saw the state that its tick has now.
func (s *source) current(r *run) bool {
	view := s.runner.world.Store.At(r.start)
	return view != nil && view.Hash == r.viewHash
}

func (s *source) drop(unwanted func(*run) bool) {
	s.runs = slices.DeleteFunc(s.runs, func(r *run) bool {
		if !unwanted(r) {
			return false
		}
		if r.sealed == nil {
			r.note(probe.Cancelled)
		}
		r.abandon()
		s.runner.watch(r)
		return true
	})
}

func (s *source) dropOne(r *run) { s.drop(func(other *run) bool { return other == r }) }

// gate seals a run's block, or else returns a *Stall or an *Error.
func (s *source) gate(r *run) error {
	if r.finished() {
		if r.err != nil {
			return s.failure(r, r.err)
		}
		r.seal()
		return nil
	}
	now := s.runner.clock.Now()
	if r.stall == nil {
		r.stall, r.stalledAt = &Stall{System: s.name, Start: r.start}, now
		r.waited = true
		s.stalls++
		r.note(probe.Stalled)
	}
	if now-r.stalledAt >= s.timeout {
		return s.failure(r, fmt.Errorf("%w %v after its block was due: make Run return, or raise System.Timeout", ErrTimeout, s.timeout))
	}
	s.runner.awaited = r
	return r.stall
}

func (s *source) failure(r *run, cause error) error {
	r.note(probe.Failed)
	s.dropOne(r)
	s.failures++
	s.lastError = &Error{System: s.name, Start: r.start, Cause: cause}
	return s.lastError
}

package harvester

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
)

// mind keeps a system's private memory in step with the world. It outlives loads.
type mind struct {
	// turn is held during a call, so calls never overlap. It guards the rest.
	turn chan struct{}

	// These describe the last call.
	called, failed bool
	loads, tenures int
	start          cadence.Tick
	viewHash       uint64
}

func (l *lane) breakBefore(r *run) Break {
	switch m := l.mind; {
	case m.tenures != r.tenures:
		return HandedOver
	case m.loads != r.runner.loads:
		return Loaded
	case !m.called:
		return NoBreak
	case r.start == m.start && r.viewHash == m.viewHash:
		return Retried
	// The window before may have had its block from an earlier call than the last.
	case r.start <= m.start, l.Mode == Mirrored && r.previousHash != m.viewHash:
		return RolledBack
	case m.failed:
		return Retried
	}
	return NoBreak
}

// prepare fills in a window's report, and after a break restores the system's
// memory. The caller holds the turn.
func (l *lane) prepare(w *Window) error {
	m, r := l.mind, w.run
	last := l.record.In(state.Reading(w).At)
	w.report = last.report()
	w.report.Break = l.breakBefore(r)
	if m.called && m.loads == r.runner.loads && m.tenures == r.tenures && m.start < r.start && (last.Windows == 0 || last.Start < m.start) {
		w.report = Report{Fate: Dropped, Start: m.start, Break: w.report.Break}
	}
	m.called, m.failed, m.loads, m.start, m.viewHash = true, true, r.runner.loads, r.start, r.viewHash
	m.tenures = r.tenures
	if w.report.Break == NoBreak || l.Restore == nil {
		return nil
	}
	if err := l.Restore([]byte(last.Memory)); err != nil {
		return fmt.Errorf("Restore: %w", err)
	}
	return nil
}

// conclude adds the system's memory to the block of a call that returned no error.
func (l *lane) conclude(w *Window) error {
	if l.Snapshot == nil {
		return nil
	}
	memory, err := l.Snapshot()
	switch {
	case err != nil:
		return fmt.Errorf("Snapshot: %w", err)
	case len(memory) > MaxSnapshotBytes:
		return fmt.Errorf("Snapshot returned %d bytes, and the limit is %d: keep more of the system's memory in attributes", len(memory), MaxSnapshotBytes)
	case string(memory) == l.record.In(state.Reading(w).At).Memory:
		return nil
	}
	return w.Batch(0, func(b *Batch) { l.remember.Do(&b.access, 0, string(memory)) })
}

package harvester

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Verdict is an owned system's block, and the expiry at which its owner issued
// it. An expiry without a verdict issues nothing. sim.Sim.Watch reports verdicts,
// and sim.Sim.Accept gives them to a simulation that does not run the system.
type Verdict struct {
	System string
	// Start is the tick that the system saw, and Due the state that the block goes
	// into: Width later, or more if it was deferred.
	Start, Due cadence.Tick
	// Block is the batches in the order of issue, or nil for no block at all. It
	// must not be changed.
	Block []byte
}

func byDue(v Verdict, due cadence.Tick) int { return cmp.Compare(v.Due, due) }

func (l *lane) verdictAt(due cadence.Tick) *Verdict {
	if i, ok := slices.BinarySearchFunc(l.verdicts, due, byDue); ok {
		return &l.verdicts[i]
	}
	return nil
}

func (l *lane) keep(v Verdict) {
	oldest, _ := l.runner.world.Store.Span()
	l.verdicts = slices.DeleteFunc(l.verdicts, func(old Verdict) bool { return old.Due <= oldest || old.Due == v.Due })
	i, _ := slices.BinarySearchFunc(l.verdicts, v.Due, byDue)
	l.verdicts = slices.Insert(l.verdicts, i, v)
}

// decide gives the owner's verdict for the step from a tick, once nothing else
// holds that step up. The verdict stands through failed steps and rollbacks.
func (l *lane) decide(tick cadence.Tick) {
	r, expires := l.expiring(tick)
	if !expires || l.Mode != Owned || l.runner.follower || l.verdictAt(tick+1) != nil {
		return
	}
	v := Verdict{System: l.Name, Due: tick + 1}
	if r != nil {
		l.judge(r, &v)
	}
	l.keep(v)
}

// judge puts a run's block in a verdict, or else follows the late policy.
func (l *lane) judge(r *run, v *Verdict) {
	switch {
	case r.finished():
		if err := l.gate(r); err != nil {
			l.logFailure(err)
			return
		}
		if v.Start, v.Block = r.start, r.sealed; v.Due > r.due {
			l.late++
		}
		l.dropOne(r)
	case !l.canMeet(r.start, v.Due+l.width()):
		l.giveUp(r)
	case r.stall == nil:
		r.stall, r.stalledAt = &Stall{l.Name, r.start}, l.runner.clock.Now()
	}
}

// canMeet reports whether the late policy lets a view's block go in at an expiry.
func (l *lane) canMeet(start, due cadence.Tick) bool {
	return due == start+l.width() || l.Late == Defer && due-start <= cadence.Tick(l.MaxAge)
}

func (l *lane) giveUp(r *run) {
	l.countDrop(r.start, "a late system's window was dropped")
	r.note(probe.Dropped)
	l.dropOne(r)
}

// countDrop logs only the 1st, 2nd, 4th and so on, or a slow system would flood the log.
func (l *lane) countDrop(start cadence.Tick, message string) {
	if l.dropped++; l.dropped&(l.dropped-1) == 0 {
		l.runner.logger.Warn(message, "system", l.Name, "tick", start, "dropped", l.dropped)
	}
}

func (l *lane) logFailure(err error) {
	l.runner.logger.Error("a system failed, and the simulation goes on without its block", "system", l.Name, "error", err)
}

// Verdicts appends those that went into a state, by system.
func (r *runner) Verdicts(dst []Verdict, tick cadence.Tick) []Verdict {
	for _, l := range r.lanes {
		if v := l.verdictAt(tick); v != nil && v.Block != nil {
			dst = append(dst, *v)
		}
	}
	return dst
}

// followed returns the lane of an owned system whose blocks come through Accept.
func (r *runner) followed(system string) (*lane, error) {
	switch l := r.byName[system]; {
	case l == nil || l.Mode != Owned:
		return nil, fmt.Errorf("there is no owned system %.64q: check Config.Systems", system)
	case !r.follower:
		return nil, fmt.Errorf("this simulation runs system %q itself: set Config.Follower", system)
	default:
		return l, nil
	}
}

// Accept checks a verdict for a step after a tick, and keeps a copy in place of
// any other for that expiry.
func (r *runner) Accept(v Verdict, tick cadence.Tick) error {
	l, err := r.followed(v.System)
	switch {
	case err != nil:
		return err
	case v.Due <= tick || v.Due > tick+MaxVerdictLead:
		return fmt.Errorf("a verdict for tick %d cannot be taken at tick %d: give it before its step, and at most %d ticks early", v.Due, tick, MaxVerdictLead)
	}
	if start, ok := l.windows.Start(v.Start); !ok || start != v.Start || v.Due <= v.Start || (v.Due-v.Start)%l.width() != 0 {
		return fmt.Errorf("system %q has no window from tick %d to %d: the verdict is of other rules", v.System, v.Start, v.Due)
	}
	v.Block = slices.Clone(v.Block)
	if err := r.checkBlock(v.Block); err != nil {
		return fmt.Errorf("the verdict of system %q for tick %d is not a valid block: %w", v.System, v.Due, err)
	}
	l.keep(v)
	return nil
}

func (r *runner) checkBlock(block []byte) error {
	for requests, bytes := 0, 0; len(block) > 0; {
		batch, rest, err := state.NextBatch(block)
		if err != nil {
			return err
		}
		count, err := r.world.Check(&batch)
		block, requests, bytes = rest, requests+max(count, 1), bytes+len(batch.Bytes)
		if err := cmp.Or(err, checkBlock(requests, bytes)); err != nil {
			return err
		}
	}
	return nil
}

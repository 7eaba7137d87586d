package sim

import (
	"runtime"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
)

// Owner runs one owned system on a follower, for a session. It only decides: its
// verdicts act through [Sim.Accept], here as on every other peer, so no step waits
// for the system. Its methods are safe from any goroutine, but not from a watcher.
type Owner struct {
	sim    *Sim
	tenure tenure
}

// Own makes a follower run an owned system, for the expiries from firstDue on. A
// window starts once its view is final (see Confirm) and its Lag has passed, so no
// rollback touches it. The first reports harvester.HandedOver, after System.Restore.
//
// The owner outlasts a load, which cancels its open window. It goes on from the
// last final view.
func (s *Sim) Own(system string, firstDue cadence.Tick) (*Owner, error) {
	s.stepping.Lock()
	defer s.stepping.Unlock()
	if s.closed {
		return nil, ErrClosed
	}
	turn, err := s.systems.Own(system, firstDue)
	if err != nil {
		return nil, err
	}
	return &Owner{s, turn.(tenure)}, nil
}

// Decide returns a verdict for each expiry up to a tick that has had none, in order.
// It never blocks, and looks at most harvester.MaxVerdictLead ticks ahead. A nil
// Block means none, and an empty one is a block with no requests.
//
// Under Wait it stops at a window that has not finished, or not started: call it
// again later. Under Drop and Defer such an expiry gets none. So, under any policy,
// does one whose window failed or passed its Timeout, and one that is final already.
func (o *Owner) Decide(through cadence.Tick) []harvester.Verdict {
	verdicts, waiting := o.decide(through)
	if waiting {
		runtime.Gosched() // as in Step
	}
	return verdicts
}

func (o *Owner) decide(through cadence.Tick) (verdicts []harvester.Verdict, waiting bool) {
	o.sim.stepping.Lock()
	defer o.sim.stepping.Unlock()
	if o.sim.closed {
		return nil, false
	}
	return o.tenure.Decide(through)
}

// Skip decides the next expiry at once, with no block, and cancels the open window.
// Until that call of the system returns, Decide waits for no later window, and gives
// those none too. The result is false only after a Close.
func (o *Owner) Skip() (harvester.Verdict, bool) {
	o.sim.stepping.Lock()
	defer o.sim.stepping.Unlock()
	if o.sim.closed {
		return harvester.Verdict{}, false
	}
	return o.tenure.Skip()
}

// Close cancels the open window, and leaves the system to another owner. Decide then
// gives nothing. Calling it again does nothing.
func (o *Owner) Close() {
	o.sim.stepping.Lock()
	defer o.sim.stepping.Unlock()
	if !o.sim.closed {
		o.tenure.Close()
	}
}

package process

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/state"
)

var errShared = errors.New("another simulation is using this program: call process.System, or Scene.Config, once for each")

// driver keeps one program running for a simulation, and its memory between starts.
type driver struct {
	config  Config
	invalid error

	// mu guards session, which close must reach while a window holds the turn.
	mu      sync.Mutex
	session *session

	// turn is held for the whole of a window, and guards the rest.
	turn   sync.Mutex
	owner  *state.World
	memory []byte          // JSON, or empty for none
	starts []time.Duration // the latest, up to maxStarts
	fault  error           // the latest
}

func (d *driver) run(ctx context.Context, w *harvester.Window) error {
	if d.invalid != nil {
		return d.invalid
	}
	d.turn.Lock()
	defer d.turn.Unlock()
	s, err := d.attach(ctx, w)
	if err != nil {
		return err
	}
	memory, err := s.serve(ctx, w, d.memory)
	if err == nil {
		d.memory = memory
	}
	if err == nil || errors.Is(err, errUnwanted) {
		return ctx.Err()
	}
	d.detach()
	if d.fault = s.fail(err); errors.Is(d.fault, harvester.ErrClosed) {
		return ctx.Err()
	}
	return d.fault
}

// attach returns the session for a window. It looks at ctx under mu, so either
// close finds the session or none is made.
func (d *driver) attach(ctx context.Context, w *harvester.Window) (*session, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	world, report := state.Reading(w).World, w.Report()
	if report.Break == harvester.Loaded || report.Break == harvester.HandedOver {
		d.owner = nil // a load makes a new world, and a hand-over may hide one
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case d.owner == nil && report.Break == harvester.NoBreak && report.Fate == harvester.NoBlock:
		d.memory = nil
	case d.owner != nil && d.owner != world:
		return nil, errShared
	}
	if d.owner = world; d.session != nil {
		return d.session, nil
	}
	now := d.config.Clock.Now()
	if len(d.starts) == maxStarts {
		if wait := d.starts[0] + startPeriod - now; wait > 0 {
			return nil, fmt.Errorf("it was started %d times in %v, and will not be again for %v; its last fault: %w", maxStarts, startPeriod, wait.Round(time.Millisecond), d.fault)
		}
		d.starts = d.starts[1:]
	}
	d.starts, d.session = append(d.starts, now), newSession(d.config)
	return d.session, nil
}

func (d *driver) detach() *session {
	d.mu.Lock()
	defer d.mu.Unlock()
	s := d.session
	d.session = nil
	return s
}

func (d *driver) snapshot() ([]byte, error) {
	d.turn.Lock()
	defer d.turn.Unlock()
	return d.memory, nil
}

func (d *driver) restore(memory []byte) error {
	var line bytes.Buffer
	if err := json.Compact(&line, memory); err != nil && len(memory) > 0 {
		return fmt.Errorf("the saved memory is not JSON (%w): load a save that this program made, or rename the system", err)
	}
	d.turn.Lock()
	defer d.turn.Unlock()
	if d.memory = line.Bytes(); d.session != nil {
		d.session.current = false
	}
	return nil
}

// close leaves the driver ready for another simulation.
func (d *driver) close() error {
	if !d.turn.TryLock() {
		d.mu.Lock()
		if d.session != nil {
			d.session.abort(harvester.ErrClosed)
		}
		d.mu.Unlock()
		d.turn.Lock()
	}
	defer d.turn.Unlock()
	if s := d.detach(); s != nil {
		s.end()
	}
	d.owner, d.starts, d.fault = nil, nil, nil
	return nil
}

package viewer

import (
	"errors"
	"math"
	"sync"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
)

// Attach shows a simulation that the game steps. With Options.Worker the page can
// also pause it, step it and change its speed. A single step has the worker's own
// inputs.
func Attach(s *sim.Sim, o Options) (*Viewer, error) {
	if s == nil {
		return nil, errors.New("the viewer has no simulation: give one from sim.New")
	}
	if err := checkNames(o.Hosts); err != nil {
		return nil, err
	}
	return newViewer("attached", o, &attached{worker: o.Worker}, newStage("", s)), nil
}

type attached struct {
	worker *sim.Worker

	// What the page has done to the worker, for close to undo.
	mu     sync.Mutex
	paused bool
	// The page's last scale, and the game's that it replaced. Both are 0 at first.
	pageScale, ownScale fixed.Q32
}

func (a *attached) control(c command) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	wasPaused, scale := a.worker.Pace()
	switch {
	case c.Speed != nil:
		if scale != a.pageScale {
			a.ownScale = scale
		}
		a.pageScale = fixed.FromFloat64(*c.Speed)
		return a.worker.SetScale(a.pageScale)
	case c.Step != nil:
		for range *c.Step {
			a.worker.Step()
		}
	case *c.Pause:
		a.worker.Pause()
	default:
		a.worker.Resume()
		a.paused = false
		return nil
	}
	a.paused = a.paused || !wasPaused
	return nil
}

func (a *attached) describe(s *status) {
	if a.worker == nil {
		return
	}
	select {
	case <-a.worker.Done():
		s.Paused = true
		if err := a.worker.Wait(); err != nil {
			s.Error = err.Error()
		}
	default:
		paused, scale := a.worker.Pace()
		// Rounding gives the page back the decimal that it sent.
		s.Paused, s.Speed = paused, math.Round(scale.Float64()*1e6)/1e6
		s.Can = abilities{Pause: true, Step: true, Speed: true}
	}
}

func (a *attached) close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.paused {
		a.worker.Resume()
	}
	if a.pageScale == 0 {
		return nil
	}
	if _, scale := a.worker.Pace(); scale == a.pageScale {
		return a.worker.SetScale(a.ownScale)
	}
	return nil
}

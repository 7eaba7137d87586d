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
	return newViewer("attached", o, &attached{worker: o.Worker}, newStage("", s)), nil
}

type attached struct {
	worker *sim.Worker

	// What the page has done to the worker, for close to undo.
	mu       sync.Mutex
	paused   bool
	ownScale fixed.Q32 // the game's, or 0 if the page has set none
}

func (a *attached) control(c command) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	wasPaused, scale := a.worker.Pace()
	switch {
	case c.Speed != nil:
		if a.ownScale == 0 {
			a.ownScale = scale
		}
		return a.worker.SetScale(fixed.FromFloat64(*c.Speed))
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
	if a.ownScale != 0 {
		return a.worker.SetScale(a.ownScale)
	}
	return nil
}

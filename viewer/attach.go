package viewer

import (
	"errors"
	"sync"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/sim"
)

// Attach shows a simulation that the game steps. With Options.Worker the page can
// also pause it, step it and change its speed, and takes the worker to be running
// at its full rate until then. A single step has the worker's own inputs.
func Attach(s *sim.Sim, o Options) (*Viewer, error) {
	if s == nil {
		return nil, errors.New("the viewer has no simulation: give one from sim.New")
	}
	a := &attached{worker: o.Worker, speed: 1, unwatch: func() {}}
	if a.worker != nil {
		a.unwatch = s.Watch(a.watch)
	}
	return newViewer("attached", o, a, newStage("", s, 0)), nil
}

type attached struct {
	worker  *sim.Worker
	unwatch func()

	mu     sync.Mutex
	paused bool
	speed  float64
	owed   int // single steps, after which the worker is paused again
}

func (a *attached) watch(p sim.Progress) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if p.Cause == sim.Stepped && a.owed > 0 {
		if a.owed--; a.owed == 0 {
			a.worker.Pause()
		}
	}
}

func (a *attached) control(c command) (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case c.Speed != nil:
		if err = a.worker.SetScale(fixed.FromFloat64(*c.Speed)); err == nil {
			a.speed = *c.Speed
		}
	case c.Step != nil:
		a.paused, a.owed = true, min(a.owed+*c.Step, maxSteps)
		a.worker.Resume()
	case *c.Pause:
		a.paused, a.owed = true, 0
		a.worker.Pause()
	default:
		a.paused, a.owed = false, 0
		a.worker.Resume()
	}
	return err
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
		a.mu.Lock()
		defer a.mu.Unlock()
		s.Paused, s.Speed, s.Can = a.paused, a.speed, abilities{Pause: true, Step: true, Speed: true}
	}
}

func (a *attached) close() error {
	a.unwatch()
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.paused {
		a.worker.Resume()
	}
	if a.speed != 1 {
		return a.worker.SetScale(fixed.One)
	}
	return nil
}

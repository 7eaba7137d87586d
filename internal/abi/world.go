package abi

import (
	"context"
	"sync"

	"github.com/shadowtick/shadowtick/internal/pacing"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
)

// world is a simulation, and what the host has attached to it.
type world struct {
	*plan
	handle World // the parent of its views, windows and stages
	sim    *sim.Sim
	parts  *state.World // for its definitions only: a load leaves its state behind
	// inSession says that a session steps and closes the simulation.
	inSession bool
	playback  *playback // nil unless the world plays a replay
	// life ends when the world is destroyed.
	life context.Context
	end  context.CancelFunc

	inputs inputs
	pace   pace

	// control is held while the state is moved: by one step, a rollback or a load.
	// It also guards the playback and the recording.
	control   sync.Mutex
	recording *recording

	// employing guards worker, and is taken before control.
	employing sync.Mutex
	worker    *worker
}

// newWorld gives a simulation a handle. A session passes its own as the parent, and
// any other caller 0.
func newWorld(p *plan, s *sim.Sim, session uint64) (*world, error) {
	w := &world{plan: p, sim: s, inSession: session != 0}
	return w, w.open(session)
}

func (w *world) open(parent uint64) error {
	view, err := w.sim.Pin()
	if err != nil {
		return err
	}
	w.parts = state.Reading(view).World
	view.Release()
	if w.pace.pacer, err = pacing.NewPacer(w.parts.Rate, 0, 0); err != nil {
		return err
	}
	w.life, w.end = context.WithCancel(context.Background())
	// A shutdown on another thread may find the handle as soon as it is filed.
	w.control.Lock()
	defer w.control.Unlock()
	w.handle, err = newHandle[World]("world", w, parent)
	return err
}

func worldOf(h World) (*world, error) { return lookup[*world](h, "world") }

// ownWorld is worldOf for a call that moves the state.
func ownWorld(h World) (*world, error) {
	w, err := worldOf(h)
	if err == nil && w.inSession {
		return nil, WrongState.Errorf("only its session moves this world: call st_session_advance")
	}
	return w, err
}

// controlling calls do between two steps.
func (w *world) controlling(do func() error) error {
	w.control.Lock()
	defer w.control.Unlock()
	if err := w.gone(); err != nil {
		return err
	}
	return do()
}

func (w *world) gone() error {
	if w.life.Err() != nil {
		return BadHandle.Errorf("the world was destroyed during this call")
	}
	return nil
}

func (w *world) destroy() {
	w.end()
	_ = w.dismiss() // its error has been logged
	w.control.Lock()
	defer w.control.Unlock()
	if w.recording != nil {
		_ = w.recording.recorder.Close() // nobody can ask for it now
	}
	if w.inSession {
		return
	}
	if err := w.sim.Close(); err != nil {
		logger.Warn("a world was destroyed, but not all its systems ended", "error", err)
	}
}

// WorldCreate is st_world_create.
func WorldCreate(g Game, options *Options, out *World) error {
	p, err := planOf(g, options)
	if err != nil {
		return err
	}
	return p.realize(out, func() (*world, error) {
		s, err := sim.New(p.config)
		return &world{plan: p, sim: s}, err
	})
}

// realize gives a handle to the world that build makes, which is in no session.
func (p *plan) realize(out *World, build func() (*world, error)) error {
	return p.era.during(func() error {
		w, err := build()
		if err != nil {
			return err
		}
		if err := w.open(0); err != nil {
			_ = w.sim.Close() // the first error is the cause
			return err
		}
		*out = w.handle
		return nil
	})
}

// WorldDestroy is st_world_destroy.
func WorldDestroy(h World) error {
	if w, err := worldOf(h); err == nil && w.inSession {
		return WrongState.Errorf("this world ends with its session: call st_session_destroy")
	}
	return destroyHandle[*world](h, "world")
}

// WorldProgress is st_world_progress.
func WorldProgress(h World, out *Progress) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	// Asked first, so that a worker which is seen to have ended is seen at its last tick.
	p := Progress{Rate: uint32(w.parts.Rate)}
	if w.pace.kept() {
		p.Running = 1
	}
	// Unlike a view, a watcher can be had however many the host holds.
	w.sim.Watch(func(now sim.Progress) { p.Tick, p.Hash = now.Tick, now.Hash })()
	for _, s := range w.sim.Stats() {
		p.Windows, p.Requests, p.Stalls = p.Windows+s.Windows, p.Requests+s.Requests, p.Stalls+s.Stalls
	}
	*out = p
	return nil
}

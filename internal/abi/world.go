package abi

import (
	"context"

	"github.com/shadowtick/shadowtick/sim"
)

// world is a simulation, and what the host has attached to it.
type world struct {
	*plan
	handle World // the parent of its views, windows and stages
	sim    *sim.Sim
	inputs inputs
	// inSession says that a session steps and closes the simulation.
	inSession bool
	// life ends when the world is destroyed.
	life context.Context
	end  context.CancelFunc
}

// newWorld gives a simulation a handle. A session passes its own as the parent, and
// any other caller 0.
func newWorld(p *plan, s *sim.Sim, session uint64) (w *world, err error) {
	w = &world{plan: p, sim: s, inSession: session != 0}
	w.life, w.end = context.WithCancel(context.Background())
	w.handle, err = newHandle[World]("world", w, session)
	return w, err
}

func worldOf(h World) (*world, error) { return lookup[*world](h, "world") }

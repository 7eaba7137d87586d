// Package viewer shows a simulation in a browser: the world with its shadow, each
// system's windows, and where two runs part.
//
// A [Viewer] is an http.Handler. [Attach] one to your own game and mount it under
// any path that ends in a slash. [Run] steps a game itself, [Replay] plays a
// recording, and [Compare] puts two saves or recordings side by side.
//
// The page only reads pinned views, so it changes no hash. There is no login:
// whoever can reach the handler sees the whole state and can pause the game, so
// listen on loopback. Pages of other origins are refused.
package viewer

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/sim"
)

// Options describes a viewer. The zero value is a good one.
type Options struct {
	// Title heads the page.
	Title string
	// Worker is for Attach: the one that steps the simulation. It lets the page
	// pause, step and change the speed.
	Worker *sim.Worker
	// Hosts lists the names, without ports, by which the page may be reached other
	// than localhost and IP addresses.
	Hosts []string
	// Clock paces and times the simulations that the viewer makes. The default is
	// the system's.
	Clock cadence.Clock
}

func (o Options) clock() cadence.Clock {
	if o.Clock == nil {
		return cadence.SystemClock()
	}
	return o.Clock
}

// checkOwn is for the viewers that make their own simulations.
func (o Options) checkOwn(game func() sim.Config) error {
	switch {
	case game == nil:
		return errors.New("the viewer has no game: give a function that returns its sim.Config")
	case o.Worker != nil:
		return errors.New("Options.Worker is only for Attach: leave it nil")
	}
	return checkNames(o.Hosts)
}

func (o Options) configure(game func() sim.Config) sim.Config {
	config := game()
	config.History = cmp.Or(config.History, sim.DefaultHistory)
	if o.Clock != nil {
		config.Clock = o.Clock
	}
	return config
}

// A source moves what the stages show.
type source interface {
	describe(*status)
	// control is given only commands that have passed their check.
	control(command) error
	close() error
}

// Viewer serves the page and its calls. Its methods are safe from any goroutine,
// but not from a watcher or a ticklite.
type Viewer struct {
	title, mode string
	hosts       []string
	source      source
	stages      []*stage

	// Each holds a token for every request that is open, or being answered.
	open, building chan struct{}
	closed         chan struct{}
	close          func() error
}

func newViewer(mode string, o Options, from source, stages ...*stage) *Viewer {
	v := &Viewer{
		title: cmp.Or(o.Title, "Shadowtick"), mode: mode, hosts: slices.Clone(o.Hosts), source: from, stages: stages,
		open: make(chan struct{}, maxRequests), building: make(chan struct{}, maxBuilding), closed: make(chan struct{}),
	}
	v.close = sync.OnceValue(func() error {
		close(v.closed)
		for range maxBuilding {
			v.building <- struct{}{}
		}
		for _, st := range stages {
			st.trace.Close()
		}
		return from.close()
	})
	return v
}

// Close ends the simulations that the viewer made, and refuses later calls. An
// attached game goes on, with any pause or speed that the page set undone. Replays
// stay open. Calling it again does nothing.
func (v *Viewer) Close() error { return v.close() }

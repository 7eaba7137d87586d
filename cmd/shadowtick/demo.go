package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	maxDemoTicks  = 5 * 60 * arena.Rate
	minDemoJitter = time.Millisecond // below this, timers cannot tell delays apart
	maxDemoJitter = 100 * time.Millisecond

	// A peer rests after each step, as a game does between ticks, for this share
	// of the jitter. Delays then fall on every tick of a window and some past its
	// end, however fast the machine and however few its cores.
	restsPerJitter = arena.Width + 4
)

type demoCmd struct {
	Ticks  int           `default:"600" placeholder:"N" help:"Steps to take (default ${default})."`
	Seed   uint64        `placeholder:"N" help:"Key for random numbers."`
	Agents int           `default:"200" placeholder:"N" help:"Agents in the arena (default ${default})."`
	Jitter time.Duration `default:"12ms" placeholder:"12ms" help:"Delay the AI by a truly random time up to this (default ${default})."`
	Solver string        `placeholder:"NAME" help:"Physics solver: ${solvers} (default ${defaultSolver})."`
	JSON   bool          `help:"Print the result as one JSON object."`
}

type demoResult struct {
	Ticks   int       `json:"ticks"`
	Shadow  demoGroup `json:"shadowtick"`
	Control demoGroup `json:"control"`
}

// demoGroup is the same game played on several peers.
type demoGroup struct {
	Peers []demoPeer `json:"peers"`
	// Diverged is the first tick whose hashes differ, or nil.
	Diverged *int `json:"diverged"`
}

type demoPeer struct {
	Workers int           `json:"workers"`
	Stalls  int64         `json:"stalls"`
	Hash    string        `json:"hash"`
	Game    arena.Summary `json:"game"`
	hashes  []uint64      // by tick
}

func (c *demoCmd) Run(env *environment) (err error) {
	if err = c.check(); err != nil {
		return err
	}
	text := env.stdout
	if c.JSON {
		text = io.Discard
	}
	result := demoResult{Ticks: c.Ticks}
	fmt.Fprintf(text, demoIntroduction, c.Agents, c.Ticks, arena.Width, c.Jitter)
	if result.Shadow, err = c.playGroup(env, false); err != nil {
		return err
	}
	result.Shadow.writeText(text, c.Ticks)
	fmt.Fprint(text, demoControl)
	if result.Control, err = c.playGroup(env, true); err != nil {
		return err
	}
	result.Control.writeText(text, c.Ticks)
	if c.JSON {
		if err = writeJSON(env.stdout, result); err != nil {
			return err
		}
	}
	if err = result.verdict(); err == nil {
		fmt.Fprint(text, demoConclusion)
	}
	return err
}

const (
	demoIntroduction = `Two teams, %d agents in all, fight for %d ticks. Three peers each play the
whole game and never talk. Every %d ticks their AI thinks on its own goroutines,
held up by a truly random delay of up to %v.

1. With Shadowtick: the AI reads a frozen view, and its requests take effect on
   a tick that was fixed in advance. If it is late, the peer stalls for it.

`
	demoControl = `
2. The control: the same game, AI and delays, joined in the usual way. Each
   decision goes into a mailbox, and takes effect on the tick that it arrives.

`
	demoConclusion = `
Run it again: the first table's hashes and scores repeat; the second's do not.
`
)

func (c *demoCmd) check() error {
	switch {
	case c.Ticks < 1 || c.Ticks > maxDemoTicks:
		return fmt.Errorf("--ticks %d is out of range: use 1 to %d", c.Ticks, maxDemoTicks)
	case c.Agents < arena.MinAgents || c.Agents > arena.MaxAgents:
		return fmt.Errorf("--agents %d is out of range: use %d to %d", c.Agents, arena.MinAgents, arena.MaxAgents)
	case c.Jitter < minDemoJitter || c.Jitter > maxDemoJitter:
		return fmt.Errorf("--jitter %v is out of range: use %v to %v", c.Jitter, minDemoJitter, maxDemoJitter)
	}
	_, err := solverNamed(c.Solver)
	return err
}

func (c *demoCmd) playGroup(env *environment, control bool) (demoGroup, error) {
	peers := []demoPeer{{Workers: 1}, {Workers: 2}, {Workers: 8}}
	var playing errgroup.Group
	for i := range peers {
		playing.Go(func() error { return c.play(env, &peers[i], control) })
	}
	if err := playing.Wait(); err != nil {
		return demoGroup{}, err
	}
	return demoGroup{peers, firstDifference(peers)}, nil
}

// controlArena is the arena with requests applied as they arrive, in each step's mail.
var controlArena = hook.ArenaControl.(func(arena.Options) (_ sim.Config, mail func() ticklite.Input, err error))

func (c *demoCmd) play(env *environment, peer *demoPeer, control bool) (err error) {
	options := arena.Options{Agents: c.Agents}
	var config sim.Config
	step := func(s *sim.Sim) error { return s.StepWait(env.ctx) }
	if control {
		var mail func() ticklite.Input
		config, mail, err = controlArena(options)
		step = func(s *sim.Sim) error { return s.StepWait(env.ctx, mail()) }
	} else {
		config, err = arena.Config(options)
	}
	if err != nil {
		return err
	}
	flags := simFlags{Seed: &c.Seed, Solver: c.Solver, Workers: peer.Workers, Jitter: c.Jitter}
	s, err := flags.build(env, config)
	if err != nil {
		return err
	}
	defer closeSim(s, &err)

	peer.hashes = append(peer.hashes, s.Hash())
	for range c.Ticks {
		if err := cmp.Or(env.ctx.Err(), step(s)); err != nil {
			return failedCheck{fmt.Errorf("a peer stopped at tick %d of %d: %w", s.Tick(), c.Ticks, err)}
		}
		peer.hashes = append(peer.hashes, s.Hash())
		time.Sleep(c.Jitter / restsPerJitter)
	}
	view, err := s.Pin()
	if err != nil {
		return err
	}
	defer view.Release()
	peer.Hash, peer.Game, peer.Stalls = fmt.Sprintf("%016x", view.Hash()), arena.Summarize(view), s.Stats()[0].Stalls
	return nil
}

func firstDifference(peers []demoPeer) *int {
	for tick, hash := range peers[0].hashes {
		for _, other := range peers[1:] {
			if other.hashes[tick] != hash {
				return &tick
			}
		}
	}
	return nil
}

func (g demoGroup) writeText(out io.Writer, ticks int) {
	const row = "   %4v  %7v  %6v  %5v  %9v  %10v  %v\n"
	fmt.Fprintf(out, row, "peer", "workers", "stalls", "shots", "red kills", "blue kills", "hash of the world")
	for i, p := range g.Peers {
		fmt.Fprintf(out, row, i+1, p.Workers, p.Stalls, p.Game.Shots, p.Game.RedKills, p.Game.BlueKills, p.Hash)
	}
	if g.Diverged == nil {
		fmt.Fprintf(out, "\n   AGREED: the hashes were equal at every tick from 0 to %d.\n", ticks)
	} else {
		fmt.Fprintf(out, "\n   DIVERGED: the hashes first differed at tick %d.\n", *g.Diverged)
	}
}

func (r demoResult) verdict() error {
	switch {
	case r.Shadow.Diverged != nil:
		return failedCheck{fmt.Errorf("the peers disagreed at tick %d: this is a bug, so please report it with the flags used", *r.Shadow.Diverged)}
	case r.Control.Diverged == nil:
		return failedCheck{errors.New("the control did not diverge, so this run shows nothing: raise --ticks or --jitter")}
	}
	return nil
}

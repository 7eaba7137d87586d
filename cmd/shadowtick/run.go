package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
)

type runCmd struct {
	Scene     *string  `arg:"" optional:"" help:"Scene file. Without one, the game of --load or the built-in arena."`
	Ticks     int64    `default:"600" placeholder:"N" help:"Steps to take (default ${default})."`
	Sim       simFlags `embed:""`
	Exec      execFlag `embed:""`
	Agents    *int     `placeholder:"N" help:"Agents in the arena (default 200)."`
	Load      *string  `placeholder:"FILE" help:"Start from this save."`
	Save      *string  `placeholder:"FILE" help:"Save the last state."`
	Keep      int      `placeholder:"K" help:"Keep this many past ticks in the save, for \"query --lag\"."`
	Record    *string  `placeholder:"FILE" help:"Record a replay."`
	Keyframes int      `placeholder:"N" help:"Interval between the replay's keyframes, in ticks (default: ten seconds' worth)."`
	Realtime  bool     `help:"Step at the tick rate, instead of flat out."`
	Systems   bool     `help:"Also print each system's think time and slack."`
	Bodies    bool     `help:"Also print every body, in id order."`
	JSON      bool     `help:"Print the result as one JSON object."`
}

// Run saves, and prints, the tick that was reached even if it stopped early.
func (c *runCmd) Run(env *environment) (err error) {
	if err = c.checkFlags(); err != nil {
		return err
	}
	s, meta, err := c.start(env)
	if err != nil {
		return err
	}
	defer closeSim(s, &err)
	// A save holds as much of the past as the deepest realm reads.
	if _, err = s.Realm(c.Keep); err != nil {
		return err
	}
	finishRecording, err := c.outputs().record(s, replay.Options{Meta: meta, KeyframeEvery: c.Keyframes})
	if err != nil {
		return err
	}
	stopped := advance(env, s, c.Ticks, c.Realtime)
	stopped = errors.Join(stopped, c.outputs().save(s, meta), finishRecording())
	result, err := summarize(s, c.Systems, c.Bodies)
	if err != nil {
		return errors.Join(stopped, err)
	}
	if result.Dropped > 0 && !c.Realtime {
		fmt.Fprintln(env.stderr, "warning: flat out, ticks outrun a system that is not waited for: add --realtime")
	}
	if c.JSON {
		return errors.Join(stopped, writeJSON(env.stdout, result))
	}
	return errors.Join(stopped, result.writeText(env.stdout, ""))
}

func (c *runCmd) checkFlags() error {
	err := cmp.Or(flagUpTo("ticks", c.Ticks, maxTicks), flagUpTo("keep", c.Keep, sim.MaxHistory), flagUpTo("keyframes", c.Keyframes, math.MaxInt32))
	switch {
	case err != nil:
		return err
	case c.Agents != nil && c.Scene != nil:
		return errors.New("--agents is for the built-in arena: leave out the flag or the scene")
	case c.Agents != nil && c.Load != nil:
		return errors.New("--agents is for a new arena, and a save has its own: leave out --agents or --load")
	case c.Agents != nil && *c.Agents < 1:
		return fmt.Errorf("--agents %d is too few: use a positive count", *c.Agents)
	case c.Keep != 0 && c.Save == nil:
		return errors.New("--keep is for a save: add --save FILE")
	case c.Keyframes != 0 && c.Record == nil:
		return errors.New("--keyframes is for a replay: add --record FILE")
	}
	return c.outputs().check()
}

func (c *runCmd) outputs() outputs { return outputs{c.Scene, c.Load, c.Save, c.Record} }

// start also returns the Meta for the files that the run makes.
func (c *runCmd) start(env *environment) (s *sim.Sim, meta map[string]string, err error) {
	var from *save.File
	if c.Load != nil {
		if from, err = save.ReadFile(*c.Load); err != nil {
			return nil, nil, err
		}
	}
	g, err := c.game(from)
	if err == nil {
		err = c.Exec.permit(&g)
	}
	if err != nil {
		return nil, nil, err
	}
	g.config.History = max(c.Keep, sim.DefaultHistory)
	if from == nil {
		s, err = c.Sim.build(env, g.config)
		return s, g.meta, err
	}
	s, changes, err := c.Sim.open(env, g.config, from)
	warnOf(env, *c.Load, changes)
	return s, g.meta, file{path: *c.Load}.named(err)
}

func (c *runCmd) game(from *save.File) (game, error) {
	switch {
	case c.Scene != nil:
		return loadGame(*c.Scene)
	case from != nil:
		g, err := gameOf(from.Info)
		if errors.Is(err, errForeign) {
			err = fmt.Errorf("%w: load it in that game, or name a scene to load its bodies into", err)
		}
		return g, file{path: *c.Load}.named(err)
	case c.Agents != nil:
		return arenaGame(*c.Agents)
	}
	return arenaGame(arena.DefaultAgents)
}

func warnOf(env *environment, path string, changes []string) {
	for _, change := range changes {
		fmt.Fprintf(env.stderr, "warning: %s: %s\n", path, change)
	}
}

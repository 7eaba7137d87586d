package main

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
)

type runCmd struct {
	Scene    *string  `arg:"" optional:"" help:"Scene file. Without one, the built-in arena."`
	Ticks    int64    `default:"600" placeholder:"N" help:"Steps to take (default ${default})."`
	Sim      simFlags `embed:""`
	Agents   *int     `placeholder:"N" help:"Agents in the arena (default 200)."`
	Realtime bool     `help:"Step at the tick rate, instead of flat out."`
	Bodies   bool     `help:"Also print every body, in id order."`
	JSON     bool     `help:"Print the result as one JSON object."`
}

// Run prints the tick that was reached even if it stopped early.
func (c *runCmd) Run(env *environment) (err error) {
	if err = flagUpTo("ticks", c.Ticks, maxTicks); err != nil {
		return err
	}
	config, err := c.config()
	if err != nil {
		return err
	}
	s, err := c.Sim.build(env, config)
	if err != nil {
		return err
	}
	defer closeSim(s, &err)
	stopped := advance(env, s, c.Ticks, c.Realtime)
	result, err := summarize(s, c.Bodies)
	if err != nil {
		return err
	}
	if c.JSON {
		return errors.Join(stopped, writeJSON(env.stdout, result))
	}
	return errors.Join(stopped, result.writeText(env.stdout))
}

func (c *runCmd) config() (sim.Config, error) {
	switch {
	case c.Scene != nil && c.Agents != nil:
		return sim.Config{}, errors.New("--agents is for the built-in arena: leave out the flag or the scene")
	case c.Scene != nil:
		return loadConfig(*c.Scene)
	case c.Agents == nil:
		return arena.Config(arena.Options{})
	case *c.Agents < 1:
		return sim.Config{}, fmt.Errorf("--agents %d is too few: use a positive count", *c.Agents)
	}
	return arena.Config(arena.Options{Agents: *c.Agents})
}

func loadConfig(path string) (sim.Config, error) {
	loaded, err := scene.Load(path, nil)
	if err != nil {
		return sim.Config{}, err
	}
	return loaded.Config(), nil
}

package main

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
)

type inspectCmd struct {
	File string        `arg:"" help:"Save or replay."`
	Tick *cadence.Tick `placeholder:"N" help:"Print a replay's state at this tick."`
	Exec execFlag      `embed:""`
	JSON bool          `help:"Changes nothing: the result is always JSON."`
}

func (c *inspectCmd) Run(env *environment) error {
	f, err := openFile(env, c.File)
	if err != nil {
		return err
	}
	defer f.close()
	f.exec = c.Exec
	state := f.save
	switch {
	case f.replay != nil && c.Tick == nil:
		return writeJSON(env.stdout, f.replay.Info)
	case f.replay != nil:
		if state, err = f.stateAt(env, *c.Tick); err != nil {
			return f.named(err)
		}
	case c.Tick != nil && *c.Tick != state.Tick:
		return fmt.Errorf("%s is a save of tick %d: leave out --tick, which is for a replay", c.File, state.Tick)
	}
	return f.named(state.WriteJSON(env.stdout))
}

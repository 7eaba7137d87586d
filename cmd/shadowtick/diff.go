package main

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
)

type diffCmd struct {
	A    string   `arg:"" help:"Save or replay."`
	B    string   `arg:"" help:"Save or replay to compare it with."`
	Exec execFlag `embed:""`
	JSON bool     `help:"Print the result as one JSON object."`
}

// comparison is the result of diff, with one report at most. Scripts rely on its keys.
type comparison struct {
	Same     bool             `json:"same"`
	Desync   *save.Desync     `json:"desync,omitempty"`
	Mismatch *replay.Mismatch `json:"mismatch,omitempty"`
}

func (c *diffCmd) Run(env *environment) error {
	a, err := openFile(env, c.A)
	if err != nil {
		return err
	}
	defer a.close()
	b, err := openFile(env, c.B)
	if err != nil {
		return err
	}
	defer b.close()
	a.exec, b.exec = c.Exec, c.Exec

	var result comparison
	if a.replay != nil && b.replay != nil {
		result.Mismatch, err = diffReplays(env, a, b)
	} else {
		result.Desync, err = diffStates(env, a, b)
	}
	if err != nil {
		return err
	}
	switch result.Same = result.Desync == nil && result.Mismatch == nil; {
	case c.JSON:
		err = writeJSON(env.stdout, result)
	case result.Desync != nil:
		_, err = fmt.Fprintln(env.stdout, result.Desync)
	case result.Mismatch != nil:
		_, err = fmt.Fprintln(env.stdout, result.Mismatch)
	default:
		_, err = fmt.Fprintln(env.stdout, "the runs are the same")
	}
	if !result.Same {
		return errors.Join(err, failedCheck{fmt.Errorf("%s and %s differ", c.A, c.B)})
	}
	return err
}

// diffStates takes a replay at the tick of the save beside it.
func diffStates(env *environment, a, b file) (_ *save.Desync, err error) {
	switch {
	case a.replay != nil:
		a.save, err = a.stateAt(env, b.save.Tick)
		err = a.named(err)
	case b.replay != nil:
		b.save, err = b.stateAt(env, a.save.Tick)
		err = b.named(err)
	case a.save.Tick != b.save.Tick:
		fmt.Fprintf(env.stderr, "warning: %s is of tick %d, and %s of tick %d\n", a.path, a.save.Tick, b.path, b.save.Tick)
	}
	if err != nil {
		return nil, err
	}
	return save.Diff(a.save, b.save), nil
}

func diffReplays(env *environment, a, b file) (*replay.Mismatch, error) {
	m, err := replay.Diff(a.replay, b.replay)
	if m == nil || err != nil || m.A == m.B || m.Fields != nil && m.Fields.Tick <= m.Tick {
		return m, err
	}
	if err := refine(env, m, a, b); env.ctx.Err() != nil {
		return nil, errors.New("interrupted")
	} else if err != nil && !errors.Is(err, errForeign) {
		fmt.Fprintf(env.stderr, "warning: tick %d cannot be simulated again for its fields: %v\n", m.Tick, err)
	}
	return m, nil
}

func refine(env *environment, m *replay.Mismatch, a, b file) (err error) {
	x, err := a.play(env, simFlags{})
	if err != nil {
		return a.named(err)
	}
	defer closeSim(x.Sim(), &err)
	y, err := b.play(env, simFlags{})
	if err != nil {
		return b.named(err)
	}
	defer closeSim(y.Sim(), &err)
	return m.Refine(env.ctx, x, y)
}

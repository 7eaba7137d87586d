package main

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/ticklite"
)

type verifyCmd struct {
	Replay string   `arg:"" help:"Replay file, from \"run --record\"."`
	Sim    simFlags `embed:"" set:"seedHelp=Refuse a replay that has another seed." set:"solverHelp=Refuse a replay that has another solver."` //nolint:staticcheck // kong reads each set
	Exec   execFlag `embed:""`
	JSON   bool     `help:"Print the result as one JSON object."`
}

// verdict is the result of verify. Scripts rely on its keys.
type verdict struct {
	OK       bool             `json:"ok"`
	First    cadence.Tick     `json:"first"`
	Tick     cadence.Tick     `json:"tick"`
	Hash     string           `json:"hash"`
	CutOff   bool             `json:"cut_off"`
	Mismatch *replay.Mismatch `json:"mismatch,omitempty"`
}

func (c *verifyCmd) Run(env *environment) (err error) {
	f, err := openReplay(env, c.Replay)
	if err != nil {
		return err
	}
	defer f.close()
	f.exec = c.Exec
	player, err := f.play(env, c.Sim)
	if errors.Is(err, errForeign) {
		err = fmt.Errorf("%w: verify it in that game, with replay.NewPlayer", err)
	}
	if err != nil {
		return f.named(err)
	}
	s, r := player.Sim(), f.replay
	defer closeSim(s, &err)

	err = player.FastForward(env.ctx, r.Last, reporter(env, r.Last))
	mismatch, differs := errors.AsType[*replay.Mismatch](err)
	if err != nil && !differs {
		return f.named(playFailure(err))
	}
	result := verdict{!differs, r.Start.Tick, s.Tick(), fmt.Sprintf("%016x", s.Hash()), r.CutOff, mismatch}
	switch {
	case c.JSON:
		err = writeJSON(env.stdout, result)
	case differs:
		_, err = fmt.Fprintln(env.stdout, mismatch)
	default:
		_, err = fmt.Fprintf(env.stdout, "ticks %d to %d match, ending at hash %s\n", result.First, result.Tick, result.Hash)
	}
	if differs {
		return errors.Join(err, failedCheck{fmt.Errorf("%s does not verify at tick %d", c.Replay, mismatch.Tick)})
	}
	return err
}

// playFailure tells a fault of the simulation from one of the file.
func playFailure(err error) error {
	for _, target := range []any{new(*replay.Mismatch), new(*ticklite.Error), new(*harvester.Error), new(*harvester.Stall)} {
		if errors.As(err, target) {
			return failedCheck{err}
		}
	}
	return err
}

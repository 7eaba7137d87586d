package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

// files names what a local game reads and writes. Any may be empty.
type files struct{ load, save, record string }

// play runs the scripted players up to a tick, as fast as it can, and draws the end.
func play(ctx context.Context, out io.Writer, game sim.Config, last cadence.Tick, f files) (err error) {
	s, err := open(game, f.load)
	if err != nil {
		return err
	}
	defer closeInto(&err, s)

	if f.record != "" {
		var recorder *replay.Recorder
		if recorder, err = replay.Create(f.record, s, replay.Options{}); err != nil {
			return err
		}
		defer closeInto(&err, recorder)
	}
	for s.Tick() < last {
		if err := s.StepWait(ctx, scripts(s.Tick())...); err != nil {
			return err
		}
	}
	if f.save != "" {
		file, err := s.Save()
		if err != nil {
			return err
		}
		if err := file.WriteFile(f.save); err != nil {
			return err
		}
	}
	return draw(out, s)
}

// open starts a new game, or the saved one if there is a path.
func open(game sim.Config, path string) (*sim.Sim, error) {
	if path == "" {
		return sim.New(game)
	}
	file, err := save.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, _, err := sim.Open(game, file)
	return s, err
}

// verify simulates a replay again, and checks the hash of every tick.
func verify(ctx context.Context, out io.Writer, game sim.Config, path string) error {
	info, err := replay.Verify(ctx, path, game)
	if err == nil {
		fmt.Fprintf(out, "verified to tick %d, hash %016x\n", info.Last, info.Hash)
	}
	return err
}

// closeInto keeps the error of a deferred Close, which is where a failed recording shows.
func closeInto(err *error, c io.Closer) { *err = errors.Join(*err, c.Close()) }

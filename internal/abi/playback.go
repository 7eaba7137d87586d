package abi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/replay"
)

var errPlayback = WrongState.Errorf("this world follows a replay: move it with st_replay_rewind")

// hurried is a context in which nothing is waited for.
var hurried = func() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	cancel(errors.New("st_world_advance never waits, unlike st_world_step_to"))
	return ctx
}()

// playback is the replay that a world follows.
type playback struct {
	replay   *replay.Replay
	player   *replay.Player
	mismatch error // which stands until a rewind
}

// over reports whether no step can be taken. p may be nil.
func (p *playback) over() bool {
	return p != nil && (p.mismatch != nil || p.player.Sim().Tick() == p.replay.Last)
}

// ended reports whether an error of step has its status already.
func (p *playback) ended(err error) bool { return errors.Is(err, p.mismatch) || err == Nothing } //nolint:errorlint // not a callback's Nothing

func (p *playback) step(ctx context.Context) error {
	switch {
	case p.mismatch != nil:
		return p.mismatch
	case p.over():
		return Nothing
	}
	err := p.player.Step(ctx)
	if _, differs := errors.AsType[*replay.Mismatch](err); differs {
		p.mismatch = Mismatch.Wrap(err)
		return p.mismatch
	}
	if isStall(err) {
		runtime.Gosched() // as Sim.Step does
	}
	return err
}

// ReplayOpen is st_replay_open.
func ReplayOpen(g Game, options *Options, data []byte, out *World, last *cadence.Tick) error {
	p, err := draw(g, options, true)
	if err != nil {
		return err
	}
	r, err := replay.Read(bytes.NewReader(slices.Clone(data)), int64(len(data)))
	if err != nil {
		return err
	}
	err = p.realize(out, func() (*world, error) {
		player, err := replay.NewPlayer(r, p.config)
		if err != nil {
			return nil, err
		}
		return &world{plan: p, sim: player.Sim(), playback: &playback{replay: r, player: player}}, nil
	})
	if err != nil {
		return err
	}
	if *last = r.Last; r.CutOff {
		logger.Warn("a replay was cut off, and plays only so far", "tick", r.Last)
	}
	return nil
}

// ReplayRewind is st_replay_rewind.
func ReplayRewind(h World, tick cadence.Tick) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	p := w.playback
	if p == nil {
		return WrongState.Errorf("this world plays no replay: use st_world_rollback, or make one with st_replay_open")
	}
	keyframes := p.replay.Keyframes
	at, exact := slices.BinarySearch(keyframes, tick)
	if !exact {
		at--
	}
	if at < 0 {
		return fmt.Errorf("tick %d is before the replay: give %d or later", tick, keyframes[0])
	}
	return w.controlling(func() error {
		if err := w.recording.refuseJump(); err != nil {
			return err
		}
		err := p.player.Seek(w.life, keyframes[at], nil)
		if err == nil {
			p.mismatch = nil
		}
		return Failed.Wrap(err)
	})
}

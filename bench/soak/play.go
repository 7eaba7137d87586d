package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/sim"
)

// One step in this many is followed by a rollback, and by a pin.
const (
	rollbackOdds = 64
	pinOdds      = 16
)

// host steps a game, and disturbs it.
type host struct {
	game   *sim.Sim
	random fixed.Rand
	late   lateness
	pins   pins

	latest cadence.Tick        // the furthest tick made
	hashes [history + 1]uint64 // by tick, as last made

	rollbacks, changed int64
}

// play records a game of some ticks, and closes it.
func (r *result) play(ctx context.Context, out io.Writer) (err error) {
	h := &host{random: fixed.NewRand(r.seed, 0, 0)}
	config, err := game(r.seed, &h.late)
	if err != nil {
		return err
	}
	if h.game, err = sim.New(config); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, h.game.Close()) }()
	recorder, err := replay.Record(out, h.game, replay.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, recorder.Close()) }()
	realm, err := h.game.Realm(realmLag)
	if err != nil {
		return err
	}
	reader := startReader(realm)

	for err == nil && int64(h.latest) < r.ticks {
		err = errors.Join(ctx.Err(), h.disturb(), h.step(ctx))
		reader.nudge()
		r.playing.note(int64(h.latest), r.ticks)
	}
	if err = errors.Join(err, reader.stop(), h.pins.releaseAll()); err != nil {
		return fmt.Errorf("at tick %d: %w", h.game.Tick(), err)
	}
	r.hash = h.game.Hash()
	r.counts, err = h.count(reader)
	return err
}

func (h *host) step(ctx context.Context) error {
	next, in := h.game.Tick()+1, inputs(&h.random)
	err := h.game.Step(in...)
	h.late.reach(next) // only now, so that a window which is held has missed this step
	if stall := (*harvester.Stall)(nil); errors.As(err, &stall) {
		err = h.game.StepWait(ctx, in...)
	}
	if err != nil {
		return err
	}
	hash, before := h.game.Hash(), &h.hashes[next%(history+1)]
	if next <= h.latest && hash != *before {
		h.changed++
	}
	*before, h.latest = hash, max(h.latest, next)
	return nil
}

// disturb may pin a view, and may roll back, also in the midst of catching up.
func (h *host) disturb() error {
	now := h.game.Tick()
	depth := int(now - max(h.latest-history, 0))
	if depth == 0 {
		return nil
	}
	earlier := now - cadence.Tick(1+h.random.IntN(depth))
	if h.random.IntN(pinOdds) == 0 {
		if err := h.pins.replace(h.random.IntN(len(h.pins.held)), h.game, earlier); err != nil {
			return err
		}
	}
	if h.random.IntN(rollbackOdds) != 0 {
		return nil
	}
	h.rollbacks++
	h.late.reach(earlier)
	return h.game.Rollback(earlier)
}

// count reads what happened from the game itself, wherever that keeps a figure.
func (h *host) count(reader *reader) ([]count, error) {
	view, err := h.game.Pin()
	if err != nil {
		return nil, err
	}
	defer view.Release()
	stats := map[string]harvester.Stats{}
	for _, s := range h.game.Stats() {
		if s.Failures > 0 {
			return nil, fmt.Errorf("%d windows of %s failed, the last with: %w", s.Failures, s.System, s.LastError)
		}
		stats[s.System] = s
	}
	summary := arena.Summarize(view)
	return []count{
		{"crates spawned", spawned.Get(view)},
		{"crates despawned", despawned.Get(view)},
		{"shots fired", summary.Shots},
		{"agents respawned", summary.Respawns},
		{"rollbacks", h.rollbacks},
		{"ticks made again with another hash", h.changed},
		{"held windows that a rollback cancelled", h.late.cancelled.Load()},
		{"stalls for the late mirrored system", stats[waiting].Stalls},
		{"owned blocks issued", stats[dropping].Windows + stats[deferring].Windows},
		{"owned windows dropped", stats[dropping].Dropped},
		{"owned blocks deferred", stats[deferring].Late},
		{"jobs issued", stats["job/shove"].Windows},
		{"pins released unchanged", h.pins.released},
		{"realm queries that found a body", reader.found},
	}, nil
}

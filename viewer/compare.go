package viewer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

// Side is one half of a comparison. It needs a Game, and a Save or a Replay.
type Side struct {
	// Name labels it on the page. The default is "A" or "B".
	Name   string
	Game   func() sim.Config
	Save   *save.File
	Replay *replay.Replay
}

// Compare shows two saves, or two replays, paused at their first difference. They
// move together, and each waits at its own ends. A save moves only through the few
// ticks that it holds. Keep replays open until the viewer is closed.
//
// For replays, Compare first plays each from the keyframe before the difference.
func Compare(a, b Side, o Options) (*Viewer, error) {
	saves := a.Save != nil && b.Save != nil && a.Replay == nil && b.Replay == nil
	replays := a.Replay != nil && b.Replay != nil && a.Save == nil && b.Save == nil
	if !saves && !replays {
		return nil, errors.New("cannot compare these sides: give each a Save, or each a Replay, and not both")
	}
	a.Name, b.Name = cmp.Or(a.Name, "A"), cmp.Or(b.Name, "B")
	var takes []*take
	for _, side := range []Side{a, b} {
		t, err := side.open(o)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", side.Name, err), closeTakes(takes))
		}
		takes = append(takes, t)
	}
	var d *difference
	var at cadence.Tick
	if saves {
		d, at = betweenSaves(a.Save, b.Save)
	} else {
		var err error
		if d, at, err = betweenReplays(a.Replay, b.Replay, takes[0].player, takes[1].player); err != nil {
			return nil, errors.Join(err, closeTakes(takes))
		}
	}
	both := together(takes[0], takes[1])
	// A replay that does not play as recorded is still worth showing.
	err := both.seek(context.Background(), at)
	v, failure := play("compare", o, both, d, takes...)
	if failure == nil && err != nil {
		v.source.(*playback).finish(nil, err)
	}
	return v, failure
}

func (s Side) open(o Options) (*take, error) {
	if err := o.checkOwn(s.Game); err != nil {
		return nil, err
	}
	if s.Replay != nil {
		return openReplay(s.Name, o.configure(s.Game), s.Replay)
	}
	return openSave(s.Name, o.configure(s.Game), s.Save)
}

func openSave(name string, config sim.Config, file *save.File) (*take, error) {
	span := int(min(file.Tick-file.First(), sim.MaxHistory))
	config.Follower, config.History = true, max(config.History, span)
	s, _, err := sim.Open(config, file)
	if err != nil {
		return nil, err
	}
	st := newStage(name, s)
	show := func(_ context.Context, to cadence.Tick) error {
		st.held.Store(&to)
		return nil
	}
	last := file.Tick
	st.held.Store(&last)
	tick := func() cadence.Tick { return *st.held.Load() }
	return &take{reel: reel{tick: tick, seek: show, first: last - cadence.Tick(st.reach(last, span)), last: last}, stage: st, rate: rateOf(config)}, nil
}

// together returns a reel over the ticks of either take.
func together(a, b *take) reel {
	var at atomic.Int64
	r := reel{first: min(a.first, b.first), last: max(a.last, b.last)}
	r.tick = func() cadence.Tick { return cadence.Tick(at.Load()) }
	r.seek = func(ctx context.Context, to cadence.Tick) (failures error) {
		at.Store(int64(to))
		for _, t := range []*take{a, b} {
			if own := min(max(to, t.first), t.last); own != t.tick() {
				if err := t.seek(ctx, own); err != nil {
					failures = errors.Join(failures, fmt.Errorf("%s: %w", t.stage.name, err))
				}
			}
		}
		return failures
	}
	r.step = func(ctx context.Context) error {
		if r.tick() >= r.last {
			return io.EOF
		}
		return r.seek(ctx, r.tick()+1)
	}
	return r
}

package viewer

import (
	"context"
	"errors"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
)

// Replay shows a recording, paused at its first tick. The page can play it, step
// either way and go to any tick. Keep r open until the viewer is closed.
func Replay(game func() sim.Config, r *replay.Replay, o Options) (*Viewer, error) {
	if r == nil {
		return nil, errors.New("the viewer has no replay: give one from replay.Open")
	}
	t, err := Side{Game: game, Replay: r}.open(o)
	if err != nil {
		return nil, err
	}
	return play("replay", o, t.reel, nil, t)
}

// A take is a replay or a save, open in a simulation of its own.
type take struct {
	reel
	stage  *stage
	rate   int
	player *replay.Player // nil for a save
}

func openReplay(name string, config sim.Config, r *replay.Replay) (*take, error) {
	p, err := replay.NewPlayer(r, config)
	if err != nil {
		return nil, err
	}
	s := p.Sim()
	seek := func(ctx context.Context, to cadence.Tick) error {
		// Seek would load a keyframe at the next tick, and so not check that step.
		if to == s.Tick()+1 {
			return p.Step(ctx)
		}
		return p.Seek(ctx, to, nil)
	}
	return &take{reel{s.Tick, p.Step, seek, r.Start.Tick, r.Last}, newStage(name, s), rateOf(config), p}, nil
}

// A playback is the source for one take or two.
type playback struct {
	*driver
	takes      []*take
	difference *difference
}

// play owns the takes, even if it fails.
func play(mode string, o Options, r reel, d *difference, takes ...*take) (*Viewer, error) {
	driver, err := drive(r, takes[0].rate, true, o.clock())
	if err != nil {
		return nil, errors.Join(err, closeTakes(takes))
	}
	var stages []*stage
	for _, t := range takes {
		stages = append(stages, t.stage)
	}
	return newViewer(mode, o, &playback{driver, takes, d}, stages...), nil
}

func (p *playback) describe(s *status) {
	p.driver.describe(s)
	s.Difference = p.difference
}

func (p *playback) close() error {
	p.driver.close()
	return closeTakes(p.takes)
}

func closeTakes(takes []*take) (err error) {
	for _, t := range takes {
		t.stage.trace.Close()
		err = errors.Join(err, t.stage.sim.Close())
	}
	return err
}

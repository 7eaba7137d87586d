package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

// Player re-simulates a replay, and checks each tick against its recorded hash.
// It is for one goroutine at a time; any may read its Sim.
type Player struct {
	replay *Replay
	sim    *sim.Sim
	track  *track
	// The state that the player left the simulation in. The track is a tick further
	// on after a step that failed.
	tick cadence.Tick
	hash uint64
	// stuck is a mismatch or a failed read, which only a keyframe gets past.
	stuck error
}

// NewPlayer returns a player at the first tick. It refuses a config whose rules
// are not the replay's, naming each difference. Config.Setup and Config.Seed are
// not used, and owned systems are not run: their blocks are in the replay. Call
// Close when done.
func NewPlayer(r *Replay, config sim.Config) (*Player, error) {
	rules, err := rulesOf(config)
	if err != nil {
		return nil, err
	}
	if err := r.Start.Rules.Check(rules); err != nil {
		return nil, fmt.Errorf("cannot play the replay: %w", err)
	}
	start, err := r.Keyframe(r.Start.Tick)
	if err != nil {
		return nil, err
	}
	config.Follower = true
	s, _, err := sim.Open(config, start)
	if err != nil {
		return nil, err
	}
	return &Player{replay: r, sim: s, track: r.trackAfter(0), tick: start.Tick, hash: start.Hash}, nil
}

// rulesOf runs none of the game's code.
func rulesOf(config sim.Config) (save.Rules, error) {
	config.Setup, config.Logger, config.Jitter = nil, slog.New(slog.DiscardHandler), 0
	config.Systems = slices.Clone(config.Systems)
	for i := range config.Systems {
		system := &config.Systems[i]
		system.Run = func(context.Context, *harvester.Window) error { return nil }
		system.Inbox, system.Snapshot, system.Restore, system.Close = nil, nil, nil, nil
	}
	s, err := sim.New(config)
	if err != nil {
		return nil, err
	}
	return s.Rules(), s.Close()
}

// Sim returns the simulation, for its tick, views, realms and saves. It is the same
// one for the player's whole life. After anything else has moved it, only Seek works.
func (p *Player) Sim() *sim.Sim { return p.sim }

// Close closes the simulation, and not the replay.
func (p *Player) Close() error { return p.sim.Close() }

// Step plays one tick, waiting for late systems as Sim.StepWait does. The error is
// io.EOF after the last tick, and a *Mismatch if the hash is not the recorded one.
//
// To find a mismatch's fields, Step runs on to the next keyframe and then loads
// the differing state again. It gives the same error until a Seek.
func (p *Player) Step(ctx context.Context) error {
	if err := p.ready(); err != nil {
		return err
	}
	if p.tick == p.replay.Last {
		return io.EOF
	}
	if err := p.step(ctx); err != nil {
		return err
	}
	if p.hash != p.track.hash {
		p.stuck = p.mismatch(ctx)
	}
	return p.stuck
}

func (p *Player) ready() error {
	if p.stuck == nil && p.sim.Hash() != p.hash {
		return errors.New("the player's simulation was moved by something else: call Seek")
	}
	return p.stuck
}

func (p *Player) step(ctx context.Context) error {
	if p.track.tick == p.tick {
		if p.stuck = p.track.next(); p.stuck != nil {
			return p.stuck
		}
	}
	for _, x := range p.track.extras {
		verdict, err := x.verdict(p.track.tick)
		if err == nil {
			err = p.sim.Accept(verdict)
		}
		if err != nil {
			return fmt.Errorf("cannot play tick %d: %w", p.track.tick, err)
		}
	}
	if err := p.sim.StepWait(ctx, p.track.inputs...); err != nil {
		return fmt.Errorf("cannot play tick %d: %w", p.track.tick, err)
	}
	p.tick, p.hash = p.track.tick, p.sim.Hash()
	return nil
}

// FastForward plays, and so checks, every tick up to a later one. If progress is
// not nil it is told each tick. When ctx ends, the player stays where it has got to.
func (p *Player) FastForward(ctx context.Context, to cadence.Tick, progress func(cadence.Tick)) error {
	if err := p.replay.holds(to); err != nil {
		return err
	}
	if err := p.ready(); err != nil {
		return err
	}
	if to < p.tick {
		return fmt.Errorf("tick %d is behind the player's tick %d: use Seek", to, p.tick)
	}
	for p.tick < to {
		if ctx.Err() != nil {
			return fmt.Errorf("stopped at tick %d of %d: %w", p.tick, to, context.Cause(ctx))
		}
		if err := p.Step(ctx); err != nil {
			return err
		}
		if progress != nil {
			progress(p.tick)
		}
	}
	return nil
}

// Seek goes to any tick, by way of the last keyframe up to it unless the player is
// nearer. Only the ticks that it then plays are checked, and told to progress.
func (p *Player) Seek(ctx context.Context, to cadence.Tick, progress func(cadence.Tick)) error {
	if err := p.replay.holds(to); err != nil {
		return err
	}
	keyframe := p.replay.keyframeUpTo(to)
	if from := p.replay.Keyframes[keyframe]; p.tick > to || p.tick < from || p.ready() != nil {
		state, err := p.replay.Keyframe(from)
		if err == nil {
			_, err = p.sim.Load(state)
		}
		if err != nil {
			return err
		}
		p.track, p.tick, p.hash, p.stuck = p.replay.trackAfter(keyframe), from, state.Hash, nil
	}
	return p.FastForward(ctx, to, progress)
}

func (p *Player) mismatch(ctx context.Context) *Mismatch {
	m := &Mismatch{Tick: p.tick, Earliest: true, A: hex(p.track.hash), B: hex(p.hash), played: true}
	if view, err := p.sim.Pin(); err == nil {
		fragments := view.Fragments()
		m.Fragments = differing(p.replay.fragments, p.track.marks, namesOf(fragments), marksOf(fragments))
		view.Release()
	}
	if err := p.findFields(ctx, m); err != nil {
		m.Note = err.Error()
	}
	return m
}

func (p *Player) findFields(ctx context.Context, m *Mismatch) (err error) {
	later := p.replay.keyframesFrom(p.tick)
	if len(later) == 0 {
		return errors.New("no keyframe follows, so the fields are not known")
	}
	recorded, err := p.replay.Keyframe(later[0])
	if err != nil {
		return err
	}
	here, err := p.sim.Save()
	if err != nil {
		return err
	}
	defer func() {
		if p.tick != here.Tick {
			_, failure := p.sim.Load(here)
			err = errors.Join(err, failure)
		}
	}()
	for p.tick < recorded.Tick {
		if err = context.Cause(ctx); err == nil {
			err = p.step(ctx)
		}
		if stall, ok := errors.AsType[*harvester.Stall](err); ok {
			return fmt.Errorf("the fields are not known: the next keyframe is at tick %d, and system %q cannot be served on the way there during this call", recorded.Tick, stall.System)
		}
		if err != nil {
			return fmt.Errorf("the next keyframe was not reached, so the fields are not known: %w", err)
		}
	}
	played, err := p.sim.Save()
	if err == nil {
		m.compare(recorded, played)
	}
	return err
}

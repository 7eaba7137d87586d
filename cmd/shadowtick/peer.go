package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/ticklite"
)

// peer is a join that is connected.
type peer struct {
	*joinCmd
	env    *environment
	game   game
	asked  lockstep.Config
	client *online.Client

	seed            uint64 // the room's
	progress        func(cadence.Tick)
	finishRecording func() error
	dropped         bool
	desyncs         int64
}

// joinSummary has the session's stalls in place of the systems'.
type joinSummary struct {
	*summary
	Seat      int   `json:"seat"`
	Rollbacks int64 `json:"rollbacks"`
	Desyncs   int64 `json:"desyncs"`
}

func (p *peer) play() (err error) {
	p.progress, p.finishRecording = reporter(p.env, p.asked.LastTick), func() error { return nil }
	session := p.client.Session()
	stopped := p.explain(p.client.Run(p.env.ctx, p.input, p.frame))
	session.Leave() // which takes back any predictions
	if session.Sim() != nil {
		stopped = errors.Join(stopped, p.outputs().save(session.Sim(), p.game.meta), p.finishRecording(), p.print())
	}
	if err := p.client.Close(); err != nil {
		return errors.Join(stopped, failedCheck{err})
	}
	return stopped
}

// explain also removes the ticket of a seat that is about to be given up.
func (p *peer) explain(err error) error {
	status := p.client.Session().Status()
	if p.Ticket != nil && (err == nil || p.env.ctx.Err() != nil) {
		_ = os.Remove(*p.Ticket) // there may be none yet, and a stale one is refused
	}
	switch {
	case err == nil && status.Tick != p.asked.LastTick:
		return failedCheck{fmt.Errorf("the room was already at tick %d, past --ticks %d: use a later one", status.Tick, p.Ticks)}
	case err == nil:
		return nil
	case p.env.ctx.Err() != nil:
		return fmt.Errorf("interrupted at tick %d of %d", status.Confirmed, p.Ticks)
	case p.client.Session().Sim() != nil || errors.Is(err, lockstep.ErrRemoved):
		return failedCheck{fmt.Errorf("stopped at tick %d of %d: %w", status.Confirmed, p.Ticks, err)}
	case errors.Is(err, lockstep.ErrRefused) && p.asked.Ticket != lockstep.Ticket{}:
		return fmt.Errorf("%w; if %s is from an earlier game, delete it", err, *p.Ticket)
	}
	return err
}

// input depends only on the seed, the seat and the tick, and changes on every tick.
func (p *peer) input(from cadence.Tick) (in ticklite.Input) {
	random := fixed.NewRand(p.seed, uint64(from+1), uint64(p.client.Session().Status().Seat))
	in.Held.Sticks[0], in.Held.Buttons = random.Direction(), uint64(random.IntN(16))
	if p.game.scene == nil && random.IntN(arena.Rate) == 0 {
		in.Orders = []ticklite.Order{arena.Rally.Order(random.Direction().Scale(fixed.Int(10)))}
	}
	return in
}

func (p *peer) frame() error {
	session := p.client.Session()
	if cause := p.client.Dropped(); p.dropped != (cause != nil) {
		if p.dropped = !p.dropped; p.dropped {
			fmt.Fprintf(p.env.stderr, "warning: reconnecting, after: %v\n", cause)
		}
	}
	for event, ok := session.Event(); ok; event, ok = session.Event() {
		if err := p.hear(event); err != nil {
			return err
		}
		if event.Kind != lockstep.Refused { // the command's error says it
			fmt.Fprintln(p.env.stderr, event)
		}
	}
	if session.Sim() != nil {
		p.progress(session.Status().Confirmed)
	}
	return nil
}

func (p *peer) hear(event lockstep.Event) error {
	status := p.client.Session().Status()
	switch event.Kind {
	case lockstep.Welcomed:
		own := strings.TrimPrefix(string(p.asked.Meta), roomMetaPrefix)
		if played, ok := strings.CutPrefix(string(status.Meta), roomMetaPrefix); ok && played != own {
			return fmt.Errorf("the room plays %.128q, and this peer %q: name the same scene or --agents", played, own)
		}
		p.client.Session().Ready()
		if !p.Spectate && (status.Delay != p.Delay || status.Depth != p.Depth || status.Players != cmp.Or(p.asked.Players, status.Players)) {
			fmt.Fprintf(p.env.stderr, "warning: the room was made with --players %d --delay %d --depth %d, and those hold\n", status.Players, status.Delay, status.Depth)
		}
		if p.Ticket != nil {
			return writeTicket(*p.Ticket, status.Ticket)
		}
	case lockstep.Started:
		return p.start()
	case lockstep.Desynced:
		p.desyncs++
	case lockstep.Resynced:
		if p.Record != nil { // the load has ended the recording
			return p.start()
		}
	}
	return nil
}

// start begins at the current state, and replaces any recording so far.
func (p *peer) start() error {
	s := p.client.Session().Sim()
	state, err := s.Save()
	if err != nil {
		return err
	}
	if p.seed = state.Seed; p.Sim.Seed != nil && *p.Sim.Seed != p.seed {
		fmt.Fprintf(p.env.stderr, "warning: the room was made with --seed %d, and that holds\n", p.seed)
	}
	if p.finishRecording() != nil {
		fmt.Fprintf(p.env.stderr, "warning: --record: a replay cannot span a resync, so %s starts again at tick %d\n", *p.Record, state.Tick)
	}
	finish, err := p.outputs().record(s, replay.Options{Meta: p.game.meta, FinalOnly: true})
	if p.finishRecording = finish; err != nil {
		p.finishRecording = func() error { return nil }
	}
	return err
}

func (p *peer) print() error {
	status := p.client.Session().Status()
	result, err := summarize(p.client.Session().Sim(), p.Systems, p.Bodies)
	if err != nil {
		return err
	}
	if result.Stalls = status.Stalls; p.JSON {
		return writeJSON(p.env.stdout, joinSummary{result, status.Seat, status.Rollbacks, p.desyncs})
	}
	return result.writeText(p.env.stdout, fmt.Sprintf("seat\t%d\nrollbacks\t%d\ndesyncs\t%d\n", status.Seat, status.Rollbacks, p.desyncs))
}

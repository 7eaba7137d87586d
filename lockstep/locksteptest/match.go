package locksteptest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
)

// Both are simulated time.
const (
	// longestFrame is between two turns, unless a tick is shorter.
	longestFrame = 5 * time.Millisecond
	// deadlock is how long a room may agree on nothing new. The relay's own timeouts
	// come first, and give a reason.
	deadlock = 2 * time.Minute
)

// match is a relay and its peers on one simulated network.
type match struct {
	t       simtest.T
	options Options
	net     *netsim.Network
	frame   time.Duration
	peers   []*peer
	// desync is the first. The room plays on until its report comes.
	desync error
}

func (m *match) open(game func() sim.Config) error {
	o := m.options
	if game == nil {
		return errors.New("game is nil: pass a function that returns the game's sim.Config")
	}
	if err := o.check(); err != nil {
		return err
	}
	relay, err := room.New(room.Limits{Seats: lockstep.MaxSeats})
	if err != nil {
		return err
	}
	m.net = netsim.New(o.Seed)
	for range o.Players {
		config := lockstep.Config{Game: game(), Room: "test", Players: o.Players, Delay: o.Delay, Depth: o.Depth, LastTick: cadence.Tick(o.Ticks)}
		p, err := newPeer(config)
		if err != nil {
			return err
		}
		m.peers = append(m.peers, p)
		p.up, p.down = m.net.Pipe(netsim.Conditions{Delay: o.Latency, Jitter: o.Jitter, Loss: o.LossPercent})
		if p.conn, err = relay.Open(false, nil, 0); err != nil {
			return err
		}
		m.frame = min(longestFrame, time.Second/time.Duration(cmp.Or(config.Game.Rate, cadence.DefaultRate)))
	}
	return nil
}

func (m *match) play() ([]lockstep.Status, error) {
	var agreed cadence.Tick
	statuses := make([]lockstep.Status, len(m.peers))
	for since := m.net.Now(); m.net.Now()-since < deadlock; {
		if err := m.turn(); err != nil {
			return nil, errors.Join(m.desync, err)
		}
		for i, p := range m.peers {
			if statuses[i] = p.session.Status(); statuses[i].Agreed > agreed {
				agreed, since = statuses[i].Agreed, m.net.Now()
			}
		}
		if !slices.ContainsFunc(statuses, func(st lockstep.Status) bool { return st.Phase != lockstep.Finished }) {
			slices.SortFunc(statuses, func(a, b lockstep.Status) int { return a.Seat - b.Seat })
			return statuses, m.desync
		}
	}
	return nil, errors.Join(m.desync, fmt.Errorf("the room has agreed on nothing after tick %d for %v of simulated time", agreed, deadlock))
}

// turn moves the clock by a frame, and lets the relay and each peer act.
func (m *match) turn() error {
	m.net.Advance(m.frame)
	for _, p := range m.peers {
		p.down.Deliver(p.conn.Receive)
	}
	for _, p := range m.peers {
		p.down.Collect(p.conn.Packet)
		err := p.turn(m.net.Now(), m.options)
		if err = cmp.Or(m.hear(p), err); err == nil {
			err = p.awaitSystems(m.t.Context())
		}
		if err != nil {
			return fmt.Errorf("seat %d: %w", p.session.Status().Seat, err)
		}
	}
	return nil
}

// hear returns the first of a peer's events that ends the check.
func (m *match) hear(p *peer) error {
	for e, ok := p.session.Event(); ok; e, ok = p.session.Event() {
		_, failed := errors.AsType[*harvester.Error](e.Err)
		switch {
		case failed, e.Kind == lockstep.Diagnosed, e.Kind == lockstep.Rejected:
			return errors.New(e.String())
		case e.Kind == lockstep.Desynced:
			m.desync = cmp.Or(m.desync, errors.New(e.String()))
		case e.Kind == lockstep.Warning:
			m.t.Logf("locksteptest: seat %d: %v", p.session.Status().Seat, e)
		}
	}
	return nil
}

func (m *match) close() (err error) {
	for _, p := range m.peers {
		err = errors.Join(err, p.session.Close())
	}
	return err
}

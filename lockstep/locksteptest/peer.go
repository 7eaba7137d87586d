package locksteptest

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/ticklite"
)

// A wait for a system yields so many times, which is enough for a quick one, and then
// looks again after each poll of real time.
const (
	yields = 16
	poll   = 200 * time.Microsecond
)

// peer is a session and its connection.
type peer struct {
	session *lockstep.Session
	// up and down are the peer's and the relay's end of its pipe.
	up, down *netsim.End
	conn     *room.Conn
	timeouts map[string]time.Duration // by system
}

func newPeer(config lockstep.Config) (p *peer, err error) {
	p = &peer{timeouts: map[string]time.Duration{}}
	for _, s := range config.Game.Systems {
		if s.Inbox != nil {
			return nil, fmt.Errorf("system %q has an Inbox, which no one serves in a check: give it a Run that calls the same code", s.Name)
		}
		p.timeouts[s.Name] = s.Timeout
	}
	p.session, err = lockstep.New(config, 0)
	return p, err
}

func (p *peer) turn(now time.Duration, options Options) (err error) {
	p.up.Deliver(func(packet []byte, now time.Duration) { err = cmp.Or(err, p.session.Receive(packet, now)) })
	err = cmp.Or(err, p.session.Advance(now, func(from cadence.Tick) ticklite.Input {
		return options.input(p.session.Status().Seat, from)
	}))
	p.up.Collect(p.session.Packet)
	return err
}

// awaitSystems waits in real time until no window is open. Otherwise the simulated
// clock would race past a slow system, and the room would give its window up.
func (p *peer) awaitSystems(ctx context.Context) error {
	var last harvester.Stats
	for since, looks := time.Now(), 0; ctx.Err() == nil; looks++ {
		s := p.session.Sim()
		if s == nil {
			return nil
		}
		all := s.Stats()
		i := slices.IndexFunc(all, func(st harvester.Stats) bool { return st.Open > 0 })
		if i < 0 {
			return nil
		}
		if all[i].System != last.System || all[i].Open < last.Open {
			last, since = all[i], time.Now()
		}
		switch timeout := cmp.Or(p.timeouts[last.System], harvester.DefaultTimeout); {
		case time.Since(since) > timeout:
			return fmt.Errorf("system %q is still running after %v, at tick %d: make it return, or raise System.Timeout", last.System, timeout, s.Tick())
		case looks < yields:
			runtime.Gosched()
		default:
			time.Sleep(poll)
		}
	}
	return context.Cause(ctx)
}

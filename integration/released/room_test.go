package released_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// In the match, peers 0 and 1 start, pause and change the delay. Peer 2 joins late,
// desyncs and is mended. Peer 3 watches, peer 4 has the wrong token, and peer 0 leaves
// and so hands over its system.
const matchTime, matchTicks = 4 * time.Second, 80

var arrivals = []time.Duration{0, 2 * beat, 700 * time.Millisecond, 300 * time.Millisecond, 100 * time.Millisecond}

// peer is a session that follows the match's script.
type peer struct {
	*lockstep.Session
	tap
	number int
	story  []string
}

func newPeer(t *testing.T, number int) *peer {
	adder := func(amount func(cadence.Tick) int64) func(context.Context, *harvester.Window) error {
		return func(_ context.Context, w *harvester.Window) error {
			return w.Batch(0, func(b *harvester.Batch) { attributes.AddGlobal(b, score, amount(w.Tick())) })
		}
	}
	faulty := number == 2
	config := lockstep.Config{
		Room: "den", Token: "open", Players: 2, Seats: 3, Delay: 2, Depth: 4, Meta: []byte("docks"),
		Spectate: number == 3, Reliable: true, LastTick: matchTicks,
		Game: sim.Config{
			Rate: 30, Seed: 5, Definitions: []sim.Definition{score, mines, dig}, Workers: 1, Logger: slog.New(slog.DiscardHandler),
			Setup: func(w *ticklite.Writer) { mines.Add(w, mine{Yield: 1}) },
			Systems: []harvester.System{
				{Name: "owned", Mode: harvester.Owned, Offset: 3, Run: adder(func(tick cadence.Tick) int64 { return int64(tick) })},
				{Name: "mirrored", Run: adder(func(tick cadence.Tick) int64 {
					if faulty && tick == 32 {
						faulty = false
						return 2
					}
					return 1
				})},
			},
		},
	}
	if number > 0 { // the room's maker decides these
		config.Delay, config.Depth, config.Meta, config.Game.Seed = 1, 0, nil, 0
	}
	if number == 4 {
		config.Token = "wrong"
	}
	s := must(lockstep.New(config, arrivals[number]))
	t.Cleanup(func() { ok(s.Close()) })
	receive := func(packet []byte, now time.Duration) { ok(s.Receive(packet, now)) }
	return &peer{Session: s, tap: tap{link.New(link.Config{Reliable: true}, arrivals[number]), s.Packet, receive}, number: number}
}

// turn gives the peer the relay's messages, and returns its own.
func (p *peer) turn(messages [][]byte, now time.Duration) [][]byte {
	p.say(messages, now)
	switch at := now.Milliseconds(); {
	case p.number == 1 && at == 200:
		ok(p.Pause())
	case p.number == 1 && at == 450:
		ok(p.Resume())
	case p.number == 0 && at == 550:
		ok(p.SetDelay(3))
	case p.number == 0 && at == 2200:
		p.Leave()
	}
	_ = p.Advance(now, func(tick cadence.Tick) (in ticklite.Input) { // the story tells how it ends
		in.Held.Buttons, in.Held.Sticks[p.number] = uint64(tick/5), fixed.Vec{X: fixed.Q32(tick/9) * fixed.Half, Y: -1}
		if tick%20 == 10 {
			in.Orders = []ticklite.Order{dig.Order(site{int32(p.number), 2})}
		}
		return in
	})
	synctest.Wait() // so that systems take no time
	for e, more := p.Event(); more; e, more = p.Event() {
		if e.Kind != lockstep.Warning {
			p.story = append(p.story, fmt.Sprintf("peer %d: %v, tick %d, seat %d", p.number, e.Kind, e.Tick, e.Seat))
		}
	}
	return p.hear(now)
}

func connect(relay *room.Relay, now time.Duration) tap {
	conn := must(relay.Open(true, nil, now))
	return tap{link.New(link.Config{Reliable: true}, now), conn.Packet, conn.Receive}
}

// serve runs a relay for the match. Each connection's turn takes the relay's messages and gives the peer's.
func serve(t *testing.T, turn func(conn int, messages [][]byte, now time.Duration) [][]byte) (all transcript) {
	fixSecrets(t)
	relay, taps := must(room.New(room.Limits{})), make([]tap, len(arrivals))
	for now := time.Duration(0); now < matchTime; now += beat {
		for conn, arrival := range arrivals {
			if now < arrival {
				continue
			} else if now == arrival {
				taps[conn] = connect(relay, now)
			}
			heard := taps[conn].hear(now)
			said := turn(conn, heard, now)
			taps[conn].say(said, now)
			for i, m := range slices.Concat(heard, said) {
				all = append(all, passage{now, conn, map[bool]string{true: "relay", false: "peer"}[i < len(heard)], m})
			}
		}
	}
	return all
}

func releasedMatch(t *testing.T) transcript {
	return parseTranscript(frozen.Made(t, "v1/made/match.txt", func() (text []byte) {
		synctest.Test(t, func(t *testing.T) {
			var peers []*peer
			for number := range arrivals {
				peers = append(peers, newPeer(t, number))
			}
			text = serve(t, func(conn int, messages [][]byte, now time.Duration) [][]byte { return peers[conn].turn(messages, now) }).text()
		})
		return text
	}))
}

// gist leaves out what a relay may change: the times, its advice on pace, and its words.
func gist(all transcript) (messages []string) {
	for _, p := range all {
		if p.message[0] == kindRefuse {
			p.message = p.message[:2]
		}
		if p.message[0] != kindLead {
			messages = append(messages, fmt.Sprintf("%x", p.message))
		}
	}
	return append(messages, "the end")
}

func TestTheRelayServesReleasedPeersAsBefore(t *testing.T) {
	released := releasedMatch(t)
	var scripts []transcript
	for conn := range arrivals {
		scripts = append(scripts, released.of(conn, "peer"))
	}
	today := serve(t, func(conn int, _ [][]byte, now time.Duration) [][]byte { return scripts[conn].due(now) })
	for conn := range arrivals {
		got := gist(today.of(conn, "relay"))
		for i, want := range gist(released.of(conn, "relay")) {
			if got[i] != want {
				t.Errorf("message %d to peer %d is %.60s, not %.60s: %s", i, conn, got[i], want, frozen.Advice)
				break
			}
		}
	}
}

func TestPeersPlayOnAReleasedRelayAsBefore(t *testing.T) {
	released := releasedMatch(t)
	var stories []string
	synctest.Test(t, func(t *testing.T) {
		for number, arrival := range arrivals {
			p, script := newPeer(t, number), released.of(number, "relay")
			var said [][]byte
			for now := arrival; now < matchTime; now += beat {
				said = append(said, p.turn(script.due(now), now)...)
			}
			end := p.Status()
			stories = append(append(stories, p.story...),
				fmt.Sprintf("peer %d says hello with %x", number, said[0]),
				fmt.Sprintf("peer %d is %v, with tick %d agreed at hash %016x", number, end.Phase, end.Agreed, end.Hash))
		}
	})
	frozen.Facts(t, "v1/made/match.story.txt", stories)
}

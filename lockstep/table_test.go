package lockstep_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const ms = time.Millisecond

var seedCount = flag.Int("seeds", 0, "how many seeds each network scenario runs, if not its own few")

// eachSeed runs a scenario on so many seeds, or a quarter of them under -short.
func eachSeed(t *testing.T, count int, scenario func(t *testing.T, seed uint64)) {
	t.Helper()
	if testing.Short() {
		count = (count + 3) / 4
	}
	if *seedCount > 0 {
		count = *seedCount
	}
	for seed := range uint64(count) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { scenario(t, seed) })
	}
}

// table is a relay and its peers on one simulated network and clock. Change its
// settings before the first join.
type table struct {
	t *testing.T
	// config is what each peer starts from, and path how it reaches the relay.
	config lockstep.Config
	path   netsim.Conditions
	limits room.Limits
	// input is each player's script. The default is restless.
	input func(seat int, tick cadence.Tick) ticklite.Input
	// frame is how far the clock moves between two turns of everyone.
	frame time.Duration
	// afterTurn, if set, follows each peer's Advance. In a synctest bubble,
	// synctest.Wait here lets systems finish in no simulated time.
	afterTurn func(*peer)

	net   *netsim.Network
	relay *room.Relay
	peers []*peer
	twin  twin
}

// newTable sets a table for the toy game, unless config has another.
func newTable(t *testing.T, seed uint64, path netsim.Conditions, config lockstep.Config) *table {
	t.Helper()
	if config.Game.Definitions == nil {
		config.Game = toy()
	}
	config.Room, config.Game.Seed, config.Reliable = "table", seed, path.Reliable
	return &table{t: t, config: config, path: path, input: restless(seed), frame: 5 * ms, net: netsim.New(seed), twin: newTwin()}
}

// peer is a session and its connection.
type peer struct {
	*lockstep.Session
	table *table
	// up and down are the peer's and the relay's end of its pipe.
	up, down *netsim.End
	conn     *room.Conn

	// frozen takes no turns, as a process that hangs or is killed. deaf takes no
	// packets, and idle passes them but never calls Advance.
	frozen, deaf, idle bool
	// slow is how many parts in a million its clock loses.
	slow time.Duration
	// onEvent, if set, hears each event before any further step.
	onEvent func(lockstep.Event)

	err    error
	events []lockstep.Event
	// hashes are of the ticks that it confirmed, the latest take of each.
	hashes map[cadence.Tick]uint64
	// trusted is false for one that is meant to differ from the twin.
	trusted bool
	// stints is the inputs that it gave, split at each resync.
	stints [][]given
}

// join adds a peer, with the table's config after some changes.
func (tb *table) join(changes ...func(*lockstep.Config)) *peer {
	tb.t.Helper()
	p, err := tb.tryJoin(changes...)
	tb.must(err)
	return p
}

func (tb *table) tryJoin(changes ...func(*lockstep.Config)) (*peer, error) {
	config := tb.config
	for _, change := range changes {
		change(&config)
	}
	session, err := lockstep.New(config, tb.net.Now())
	if err != nil {
		return nil, err
	}
	tb.t.Cleanup(func() { tb.must(session.Close()) })
	p := &peer{Session: session, table: tb, hashes: map[cadence.Tick]uint64{}, trusted: true, stints: make([][]given, 1)}
	p.up, p.down, p.conn = tb.dial()
	tb.peers = append(tb.peers, p)
	return p, nil
}

func spectate(c *lockstep.Config) { c.Spectate = true }

// seat adds the room's players, so that the nth has seat n.
func (tb *table) seat(players int) []*peer {
	tb.t.Helper()
	tb.config.Players = players
	for range players {
		tb.admit(tb.join())
	}
	return slices.Clone(tb.peers[len(tb.peers)-players:])
}

// admit runs until the relay has answered a peer.
func (tb *table) admit(p *peer) *peer {
	tb.t.Helper()
	tb.until("an answer at the door", func() bool { return p.Status().Phase != lockstep.Connecting })
	return p
}

func (tb *table) dial() (up, down *netsim.End, conn *room.Conn) {
	var err error
	if tb.relay == nil {
		tb.relay, err = room.New(tb.limits)
		tb.must(err)
	}
	up, down = tb.net.Pipe(tb.path)
	conn, err = tb.relay.Open(tb.path.Reliable, nil, tb.net.Now())
	tb.must(err)
	return up, down, conn
}

func (tb *table) must(err error) {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
}

// turn moves the clock by a frame, and lets the relay and each peer act.
func (tb *table) turn() {
	tb.net.Advance(tb.frame)
	for _, p := range tb.peers {
		p.down.Deliver(p.conn.Receive)
	}
	for _, p := range tb.peers {
		p.down.Collect(p.conn.Packet)
		if p.conn.Done() {
			p.conn.Close(tb.net.Now())
		}
		if !p.frozen {
			p.turn()
		}
	}
}

func (p *peer) now() time.Duration {
	now := p.table.net.Now()
	return now - now*p.slow/1e6
}

func (p *peer) turn() {
	tb := p.table
	if !p.deaf {
		p.up.Deliver(func(data []byte, _ time.Duration) { tb.must(p.Receive(data, p.now())) })
	}
	if !p.idle {
		p.err = p.Advance(p.now(), p.sample)
	}
	for e, ok := p.Event(); ok; e, ok = p.Event() {
		p.events = append(p.events, e)
		if tb.twin.hear(p, e); p.onEvent != nil {
			p.onEvent(e)
		}
	}
	if tb.afterTurn != nil {
		tb.afterTurn(p)
	}
	p.up.Collect(func(buffer []byte, _ time.Duration) []byte { return p.Packet(buffer, p.now()) })
}

// sample asks the script by the tick that the step makes, as events name it.
func (p *peer) sample(from cadence.Tick) ticklite.Input {
	seat, tick := p.Status().Seat, from+1
	input := p.table.input(seat, tick)
	stint := &p.stints[len(p.stints)-1]
	*stint = append(*stint, given{seatTick{seat, tick}, input})
	return input
}

// reconnect gives a peer a new connection. The relay is not told that the old is gone.
func (p *peer) reconnect() {
	p.table.t.Helper()
	p.table.must(p.Reconnect(p.now()))
	p.up, p.down, p.conn = p.table.dial()
	p.frozen, p.err = false, nil
}

// heard returns a peer's events of a kind.
func (p *peer) heard(kind lockstep.EventKind) []lockstep.Event {
	return slices.DeleteFunc(slices.Clone(p.events), func(e lockstep.Event) bool { return e.Kind != kind })
}

// heardOnce returns a peer's one event of a kind.
func (p *peer) heardOnce(kind lockstep.EventKind) lockstep.Event {
	p.table.t.Helper()
	events := p.heard(kind)
	if len(events) != 1 {
		p.table.t.Fatalf("want one event %q, and got %v\n%v", kind, events, p.table)
	}
	return events[0]
}

// run lets some simulated time pass.
func (tb *table) run(d time.Duration) {
	for end := tb.net.Now() + d; tb.net.Now() < end; {
		tb.turn()
	}
}

// until runs until something holds. Five simulated minutes without it are a deadlock.
func (tb *table) until(what string, holds func() bool) {
	tb.t.Helper()
	for end := tb.net.Now() + 5*time.Minute; !holds(); tb.turn() {
		if tb.net.Now() > end {
			tb.t.Fatalf("still waiting for %s\n%v", what, tb)
		}
	}
}

// playTo runs until some peers, by default all, know that a tick is agreed. None of
// them may end on the way.
func (tb *table) playTo(tick cadence.Tick, peers ...*peer) {
	tb.t.Helper()
	if peers == nil {
		peers = tb.peers
	}
	tb.until(fmt.Sprint("tick ", tick), func() bool {
		return !slices.ContainsFunc(peers, func(p *peer) bool {
			if p.err != nil {
				tb.t.Fatalf("seat %d ended before tick %d: %v\n%v", p.Status().Seat, tick, p.err, tb)
			}
			return p.Status().Agreed < tick
		})
	})
}

// potAt returns the toy game's pot as a simulation has it at a tick.
func potAt(t *testing.T, s *sim.Sim, tick cadence.Tick) (state potState) {
	t.Helper()
	view, err := s.PinAt(tick)
	if err != nil {
		t.Fatal(err)
	}
	defer view.Release()
	for _, p := range pot.All(view) {
		state = p
	}
	return state
}

func (tb *table) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "at %v:", tb.net.Now())
	for i, p := range tb.peers {
		st := p.Status()
		fmt.Fprintf(&text, "\npeer %d, seat %d: %v, tick %d, confirmed %d, agreed %d, error %v\n\t%v",
			i, st.Seat, st.Phase, st.Tick, st.Confirmed, st.Agreed, p.err, p.events[max(len(p.events)-12, 0):])
	}
	return text.String()
}

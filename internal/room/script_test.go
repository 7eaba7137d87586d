package room

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

const timeout = time.Second

// floor is what scripts play on: a relay, a clock and members on perfect links.
type floor struct {
	*testing.T
	relay   *Relay
	now     time.Duration
	members []*member
}

type member struct {
	floor   *floor
	conn    *Conn
	link    *link.Link
	encoder wire.Encoder
	decoder wire.Decoder
	welcome wire.Welcome
	inbox   []wire.Message

	deaf, mute bool
}

func newFloor(t *testing.T, limits Limits) *floor {
	if limits.Timeout == 0 {
		limits.Timeout = timeout
	}
	relay, err := New(limits)
	if err != nil {
		t.Fatal(err)
	}
	return &floor{T: t, relay: relay}
}

func hello(players int, changes ...func(*wire.Hello)) *wire.Hello {
	h := &wire.Hello{
		Room: "r", Token: "sesame", Rules: []wire.Rule{{Name: "rate", Value: "60"}, {Name: wire.FloatRule, Value: "f1"}},
		Terms: wire.Terms{Players: players, Seats: 4, Rate: 60, Delay: 3},
	}
	for _, change := range changes {
		change(h)
	}
	return h
}

func withAI(h *wire.Hello)              { h.Systems = []wire.System{{Name: "ai", Width: 4}} }
func spectating(h *wire.Hello)          { h.Spectate = true }
func removing(h *wire.Hello)            { h.Terms.Policy = wire.Remove }
func (m *member) reclaim(h *wire.Hello) { h.Seat, h.Secret = m.welcome.Seat, m.welcome.Secret }

func (f *floor) connect() *member {
	f.Helper()
	conn, err := f.relay.Open(true, nil, f.now)
	if err != nil {
		f.Fatal(err)
	}
	m := &member{floor: f, conn: conn, link: link.New(link.Config{Reliable: true}, f.now)}
	f.members = append(f.members, m)
	return m
}

func (f *floor) knock(h *wire.Hello) *member { return f.connect().say(h) }

// enter gets a member as far as Ready.
func (f *floor) enter(h *wire.Hello) *member {
	f.Helper()
	m := f.knock(h)
	m.welcome = *find[*wire.Welcome](m)
	return m.say(&wire.Ready{})
}

// game starts a room whose players have agreed on tick 0, and read all so far.
func (f *floor) game(players int, changes ...func(*wire.Hello)) (all []*member) {
	f.Helper()
	for range players {
		all = append(all, f.enter(hello(players, changes...)))
	}
	hashes(0, 0, all...)
	forget(all...)
	return all
}

func forget(members ...*member) {
	for _, m := range members {
		m.inbox = nil
	}
}

func inputs(from, to cadence.Tick, members ...*member) {
	for tick := from; tick <= to; tick++ {
		for _, m := range members {
			m.say(&wire.Input{Seat: m.welcome.Seat, Tick: tick})
		}
	}
}

func hashOf(tick cadence.Tick) uint64 { return 1000 + uint64(tick) }

func hashes(from, to cadence.Tick, members ...*member) {
	for tick := from; tick <= to; tick++ {
		for _, m := range members {
			m.say(&wire.Hash{Tick: tick, Hash: hashOf(tick)})
		}
	}
}

// play takes all the players through some ticks, and forgets what they were told.
func play(from, to cadence.Tick, members ...*member) {
	inputs(from, to, members...)
	hashes(from, to, members...)
	forget(members...)
}

func (m *member) say(messages ...wire.Message) *member {
	m.floor.Helper()
	for _, message := range messages {
		data, err := m.encoder.Append(nil, message)
		if err != nil {
			m.floor.Fatal(err)
		}
		m.queue(data)
	}
	m.floor.flush()
	return m
}

func (m *member) queue(data []byte) {
	if err := m.link.Send(link.Urgent, data); err != nil {
		m.floor.Fatal(err)
	}
}

// give answers the oldest WantSave, which must be for a tick.
func (m *member) give(tick cadence.Tick, save string) {
	m.floor.Helper()
	if want := find[*wire.WantSave](m); want.Tick != tick {
		m.floor.Fatalf("a save of tick %d is wanted, not %d", want.Tick, tick)
	}
	for _, chunk := range wire.Cut(tick, []byte(save)) {
		m.say(chunk)
	}
	m.floor.wait(100 * time.Millisecond)
}

func (m *member) exchange(buffer []byte) (moved bool) {
	f := m.floor
	if packet := m.link.Packet(buffer, f.now); packet != nil && !m.mute {
		m.conn.Receive(packet, f.now)
		moved = true
	}
	if packet := m.conn.Packet(buffer, f.now); packet != nil && !m.deaf {
		if err := m.link.Receive(packet, f.now); err != nil {
			f.Fatal(err)
		}
		moved = true
	}
	for data, ok := m.link.Next(); ok; data, ok = m.link.Next() {
		message, err := m.decoder.Decode(data)
		if err != nil {
			f.Fatal(err)
		}
		m.inbox = append(m.inbox, message)
	}
	return moved
}

func (f *floor) flush() {
	buffer := make([]byte, link.MaxPacket)
	for moved := true; moved; {
		moved = false
		for _, m := range f.members {
			moved = m.exchange(buffer) || moved
		}
	}
}

func (f *floor) wait(d time.Duration) {
	for end := f.now + d; f.now < end; {
		f.now += 10 * time.Millisecond
		f.flush()
	}
}

func is[T wire.Message](m wire.Message) bool {
	_, ok := m.(T)
	return ok
}

func has[T wire.Message](m *member) bool { return slices.ContainsFunc(m.inbox, is[T]) }

// find takes the oldest message of a type out of the inbox.
func find[T wire.Message](m *member) T {
	m.floor.Helper()
	i := slices.IndexFunc(m.inbox, is[T])
	if i < 0 {
		m.floor.Fatalf("seat %d has no %T in %s", m.welcome.Seat, *new(T), show(m.inbox))
	}
	found := m.inbox[i].(T)
	m.inbox = slices.Delete(m.inbox, i, i+1)
	return found
}

func show(messages []wire.Message) (text string) {
	for _, m := range messages {
		text += fmt.Sprintf("\n%T%.200s", m, fmt.Sprintf("%+v", m))
	}
	return text
}

// hears empties the inbox, which apart from Leads must hold exactly these.
func (m *member) hears(want ...wire.Message) {
	m.floor.Helper()
	got := slices.DeleteFunc(m.inbox, is[*wire.Lead])
	if m.inbox = nil; len(got)+len(want) > 0 && !cmp.Equal(want, got) {
		m.floor.Fatalf("seat %d heard%s\nand not%s", m.welcome.Seat, show(got), show(want))
	}
}

// gets takes the oldest message of want's type, which must equal it.
func gets[T wire.Message](m *member, want T) {
	m.floor.Helper()
	if got := find[T](m); !cmp.Equal(want, got) {
		m.floor.Fatalf("seat %d got %+v, not %+v", m.welcome.Seat, got, want)
	}
}

func (m *member) refused(reason wire.Reason, detail string) {
	m.floor.Helper()
	if got := find[*wire.Refuse](m); got.Reason != reason || !strings.Contains(got.Detail, detail) {
		m.floor.Fatalf("refused as %v, %q; not as %v, %q", got.Reason, got.Detail, reason, detail)
	}
}

func stay(members ...*member) {
	for _, m := range members {
		m.floor.Helper()
		if refusal := m.conn.Refusal(); refusal != nil {
			m.floor.Fatalf("seat %d was refused: %+v", m.welcome.Seat, refusal)
		}
	}
}

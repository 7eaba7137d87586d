package lockstep_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
)

// puppet is a relay that says what a test tells it to, to one spectator.
type puppet struct {
	t *testing.T
	*lockstep.Session
	link    *link.Link
	encoder wire.Encoder
	decoder wire.Decoder
	now     time.Duration
	heard   []string
	events  []lockstep.Event
}

func newPuppet(t *testing.T, game sim.Config) *puppet {
	t.Helper()
	session, err := lockstep.New(lockstep.Config{Room: "r", Game: game, Spectate: true}, 0)
	p := &puppet{t: t, Session: session, link: link.New(link.Config{}, 0)}
	p.must(err)
	t.Cleanup(func() { p.must(session.Close()) })
	p.must(p.say(&wire.Welcome{Seat: wire.NoSeat, Terms: wire.Terms{Players: 1, Seats: 1, Rate: 120}}))
	return p
}

func (p *puppet) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// say sends some messages, lets 200 ms pass, and returns what Advance last did.
func (p *puppet) say(messages ...wire.Message) (ended error) {
	p.t.Helper()
	for _, m := range messages {
		data, err := p.encoder.Append(nil, m)
		p.must(err)
		p.must(p.link.Send(link.Urgent, data))
	}
	p.heard, p.events = nil, nil
	for range 20 {
		p.now += 10 * ms
		for packet := p.link.Packet(nil, p.now); packet != nil; packet = p.link.Packet(nil, p.now) {
			p.must(p.Receive(packet, p.now))
		}
		ended = p.Advance(p.now, nil)
		for packet := p.Packet(nil, p.now); packet != nil; packet = p.Packet(nil, p.now) {
			p.must(p.link.Receive(packet, p.now))
		}
	}
	for data, ok := p.link.Next(); ok; data, ok = p.link.Next() {
		m, err := p.decoder.Decode(data)
		p.must(err)
		p.heard = append(p.heard, fmt.Sprintf("%T", m))
	}
	for e, ok := p.Event(); ok; e, ok = p.Event() {
		p.events = append(p.events, e)
	}
	return ended
}

func TestAnotherPeersInvalidOrdersAndBlocksAreLeftOut(t *testing.T) {
	p := newPuppet(t, toy(idleSystem(2, 0, harvester.Owned, harvester.Wait)))
	p.must(p.say(&wire.Start{Present: []int{0}}, &wire.Owns{Epoch: 1, Due: 2}))
	p.must(p.say(
		&wire.Input{Tick: 1, Orders: []wire.Order{{Command: "coin", Data: []byte{1}}, wire.Order(coin.Order(7))}},
		&wire.Input{Tick: 2},
		&wire.Verdict{Epoch: 1, Due: 2, Block: []byte("nonsense")},
		&wire.Seal{Tick: 2},
	))
	if got := potAt(t, p.Sim(), 2); got.Coins != 1 || got.Sum != 7 || len(p.events) != 2 {
		t.Fatalf("the pot has %+v, after %v", got, p.events)
	}
	rig.Mentions(t, p.events[0].Err, `not a valid "coin"`)
	rig.Mentions(t, p.events[1].Err, `system "ai"`, "not a valid block")
}

func TestASaveIsLoadedOnlyIfItIsTheAgreedState(t *testing.T) {
	saveOf := func(game sim.Config) ([]byte, uint64) {
		s := rig.New(t, game)
		rig.Steps(t, s, 10)
		var out bytes.Buffer
		file, err := s.Save()
		if err != nil || file.Write(&out) != nil {
			t.Fatal("cannot save: ", err)
		}
		return out.Bytes(), s.Hash()
	}
	good, hash := saveOf(spoiledToy(5, false))
	other, _ := saveOf(spoiledToy(5, true))
	p, snapshot := newPuppet(t, toy()), &wire.Snapshot{Tick: 10, Hash: hash, Present: []int{0}}
	for _, bad := range [][]byte{other, good[:len(good)-9]} {
		p.must(p.say(snapshot, wire.Cut(10, bad)[0]))
		if p.Sim() != nil || !slices.Equal(p.heard, []string{"*wire.NeedSave"}) || p.events[0].Kind != lockstep.Warning {
			t.Fatalf("it answered %v, and told of %v", p.heard, p.events)
		}
	}
	p.must(p.say(wire.Cut(10, good)[0], snapshot)) // the save may overtake its announcement
	if p.Sim().Hash() != hash || !slices.Equal(p.heard, []string{"*wire.Loaded"}) {
		t.Errorf("it answered %v, and told of %v", p.heard, p.events)
	}
}

func TestARelayThatBreaksTheProtocolEndsTheSession(t *testing.T) {
	for name, messages := range map[string][]wire.Message{
		"a seal without its input": {&wire.Seal{Tick: 1}},
		"an input after its seal":  {&wire.Input{Tick: 1}, &wire.Seal{Tick: 1}, &wire.Input{Tick: 1}},
		"a seat that is not there": {&wire.Input{Seat: 1, Tick: 1}},
		"an unknown system":        {&wire.Verdict{Due: 8}},
		"an unknown owner":         {&wire.Owns{Due: 8}},
		"agreement before a seal":  {&wire.Agreed{Tick: 1}},
		"a seat for a spectator":   {&wire.Joined{Tick: 1, You: true}},
		"a second start":           {&wire.Start{}},
		"a chunk out of place":     {&wire.Save{Size: 9, Offset: 3}},
		"a peer's message":         {&wire.Ready{}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPuppet(t, toy())
			p.must(p.say(&wire.Start{Present: []int{0}}))
			rig.Mentions(t, p.say(messages...), "broke the protocol")
			if st := p.Status(); st.Phase != lockstep.Ended || st.Tick != 0 {
				t.Errorf("it is %+v", st)
			}
		})
	}
	p := newPuppet(t, toy())
	rig.Mentions(t, p.say(&wire.Start{}, &wire.Seal{Tick: 1 << 40}), "ticks behind")
}

func TestOneAdvanceTakesABoundedNumberOfSteps(t *testing.T) {
	p := newPuppet(t, toy())
	p.must(p.say(&wire.Start{}))
	steps := map[time.Duration]int{}
	p.Sim().Watch(func(now sim.Progress) {
		if now.Cause == sim.Stepped {
			steps[p.now]++
		}
	})
	p.must(p.say(&wire.Seal{Tick: 1000}))
	most := 0
	for _, count := range steps {
		most = max(most, count)
	}
	if most != lockstep.MaxSteps || p.Status().Tick < 980 {
		t.Errorf("it took up to %d steps a call, to tick %d", most, p.Status().Tick)
	}
}

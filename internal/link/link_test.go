package link

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/internal/netsim"
)

const (
	ms   = time.Millisecond
	tick = time.Second / 60
)

type posted struct {
	data []byte
	at   time.Duration
}

// side is a link on a pipe. It checks every message against what its peer sent.
type side struct {
	*Link
	end      *netsim.End
	peer     *side
	clock    time.Duration // added to the network's, since real clocks disagree
	expected [lanes][]posted
	delays   []time.Duration // of urgent messages
}

type pair struct {
	t      testing.TB
	net    *netsim.Network
	a, b   *side
	random *rand.ChaCha8
	buffer [MaxPacket]byte
}

func newPair(t testing.TB, seed uint64, c netsim.Conditions) *pair {
	p := &pair{t: t, net: netsim.New(seed), random: rand.NewChaCha8([32]byte{byte(seed)})}
	p.a, p.b = &side{}, &side{clock: 65*time.Second + 300*time.Microsecond}
	p.a.end, p.b.end = p.net.Pipe(c)
	p.a.peer, p.b.peer = p.b, p.a
	p.a.Link, p.b.Link = New(Config{Reliable: c.Reliable}, 0), New(Config{Reliable: c.Reliable}, p.b.clock)
	return p
}

// send queues random bytes. The first tells the lane, so only urgent messages may be empty.
func (p *pair) send(from *side, lane Lane, size int) {
	data := make([]byte, max(size, int(lane)))
	_, _ = p.random.Read(data)
	if len(data) > 0 {
		data[0] = byte(lane)
	}
	if err := from.Send(lane, data); err != nil {
		p.t.Fatal(err)
	}
	from.peer.expected[lane] = append(from.peer.expected[lane], posted{data, p.net.Now()})
}

func (p *pair) pump(s *side) {
	now := p.net.Now() + s.clock
	for packet, ok := s.end.Receive(); ok; packet, ok = s.end.Receive() {
		if err := s.Receive(packet, now); err != nil {
			p.t.Fatal(err)
		}
		clear(packet)
	}
	for message, ok := s.Next(); ok; message, ok = s.Next() {
		lane := Urgent
		if len(message) > 0 {
			lane = Lane(message[0])
		}
		if len(s.expected[lane]) == 0 || !bytes.Equal(message, s.expected[lane][0].data) {
			p.t.Fatalf("lane %d gave %d bytes that were not next", lane, len(message))
		}
		if lane == Urgent {
			s.delays = append(s.delays, p.net.Now()-s.expected[lane][0].at)
		}
		s.expected[lane] = s.expected[lane][1:]
	}
	for packet := s.Packet(p.buffer[:], now); packet != nil; packet = s.Packet(p.buffer[:], now) {
		if len(packet) > MaxPacket {
			p.t.Fatalf("a packet of %d bytes", len(packet))
		}
		s.end.Send(packet)
	}
}

func (p *pair) step(d time.Duration) {
	p.pump(p.a)
	p.pump(p.b)
	p.net.Advance(d)
}

func (p *pair) idle(d time.Duration) {
	for range d / tick {
		p.step(tick)
	}
}

// play sends an input each way, and lets a tick pass in quarters.
func (p *pair) play(size int) {
	p.send(p.a, Urgent, size)
	p.send(p.b, Urgent, size)
	for range 4 {
		p.step(tick / 4)
	}
}

// drain runs until everything is acknowledged, and checks that it all arrived.
func (p *pair) drain(limit time.Duration) {
	for start := p.net.Now(); p.a.Backlog(Urgent)+p.a.Backlog(Bulk)+p.b.Backlog(Urgent)+p.b.Backlog(Bulk) > 0; p.step(tick) {
		if p.net.Now()-start > limit {
			p.t.Fatalf("not drained after %v", limit)
		}
	}
	for _, s := range []*side{p.a, p.b} {
		for lane := range lanes {
			if left := len(s.expected[lane]); left+s.out[lane].flying+s.out[lane].span+s.in[lane].held != 0 {
				p.t.Fatalf("lane %d has no backlog, but %d messages are missing or a count is off", lane, left)
			}
		}
	}
}

func (s *side) percentile(n int) time.Duration {
	return slices.Sorted(slices.Values(s.delays))[(len(s.delays)-1)*n/100]
}

func TestMessagesArriveOnceAndInOrderOnAnyNetwork(t *testing.T) {
	seeds := uint64(120)
	if testing.Short() {
		seeds = 12
	}
	for seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 1))
		c := netsim.Conditions{
			Delay: time.Duration(r.IntN(300)) * ms, Jitter: time.Duration(r.IntN(80)) * ms,
			Loss: r.IntN(50), Duplicate: r.IntN(30), Reorder: r.IntN(30),
			Uptime: 3 * time.Second, Outage: time.Duration(r.IntN(3)) * 500 * ms,
			Rate: r.IntN(3) * 200_000, Reliable: seed%4 == 3,
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := newPair(t, seed, c)
			sizes := []int{0, 1, 9, 125, 126, 600, maxPiece - 1, maxPiece, maxPiece + 1, 2 * maxPiece, 9000}
			for range 150 {
				for range r.IntN(4) {
					p.send([]*side{p.a, p.b}[r.IntN(2)], Lane(r.IntN(2)), sizes[r.IntN(1+r.IntN(len(sizes)))])
				}
				p.step(time.Duration(r.IntN(40_000)) * time.Microsecond)
			}
			p.drain(5 * time.Minute)
		})
	}
}

func TestBurstsLargerThanTheWindowsArrive(t *testing.T) {
	p := newPair(t, 1, netsim.Conditions{Delay: 50 * ms, Jitter: 20 * ms, Loss: 25, Duplicate: 5})
	for _, s := range []*side{p.a, p.b} {
		for i := range 10_000 {
			p.send(s, Urgent, i%12)
			p.send(s, Bulk, i%12)
		}
		p.send(s, Urgent, 1<<20)
	}
	p.drain(20 * time.Second)
}

func TestLossCostsATickAndNotARoundTrip(t *testing.T) {
	// At 100 bytes a tick, a round trip's messages do not fit in one packet.
	for _, size := range []int{10, 100} {
		p := newPair(t, 2, netsim.Conditions{Delay: 150 * ms, Loss: 25})
		for range 2000 {
			p.play(size)
		}
		median, late, worst := p.b.percentile(50), p.b.percentile(90), p.b.percentile(100)
		if median > 155*ms || late > 155*ms+tick || worst > 155*ms+8*tick {
			t.Errorf("%d bytes a tick took %v at the median, %v at 90%% and %v at worst", size, median, late, worst)
		}
	}
}

func TestALoneOrLargeMessageIsRepeatedWithinARoundTrip(t *testing.T) {
	for _, size := range []int{10, 3000} {
		p := newPair(t, 3, netsim.Conditions{Delay: 150 * ms, Loss: 25})
		for range 200 {
			p.send(p.a, Urgent, size)
			p.idle(time.Second)
		}
		if late := p.b.percentile(90); late > 300*ms {
			t.Errorf("%d bytes took %v at 90%%", size, late)
		}
	}
}

func TestBytesOnTheWire(t *testing.T) {
	const ticks, size = 1200, 10
	for _, c := range []struct {
		path    netsim.Conditions
		perTick int64
	}{
		{netsim.Conditions{Delay: 50 * ms, Loss: 25, Reliable: true}, size + 8},
		{netsim.Conditions{Delay: 5 * ms}, 2*(size+1) + 7},
		{netsim.Conditions{Delay: 50 * ms, Loss: 25}, 9*(size+1) + 7},
	} {
		p := newPair(t, 4, c.path)
		for range ticks {
			p.play(size)
		}
		sent := p.a.end.Sent()
		t.Logf("%d bytes a tick with %+v", sent.Bytes/ticks, c.path)
		// Several lost acknowledgements in a row look like a loss, and cost a packet.
		if sent.Packets > ticks+int64(c.path.Loss)*ticks/1000 || sent.Bytes > c.perTick*ticks {
			t.Errorf("%+v in %d ticks with %+v", sent, ticks, c.path)
		}
	}
}

func TestKeepAlivesMeasureThePath(t *testing.T) {
	p := newPair(t, 5, netsim.Conditions{Delay: 60 * ms, Loss: 25})
	if p.a.RTT() != 0 || p.b.LastHeard() != p.b.clock {
		t.Fatalf("a new link has RTT %v and LastHeard %v", p.a.RTT(), p.b.LastHeard())
	}
	for p.net.Now() < 70*time.Second { // past the wrap of the stamps
		p.step(5 * ms)
		if trip := p.b.RTT(); p.net.Now() > 2*time.Second && (trip < 119*ms || trip > 126*ms) {
			t.Fatalf("RTT is %v at %v", trip, p.net.Now())
		}
	}
	if sent := p.a.end.Sent(); sent.Packets != 699 || sent.Bytes > 5*sent.Packets || p.net.Now()-p.a.LastHeard() > time.Second {
		t.Errorf("sent %+v, and last heard at %v", sent, p.a.LastHeard())
	}
}

func TestAPartitionQuietensALinkAndLosesNothing(t *testing.T) {
	p := newPair(t, 6, netsim.Conditions{Delay: 20 * ms})
	p.idle(time.Second)
	p.a.end.Cut()
	p.send(p.a, Urgent, 10)
	p.send(p.a, Bulk, 100_000)
	p.idle(10 * time.Second)
	before := p.a.end.Sent()
	p.idle(10 * time.Second)
	if n := p.a.end.Sent().Packets - before.Packets; n > 200 || p.a.LastHeard() > 1100*ms {
		t.Errorf("%d packets in 10 s to a peer last heard at %v", n, p.a.LastHeard())
	}
	p.a.end.Heal()
	p.drain(2 * time.Second)
}

func TestSendRefusesPastItsLimitsAndGoesOn(t *testing.T) {
	p := newPair(t, 7, netsim.Conditions{})
	p.a.Link = New(Config{MaxMessage: 2000, MaxBacklog: 3000}, 0)
	if err := p.a.Send(Bulk, make([]byte, 2001)); !errors.Is(err, ErrLimit) || p.a.Backlog(Bulk) != 0 {
		t.Fatalf("a long message gave %v", err)
	}
	p.send(p.a, Bulk, 2000)
	p.send(p.a, Bulk, 997)
	if err := p.a.Send(Bulk, nil); !errors.Is(err, ErrLimit) || p.a.Backlog(Bulk) != 3000 {
		t.Fatalf("a backlog of %d gave %v", p.a.Backlog(Bulk), err)
	}
	p.send(p.a, Urgent, 2000)
	p.drain(time.Second)
	p.send(p.a, Bulk, 2000)
	p.drain(time.Second)
}

// ticker returns a tick of a game between two links that are two ticks apart.
func ticker(t testing.TB) func() {
	a, b := New(Config{}, 0), New(Config{}, 0)
	var now time.Duration
	var wires [2][3][]byte
	input, n := make([]byte, 12), 0
	return func() {
		now, n = now+tick, n+1
		for i, l := range []*Link{a, b} {
			if packet := wires[i][(n+1)%3]; packet != nil {
				if err := l.Receive(packet, now); err != nil {
					t.Fatal(err)
				}
				if _, ok := l.Next(); !ok {
					t.Fatal("no input")
				}
			}
			if err := l.Send(Urgent, input); err != nil {
				t.Fatal(err)
			}
			wires[1-i][n%3] = l.Packet(wires[1-i][n%3], now)
			if l.Packet(nil, now) != nil {
				t.Fatal("two packets in a tick")
			}
		}
	}
}

func TestARunningGameAllocatesOnlySlabs(t *testing.T) {
	step := ticker(t)
	allocations := testing.AllocsPerRun(20, func() {
		for range 1000 {
			step()
		}
	})
	if limit := 4 * (1000*12/slabSize + 1); int(allocations) > limit {
		t.Errorf("%v allocations in 1,000 ticks, not %d", allocations, limit)
	}
}

func BenchmarkTickOfBothEnds(b *testing.B) {
	step := ticker(b)
	b.ReportAllocs()
	for b.Loop() {
		step()
	}
}

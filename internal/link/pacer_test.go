package link

import (
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/internal/netsim"
)

// transfer sends a save in the midst of a game, and returns how long it took.
func (p *pair) transfer(size int, limit time.Duration) time.Duration {
	p.idle(time.Second)
	start := p.net.Now()
	p.send(p.a, Bulk, size)
	for len(p.b.expected[Bulk]) > 0 {
		if p.play(10); p.net.Now()-start > limit {
			p.t.Fatalf("%d of %d bytes are left after %v", p.a.Backlog(Bulk), size, limit)
		}
	}
	p.t.Logf("%d bytes in %v: sent %d, and %d back; inputs took %v at the median, %v at 99%%",
		size, p.net.Now()-start, p.a.end.Sent().Bytes, p.b.end.Sent().Bytes, p.b.percentile(50), p.b.percentile(99))
	return p.net.Now() - start
}

func TestALargeSaveCrossesABadPathWithoutHoldingUpInputs(t *testing.T) {
	size := 32 << 20
	if testing.Short() {
		size = 1 << 20
	}
	p := newPair(t, 1, netsim.Conditions{Delay: 150 * ms, Jitter: 20 * ms, Loss: 25, Duplicate: 2, Reorder: 2})
	p.transfer(size, 40*time.Second)
	if sent := p.a.end.Sent().Bytes; sent > int64(size)*3/2 {
		t.Errorf("%d bytes sent for %d", sent, size)
	}
	if late := p.b.percentile(99); late > 170*ms+4*tick {
		t.Errorf("inputs took %v", late)
	}
}

func TestATransferFillsANarrowPathButNotItsQueue(t *testing.T) {
	for name, c := range map[string]netsim.Conditions{
		"deep queue":    {Delay: 30 * ms, Rate: 250_000, Queue: 2 * time.Second},
		"shallow queue": {Delay: 30 * ms, Rate: 250_000, Queue: 15 * ms},
		"lossy":         {Delay: 30 * ms, Jitter: 10 * ms, Loss: 25, Rate: 350_000},
		"reliable":      {Delay: 30 * ms, Rate: 250_000, Reliable: true},
	} {
		if testing.Short() && name != "lossy" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			p := newPair(t, 2, c)
			p.transfer(2_000_000, 11*time.Second)
			if median, late := p.b.percentile(50), p.b.percentile(99); median > 75*ms || late > 160*ms {
				t.Errorf("inputs took %v at the median and %v at 99%%", median, late)
			}
		})
	}
}

func TestAReliableTransferRepeatsNothingAndKeepsToTheRate(t *testing.T) {
	const size = 4 << 20
	p := newPair(t, 3, netsim.Conditions{Reliable: true})
	if took := p.transfer(size, time.Second); took < size*time.Second/MaxBulkRate-Poll {
		t.Errorf("it took only %v", took)
	}
	if sent := p.a.end.Sent().Bytes; sent > size*101/100 {
		t.Errorf("%d bytes sent for %d", sent, size)
	}
}

func BenchmarkSave(b *testing.B) {
	b.SetBytes(32 << 20)
	for b.Loop() {
		p := newPair(b, 1, netsim.Conditions{Delay: 300 * ms, Jitter: 20 * ms, Loss: 25})
		b.ReportMetric(p.transfer(32<<20, 2*time.Minute).Seconds(), "simulated-s")
	}
}

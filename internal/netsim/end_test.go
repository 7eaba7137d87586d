package netsim

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"
)

const (
	ms    = time.Millisecond
	count = 10_000
)

type arrival struct {
	number int
	took   time.Duration
}

// stream sends a numbered packet of 100 bytes every millisecond. Before each, it calls meddle.
func stream(seed uint64, c Conditions, meddle func(i int, a, b *End)) (got []arrival) {
	n := New(seed)
	a, b := n.Pipe(c)
	packet := make([]byte, 100)
	for i := range 3 * count {
		if meddle != nil {
			meddle(i, a, b)
		}
		if i < count {
			binary.LittleEndian.PutUint32(packet, uint32(i))
			a.Send(packet)
		}
		for p, ok := b.Receive(); ok; p, ok = b.Receive() {
			number := int(binary.LittleEndian.Uint32(p))
			got = append(got, arrival{number, n.Now() - time.Duration(number)*ms})
		}
		n.Advance(ms)
	}
	return got
}

func TestEachConditionHasItsStatedEffect(t *testing.T) {
	type span [2]int
	for name, c := range map[string]struct {
		Conditions
		arrived, overtaken, quickest, slowest span
	}{
		"perfect":   {Conditions{}, span{count, count}, span{}, span{}, span{}},
		"loss":      {Conditions{Loss: 25, Delay: 9 * ms}, span{7300, 7700}, span{}, span{9, 9}, span{9, 9}},
		"duplicate": {Conditions{Duplicate: 10}, span{10_900, 11_100}, span{}, span{}, span{}},
		"jitter":    {Conditions{Delay: 50 * ms, Jitter: 20 * ms}, span{count, count}, span{5000, count}, span{50, 51}, span{70, 70}},
		"reorder":   {Conditions{Delay: 50 * ms, Reorder: 10}, span{count, count}, span{900, 1100}, span{50, 50}, span{195, 200}},
		"outages":   {Conditions{Uptime: 30 * ms, Outage: 10 * ms}, span{7000, 8000}, span{}, span{}, span{}},
		"rate":      {Conditions{Rate: 50_000, Queue: 100 * ms}, span{5040, 5060}, span{}, span{2, 2}, span{102, 102}},
		"reliable": {
			Conditions{Reliable: true, Delay: 10 * ms, Jitter: 5 * ms, Loss: 25, Duplicate: 50, Reorder: 50, Uptime: time.Second, Outage: 300 * ms},
			span{count, count}, span{}, span{10, 20}, span{300, 800},
		},
	} {
		got := stream(1, c.Conditions, nil)
		overtaken, newest, quickest, slowest := 0, 0, time.Hour, time.Duration(0)
		for _, a := range got {
			if a.number < newest {
				overtaken++
			}
			newest, quickest, slowest = max(newest, a.number), min(quickest, a.took), max(slowest, a.took)
		}
		measured := []int{len(got), overtaken, int(quickest / ms), int(slowest / ms)}
		for i, want := range []span{c.arrived, c.overtaken, c.quickest, c.slowest} {
			if measured[i] < want[0] || measured[i] > want[1] {
				t.Errorf("%s: figure %d of %v is outside %v", name, i, measured, want)
			}
		}
	}
}

func TestTheSeedAloneDecidesADirection(t *testing.T) {
	c := Conditions{Delay: 20 * ms, Jitter: 9 * ms, Loss: 25, Duplicate: 5, Reorder: 5, Uptime: time.Second, Outage: 99 * ms}
	first := stream(7, c, nil)
	if !slices.Equal(first, stream(7, c, func(_ int, _, b *End) { b.Send([]byte{1}) })) {
		t.Error("traffic the other way changed the run")
	}
	if slices.Equal(first, stream(8, c, nil)) {
		t.Error("another seed gave the same run")
	}
}

func TestACutLosesDatagramsAndHoldsAStream(t *testing.T) {
	partition := func(i int, a, b *End) {
		switch i {
		case 1000:
			b.Cut()
		case 3000:
			a.Heal()
		case count:
			if sent := a.Sent(); sent != (Traffic{count, 100 * count}) {
				t.Errorf("sent %+v", sent)
			}
		}
	}
	if got := stream(1, Conditions{}, partition); len(got) != count-2000 || got[1000] != (arrival{3000, 0}) {
		t.Errorf("%d datagrams, with %v after the cut", len(got), got[1000])
	}
	if got := stream(1, Conditions{Reliable: true}, partition); len(got) != count || got[1000] != (arrival{1000, 2 * time.Second}) {
		t.Errorf("%d reliable packets, with %v after the cut", len(got), got[1000])
	}
}

func TestImpossibleConditionsPanic(t *testing.T) {
	for _, c := range []Conditions{{Loss: 101}, {Delay: -1}, {Outage: ms}, {Reliable: true, Loss: 100}} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%+v was taken", c)
				}
			}()
			New(0).Pipe(c)
		}()
	}
}

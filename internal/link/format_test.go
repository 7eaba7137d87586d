package link

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func unhex(text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return data
}

func TestPacketsAreAsDocumented(t *testing.T) {
	a, b := New(Config{}, 0), New(Config{}, 0)
	exchange := func(from, to *Link, now time.Duration, want string) {
		t.Helper()
		packet := from.Packet(nil, now)
		if !bytes.Equal(packet, unhex(want)) {
			t.Fatalf("got % x, not %s", packet, want)
		}
		if to != nil {
			if err := to.Receive(packet, now+10*ms); err != nil {
				t.Fatal(err)
			}
		}
	}
	_ = a.Send(Urgent, []byte("hi"))
	exchange(a, nil, 1*ms, "41 0100 00 04 6869")
	_ = a.Send(Bulk, []byte("x"))
	exchange(a, nil, 5*ms, "41 0500 00 04 6869 00 01 03 78")
	_ = a.Send(Bulk, nil)
	exchange(a, b, 9*ms, "41 0900 00 04 6869 00 03 02")
	exchange(b, a, 20*ms, "6f 1400 0a00 01 00 01 01")
	if a.RTT() != 20*ms || a.Backlog(Urgent) != 0 || a.Backlog(Bulk) != 3 {
		t.Errorf("RTT %v; backlogs %d and %d", a.RTT(), a.Backlog(Urgent), a.Backlog(Bulk))
	}
}

// busy returns a link with pieces on their way in both lanes, and one held out of order.
func busy() *Link {
	l := New(Config{MaxMessage: 5000, MaxBacklog: 20_000}, 0)
	for lane := range lanes {
		_ = l.Send(lane, []byte("one"))
		_ = l.Send(lane, make([]byte, 3000))
	}
	for more := true; more; {
		more = l.Packet(nil, 0) != nil
	}
	_ = l.Receive(unhex("40 04 03 61"), 0)
	return l
}

var badPackets = map[string]string{
	"empty":                       "",
	"too long":                    "40 00" + strings.Repeat("02", MaxPacket-1),
	"another version":             "80",
	"half a stamp":                "41 00",
	"a bitmap with no count":      "50 00",
	"a count never sent":          "44 05",
	"a bit never sent":            "54 00 01 08",
	"a long bitmap":               "54 00 8104" + strings.Repeat("00", 513),
	"an endless varint":           "44 ffffffffffffffffffff01",
	"a run with no tag":           "40 00",
	"a long piece":                "40 00 ab08" + strings.Repeat("00", maxPiece+1),
	"beyond the window":           "40 8040 02",
	"running out of the window":   "40 fe3f 02 02",
	"good parts before a bad one": "45 0000 01 00 03 61 05 61",
}

func TestABadPacketChangesNothing(t *testing.T) {
	for name, text := range badPackets {
		l := busy()
		if err := l.Receive(unhex(text), time.Second); !errors.Is(err, ErrPacket) || !reflect.DeepEqual(l, busy()) {
			t.Errorf("%s gave %v, or changed the link", name, err)
		}
	}
}

func TestAPeerCannotFillMemory(t *testing.T) {
	full := append([]byte{fullPiece}, make([]byte, maxPiece)...)
	for want, c := range map[string]struct {
		first, most uint64
		piece       []byte
	}{
		"a message of more than 5000": {0, 4, full},
		"out of order":                {1, 512<<10/(maxPiece+1) + 1, full},
		"are unread":                  {0, 200, append([]byte{lastPiece + 100}, make([]byte, 100)...)},
	} {
		l := New(Config{MaxMessage: 5000, MaxBacklog: 20_000}, 0)
		for number := c.first; number <= c.most; number++ {
			err := l.Receive(slices.Concat(binary.AppendUvarint([]byte{0x40}, number<<1), c.piece), 0)
			if (err != nil) != (number == c.most) {
				t.Fatalf("%s: piece %d gave %v", want, number, err)
			}
		}
		if err := l.Receive([]byte{0x40}, 0); !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

// FuzzReceive gives a link three packets. It must keep its books, and send only what it could read.
func FuzzReceive(f *testing.F) {
	for _, text := range badPackets {
		f.Add(unhex(text), unhex("40 00 03 61 03 62"), unhex("7f 1400 0a00 01 01 01 00 01 03"), uint16(40))
	}
	f.Fuzz(func(t *testing.T, first, second, third []byte, gap uint16) {
		l, now := busy(), time.Duration(0)
		for i, packet := range [][]byte{first, second, third} {
			now += time.Duration(gap) * ms
			if err := l.Receive(packet, now); i == 0 && errors.Is(err, ErrPacket) && !reflect.DeepEqual(l, busy()) {
				t.Fatalf("%v, but the link changed", err)
			}
			for n, out := 0, l.Packet(nil, now); out != nil; n, out = n+1, l.Packet(nil, now) {
				r := reader{rest: out[1:]}
				r.header(out[0])
				for more := true; more; {
					more = r.next()
				}
				if r.bad || len(out) > MaxPacket || n > 50 {
					t.Fatalf("packet %d is % x", n, out)
				}
			}
			for _, s := range l.out {
				if s.flying < 0 || s.flying > s.span || s.span > s.backlog || (s.backlog == 0) != (s.pieces.len() == 0) {
					t.Fatalf("%d flying, %d sent and %d queued", s.flying, s.span, s.backlog)
				}
			}
		}
	})
}

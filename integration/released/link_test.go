package released_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/link"
)

// post queues the same messages on any link, and returns them by lane. Two have several pieces.
func post(l *link.Link) (lanes [2][][]byte) {
	for lane, sizes := range [2][]int{link.Urgent: {1, 2200, 130, 900, 2}, link.Bulk: {4400, 5}} {
		for i, size := range sizes {
			message := bytes.Repeat([]byte{byte(lane), byte(i), 7}, size)[:size]
			ok(l.Send(link.Lane(lane), message))
			lanes[lane] = append(lanes[lane], message)
		}
	}
	return lanes
}

func packets(l *link.Link, now time.Duration) (all [][]byte) {
	for packet := l.Packet(nil, now); packet != nil; packet = l.Packet(nil, now) {
		all = append(all, packet)
	}
	return all
}

// recordLink gives the packets that one end sends over a path that loses one in three.
func recordLink() (text []byte) {
	ends := [2]*link.Link{link.New(link.Config{}, 0), link.New(link.Config{}, 0)}
	post(ends[0])
	post(ends[1])
	loss := fixed.NewRand(1, 0, 0)
	for now := time.Duration(0); ends[1].Backlog(link.Urgent)+ends[1].Backlog(link.Bulk)+ends[0].Backlog(link.Urgent)+ends[0].Backlog(link.Bulk) > 0; now += beat {
		for i, from := range ends {
			for _, packet := range packets(from, now) {
				if loss.Uint64()%3 == 0 {
					continue
				}
				if ok(ends[1-i].Receive(packet, now)); i == 0 {
					text = fmt.Appendf(text, "%x\n", packet)
				}
			}
		}
	}
	return text
}

// When a link sends is free to change, so only its reading is held to the fixture.
// The link's own tests hold its writing to its reading.
func TestReleasedPacketsCarryTheSameMessages(t *testing.T) {
	l := link.New(link.Config{}, 0)
	want := post(l)
	now := time.Duration(0)
	for ; now < 2*time.Second; now += beat {
		packets(l, now) // all must have been sent, to be acknowledged
	}
	var got [2][][]byte
	var flags byte
	for _, line := range frozen.Lines(frozen.Made(t, "v1/made/link.txt", recordLink)) {
		packet := must(hex.DecodeString(line))
		if err := l.Receive(packet, now); err != nil {
			t.Fatalf("%v\n%s", err, frozen.Advice)
		}
		flags |= packet[0]
		for message, more := l.Next(); more; message, more = l.Next() {
			got[message[0]] = append(got[message[0]], slices.Clone(message))
		}
	}
	for lane := range got {
		if left := l.Backlog(link.Lane(lane)); left > 0 || !slices.EqualFunc(got[lane], want[lane], bytes.Equal) {
			t.Errorf("lane %d gave %d messages, with %d bytes unacknowledged: %s", lane, len(got[lane]), left, frozen.Advice)
		}
	}
	if flags != 0x7f {
		t.Errorf("the fixture has only the flags %#x", flags)
	}
}

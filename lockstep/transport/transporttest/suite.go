// Package transporttest checks an implementation of transport.Conn. Call [Run] from a test.
package transporttest

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/lockstep/transport"
)

const (
	// patience is how long a check waits before it calls a connection stuck.
	patience = 20 * time.Second
	// flood is more than a connection and the system under it may buffer, in packets.
	flood = 64 << 20 / transport.MaxPacket
)

// Run checks what [transport.Conn] promises, in both directions. Each call of connect returns
// the ends of a new connection, which Run closes. An unreliable one must lose nothing while
// only a few packets are on their way, as on loopback.
func Run(t *testing.T, connect func(t *testing.T) (a, b transport.Conn)) {
	for _, check := range []struct {
		name string
		run  func(ctx context.Context, t *testing.T, a, b transport.Conn)
	}{
		{"PacketsArriveWhole", packetsArriveWhole},
		{"BadSizesAreRefused", badSizesAreRefused},
		{"AReceiveCanBeGivenUp", aReceiveCanBeGivenUp},
		{"GoroutinesShareAnEnd", goroutinesShareAnEnd},
		{"CloseEndsBothEnds", closeEndsBothEnds},
		{"ADeafPeerBlocksNothing", aDeafPeerBlocksNothing},
	} {
		for _, direction := range []string{"Out", "Back"} {
			t.Run(check.name+direction, func(t *testing.T) {
				a, b := connect(t)
				if direction == "Back" {
					a, b = b, a
				}
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				defer cancel()
				closeBoth := func() { _, _ = a.Close(), b.Close() }
				defer closeBoth()
				defer context.AfterFunc(ctx, closeBoth)() // frees a call that is stuck
				check.run(ctx, t, a, b)
				if ctx.Err() != nil {
					t.Errorf("a call was stuck for %v", patience)
				}
			})
		}
	}
}

func send(t *testing.T, c transport.Conn, packet []byte) {
	t.Helper()
	if err := c.Send(packet); err != nil {
		t.Fatalf("Send of %d bytes: %v", len(packet), err)
	}
}

func expect(ctx context.Context, t *testing.T, c transport.Conn, want []byte) []byte {
	t.Helper()
	got, err := c.Receive(ctx)
	if err != nil || !bytes.Equal(got, want) {
		t.Fatalf("Receive gave %x and %v, not %x", got, err, want)
	}
	return got
}

func pattern(size int) []byte {
	packet := make([]byte, size)
	for i := range packet {
		packet[i] = byte(size + 7*i)
	}
	return packet
}

func packetsArriveWhole(ctx context.Context, t *testing.T, a, b transport.Conn) {
	if a.Reliable() != b.Reliable() {
		t.Error("the ends disagree on Reliable")
	}
	var kept [][]byte
	sizes := []int{transport.MaxPacket, 1, 2, 125, 126, 127, 512, transport.MaxPacket - 1}
	for _, size := range sizes {
		packet := pattern(size)
		send(t, a, packet)
		clear(packet)
		kept = append(kept, expect(ctx, t, b, pattern(size)))
	}
	for i, size := range sizes {
		if !bytes.Equal(kept[i], pattern(size)) {
			t.Errorf("packet %d changed after Receive returned it", i)
		}
	}
}

func badSizesAreRefused(ctx context.Context, t *testing.T, a, b transport.Conn) {
	for _, size := range []int{0, transport.MaxPacket + 1} {
		if err := a.Send(pattern(size)); !errors.Is(err, transport.ErrSize) {
			t.Errorf("Send of %d bytes gave %v, not ErrSize", size, err)
		}
	}
	send(t, a, pattern(3))
	expect(ctx, t, b, pattern(3))
}

func aReceiveCanBeGivenUp(ctx context.Context, t *testing.T, a, b transport.Conn) {
	brief, cancel := context.WithTimeout(ctx, time.Millisecond)
	defer cancel()
	if _, err := b.Receive(brief); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("Receive gave %v, not its context's error", err)
	}
	send(t, a, pattern(3))
	expect(ctx, t, b, pattern(3))
}

func goroutinesShareAnEnd(ctx context.Context, t *testing.T, a, b transport.Conn) {
	const senders = 4
	each := uint16(4)
	if a.Reliable() {
		each = 200
	}
	var sending sync.WaitGroup
	defer sending.Wait()
	for sender := range byte(senders) {
		sending.Go(func() {
			for i := range each {
				if err := a.Send(append(binary.BigEndian.AppendUint16([]byte{sender}, i), pattern(500)...)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	var next [senders]uint16
	for range senders * each {
		packet, err := b.Receive(ctx)
		if err != nil || len(packet) != 503 || !bytes.Equal(packet[3:], pattern(500)) {
			t.Fatalf("Receive gave %x and %v", packet, err)
		}
		if i := binary.BigEndian.Uint16(packet[1:]); a.Reliable() && i != next[packet[0]] {
			t.Fatalf("packet %d came in place of %d", i, next[packet[0]])
		}
		next[packet[0]]++
	}
}

func closeEndsBothEnds(ctx context.Context, t *testing.T, a, b transport.Conn) {
	waiting := make(chan error, 1)
	go func() {
		_, err := a.Receive(ctx)
		waiting <- err
	}()
	const last = 20
	for size := 1; size <= last; size++ {
		send(t, a, pattern(size))
	}
	if err := errors.Join(a.Close(), a.Close()); err != nil {
		t.Errorf("Close: %v", err)
	}
	for size := 1; size <= last && a.Reliable(); size++ {
		expect(ctx, t, b, pattern(size))
	}
	var far error
	for far == nil {
		_, far = b.Receive(ctx)
	}
	for i, err := range []error{<-waiting, a.Send(pattern(1)), far, b.Send(pattern(1))} {
		if !errors.Is(err, transport.ErrClosed) {
			t.Errorf("%s gave %v, not ErrClosed", []string{"Receive", "Send", "the far Receive", "the far Send"}[i], err)
		}
	}
}

func aDeafPeerBlocksNothing(ctx context.Context, t *testing.T, a, b transport.Conn) {
	var err error
	packet := pattern(transport.MaxPacket)
	count := flood
	if !a.Reliable() {
		count /= 8 // only a reliable connection has the system's large buffers under it
	}
	for i := 0; i < count && err == nil; i++ {
		err = a.Send(packet)
	}
	if a.Reliable() {
		if _, later := a.Receive(ctx); !errors.Is(err, transport.ErrStalled) || later == nil {
			t.Errorf("Send gave %v, not ErrStalled, and then Receive gave %v", err, later)
		}
		return
	}
	if err != nil {
		t.Fatalf("Send gave %v, and should have dropped the packet", err)
	}
	for kept := 0; ; kept++ { // until a later packet shows that the connection is still good
		send(t, a, pattern(1))
		got, err := b.Receive(ctx)
		if err != nil || kept > count/2 {
			t.Fatalf("Receive gave %v after %d packets that had been kept", err, kept)
		}
		if len(got) == 1 {
			return
		}
	}
}

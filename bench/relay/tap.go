package main

import (
	"bytes"
	"io"
	"net"
	"sync/atomic"
	"time"
)

// roundTrip is the delay that a tap adds. It matters to QUIC, over which a peer
// repeats whatever is not yet acknowledged.
const roundTrip = 50 * time.Millisecond

// flow counts the payloads of TCP or UDP in one direction.
type flow struct{ bytes, packets atomic.Int64 }

// tap stands between peers and the relay, and delays and counts what passes.
type tap struct{ up, down flow }

// open returns an address for one peer. It is served for as long as the process lasts.
func (t *tap) open(scheme, relay string) string {
	if scheme != "quic" {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))
		go func() { t.join(must(listener.Accept()), must(net.Dial("tcp", relay))) }()
		return listener.Addr().String()
	}
	near := must(net.ListenPacket("udp", "127.0.0.1:0"))
	t.join(&answerer{PacketConn: near}, must(net.Dial("udp", relay)))
	return near.LocalAddr().String()
}

func (t *tap) join(peer, relay io.ReadWriter) {
	go t.up.carry(relay, peer)
	go t.down.carry(peer, relay)
}

func (f *flow) carry(to io.Writer, from io.Reader) {
	type parcel struct {
		due  time.Time
		data []byte
	}
	queue := make(chan parcel, 1024)
	defer close(queue)
	go func() {
		for p := range queue {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // the peer reports a broken path
		}
	}()
	buffer := make([]byte, 4096)
	for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
		f.bytes.Add(int64(n))
		f.packets.Add(1)
		queue <- parcel{time.Now().Add(roundTrip / 2), bytes.Clone(buffer[:n])}
	}
}

// take returns the counts since the last call.
func (f *flow) take() (bytes, packets float64) {
	return float64(f.bytes.Swap(0)), float64(f.packets.Swap(0))
}

// answerer writes to whoever it last read from.
type answerer struct {
	net.PacketConn
	peer atomic.Value
}

func (a *answerer) Read(b []byte) (int, error) {
	n, from, err := a.ReadFrom(b)
	if err == nil {
		a.peer.Store(from)
	}
	return n, err
}

func (a *answerer) Write(b []byte) (int, error) { return a.WriteTo(b, a.peer.Load().(net.Addr)) }

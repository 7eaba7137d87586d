// Package transport moves packets between a peer and a relay: as QUIC datagrams,
// as WebSocket messages or in memory.
//
// A peer calls [Dial] with a ws://, wss:// or quic:// URL. A server takes
// connections from a [Listener]: ListenQUIC, or NewWebSocket, which is also an
// http.Handler. [Pipe] joins two ends in one process. For any other network,
// implement [Conn].
//
// TLS is always verified, against the system's roots or a pinned certificate.
// In a browser (js/wasm) there is no QUIC, no listening and no pinning.
package transport

import (
	"context"
	"errors"
	"fmt"
)

// MaxPacket is the size of the largest packet, in bytes. The smallest has one.
const MaxPacket = 1100

var (
	// ErrClosed means that a listener or either end was closed, or that the path failed.
	ErrClosed = errors.New("transport: closed")
	// ErrSize means that a packet was empty or over MaxPacket.
	ErrSize = errors.New("transport: a packet must have 1 to 1100 bytes")
	// ErrStalled ends a reliable connection whose other end has stopped reading.
	ErrStalled = errors.New("transport: the other end has stopped reading")

	errForeign = errors.New("transport: the other end sent something other than a binary packet of 1 to 1100 bytes")
)

// Conn carries whole packets, unaltered, to and from one other end. Its methods
// are safe for concurrent use.
type Conn interface {
	// Send queues a copy of a packet, and never waits for the other end. When
	// its bounded buffer is full an unreliable connection drops the packet, and a
	// reliable one ends with ErrStalled. Every error but ErrSize is final.
	Send(packet []byte) error
	// Receive waits for a packet, which the caller may keep. If ctx ends first
	// the connection is still good; every other error is final.
	Receive(ctx context.Context) ([]byte, error)
	// Reliable reports whether every packet arrives, once and in order, for
	// as long as the connection lasts.
	Reliable() bool
	// Close ends the connection and any Receive, and may be called again. It
	// may wait up to half a second for queued packets to leave.
	Close() error
}

// Listener is a source of connections. Its methods are safe for concurrent use.
type Listener interface {
	// Accept waits for a connection, which the caller must close.
	Accept(ctx context.Context) (Conn, error)
	// Close makes Accept return ErrClosed. Connections that were accepted go on.
	Close() error
}

func checkSize(packet []byte) error {
	if len(packet) == 0 || len(packet) > MaxPacket {
		return fmt.Errorf("%w, not %d", ErrSize, len(packet))
	}
	return nil
}

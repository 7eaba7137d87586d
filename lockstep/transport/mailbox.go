package transport

import (
	"context"
	"sync"
)

const (
	// MaxBuffered bounds the bytes that wait on a reliable connection, in each
	// direction. It is more than a session ever leaves unacknowledged.
	MaxBuffered = 2 << 20
	// packetCost is what a waiting packet counts for beyond its length.
	packetCost = 32
)

// mailbox is a bounded queue of packets, which can be ended with an error.
type mailbox struct {
	limit int
	// ready and room each hold a token after a change that a waiter may want.
	ready, room, ended chan struct{}

	mu      sync.Mutex
	packets [][]byte
	bytes   int
	err     error
}

func newMailbox(limit int) *mailbox {
	return &mailbox{limit: limit, ready: make(chan struct{}, 1), room: make(chan struct{}, 1), ended: make(chan struct{})}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// put keeps packet, unless the mailbox is full or has ended.
func (m *mailbox) put(packet []byte) (full bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.err != nil {
		return false, m.err
	}
	if m.bytes+len(packet)+packetCost > m.limit {
		return true, nil
	}
	m.packets = append(m.packets, packet)
	m.bytes += len(packet) + packetCost
	signal(m.ready)
	return false, nil
}

// take waits for a packet. It gives the mailbox's error once that is empty.
func (m *mailbox) take(ctx context.Context) ([]byte, error) {
	for {
		if packet, err := m.poll(); packet != nil || err != nil {
			return packet, err
		}
		select {
		case <-m.ready:
		case <-m.ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (m *mailbox) poll() ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.packets) == 0 {
		return nil, m.err
	}
	packet := m.packets[0]
	m.packets[0] = nil
	m.bytes -= len(packet) + packetCost
	if len(m.packets) == 1 {
		m.packets = m.packets[:0] // the usual case keeps its array
	} else {
		m.packets = m.packets[1:]
		signal(m.ready)
	}
	signal(m.room)
	return packet, nil
}

// end refuses further packets. The first error stands.
func (m *mailbox) end(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.err == nil {
		m.err = err
		close(m.ended)
	}
}

// discard ends the mailbox and drops what it holds.
func (m *mailbox) discard(err error) {
	m.end(err)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.packets, m.bytes = nil, 0
}

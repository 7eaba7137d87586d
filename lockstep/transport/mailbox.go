package transport

import (
	"context"
	"sync"
	"time"
)

const (
	// maxBuffered bounds the bytes that wait on a reliable connection, in each
	// direction. It is more than a session ever leaves unacknowledged.
	maxBuffered = 2 << 20
	// packetCost is what a waiting packet counts for beyond its length.
	packetCost = 32
)

type parcel struct {
	data []byte
	put  time.Time
}

// mailbox is a bounded queue of packets, which can be ended with an error.
type mailbox struct {
	limit int
	// stale, unless zero, is the age at which a packet is dropped. Set it before use.
	stale time.Duration
	// ready and room each hold a token after a change that a waiter may want.
	ready, room, ended chan struct{}

	mu      sync.Mutex
	packets []parcel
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
	p := parcel{data: packet}
	if m.stale > 0 {
		p.put = time.Now()
	}
	m.packets = append(m.packets, p)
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
	for len(m.packets) > 0 {
		if p := m.pop(); m.stale == 0 || time.Since(p.put) < m.stale {
			return p.data, nil
		}
	}
	return nil, m.err
}

func (m *mailbox) pop() parcel {
	p := m.packets[0]
	m.packets[0] = parcel{}
	m.bytes -= len(p.data) + packetCost
	if len(m.packets) == 1 {
		m.packets = m.packets[:0] // the usual case keeps its array
	} else {
		m.packets = m.packets[1:]
		signal(m.ready)
	}
	signal(m.room)
	return p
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

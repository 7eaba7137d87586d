//go:build !js

package transport

import (
	"bytes"
	"context"
	"fmt"
	"sync"
	"time"
)

const (
	// linger bounds how long Close waits for queued packets to leave.
	linger = 500 * time.Millisecond
	// readAhead bounds the bytes taken from a socket before Receive asks for them.
	readAhead = 256 << 10
	// These bound the datagrams that wait to be sent. A late one is worth less than the next.
	datagramBuffer = 256 << 10
	datagramLife   = 200 * time.Millisecond
)

// socket is a connection whose calls may block.
type socket interface {
	read() ([]byte, error)
	write(packet []byte) error
	// finish follows the last write, and tells the other end.
	finish()
	// abort makes every other call return at once. It may be called again.
	abort()
}

// pump makes a Conn of a socket, with a goroutine for each direction.
type pump struct {
	socket   socket
	reliable bool
	out, in  *mailbox
	running  sync.WaitGroup
}

func newPump(s socket, reliable bool) *pump {
	p := &pump{socket: s, reliable: reliable, out: newMailbox(maxBuffered), in: newMailbox(readAhead)}
	if !reliable {
		p.out.limit, p.out.stale = datagramBuffer, datagramLife
	}
	p.running.Go(p.writeAll)
	p.running.Go(p.readAll)
	return p
}

func (p *pump) writeAll() {
	for {
		packet, err := p.out.take(context.Background())
		if err != nil {
			p.socket.finish()
			return
		}
		if err := p.socket.write(packet); err != nil {
			// The reader goes on to the end of what had arrived.
			p.out.discard(err)
			return
		}
	}
}

func (p *pump) readAll() {
	for {
		packet, err := p.socket.read()
		if err == nil && checkSize(packet) != nil {
			err = errForeign
		}
		if err != nil {
			p.out.discard(err)
			p.in.end(err)
			p.socket.abort()
			return
		}
		// After Close, packets are read and dropped, since unread ones would make TCP reset.
		for full, _ := p.in.put(packet); full; full, _ = p.in.put(packet) {
			select {
			case <-p.in.room:
			case <-p.in.ended:
			}
		}
	}
}

func (p *pump) Send(packet []byte) error {
	if err := checkSize(packet); err != nil {
		return err
	}
	full, err := p.out.put(bytes.Clone(packet))
	if full && p.reliable {
		p.out.discard(ErrStalled)
		p.in.discard(ErrStalled)
		p.socket.abort()
		return ErrStalled
	}
	return err
}

func (p *pump) Receive(ctx context.Context) ([]byte, error) { return p.in.take(ctx) }

func (p *pump) Reliable() bool { return p.reliable }

func (p *pump) Close() error {
	p.in.discard(ErrClosed)
	p.out.end(ErrClosed)
	limit := time.AfterFunc(linger, p.socket.abort)
	defer limit.Stop()
	p.running.Wait()
	return nil
}

// closedBy makes a socket's error, if any, an ErrClosed that keeps its cause.
func closedBy(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrClosed, err)
}

package transport

import (
	"bytes"
	"context"
)

// Pipe returns the two ends of a reliable connection in memory. It has no goroutines.
func Pipe() (a, b Conn) {
	there, back := newMailbox(maxBuffered), newMailbox(maxBuffered)
	return pipe{out: there, in: back}, pipe{out: back, in: there}
}

type pipe struct{ out, in *mailbox }

func (p pipe) Send(packet []byte) error {
	if err := checkSize(packet); err != nil {
		return err
	}
	full, err := p.out.put(bytes.Clone(packet))
	if full {
		p.out.discard(ErrStalled)
		p.in.discard(ErrStalled)
		return ErrStalled
	}
	return err
}

func (p pipe) Receive(ctx context.Context) ([]byte, error) { return p.in.take(ctx) }

func (pipe) Reliable() bool { return true }

func (p pipe) Close() error {
	p.in.discard(ErrClosed)
	p.out.end(ErrClosed)
	return nil
}

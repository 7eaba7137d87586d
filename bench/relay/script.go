package main

import (
	"context"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// script is a member that runs no game. On each tick it sends a new input, and a
// hash for each seal since the last. A room's seats take turns through the tick.
type script struct {
	trial *trial
	conn  transport.Conn
	start time.Duration // of the room's tick 0

	mu                    sync.Mutex
	link                  *link.Link
	encoder               wire.Encoder
	decoder               wire.Decoder
	buffer                []byte
	seat                  int
	playing               bool
	input, sealed, hashed cadence.Tick
}

func newScript(t *trial, conn transport.Conn, room string, start time.Duration) *script {
	s := &script{trial: t, conn: conn, start: start, hashed: -1, buffer: make([]byte, link.MaxPacket)}
	s.link = link.New(link.Config{Reliable: conn.Reliable()}, s.now())
	s.send(&wire.Hello{Room: room, Terms: wire.Terms{Players: seats, Rate: t.rate}})
	return s
}

func (s *script) now() time.Duration { return time.Since(s.trial.origin) }

func (s *script) due(tick cadence.Tick, seat int) time.Duration {
	return s.start + (time.Duration(tick)*seats+time.Duration(seat))*time.Second/time.Duration(seats*s.trial.rate)
}

func (s *script) send(m wire.Message) {
	check(s.link.Send(link.Urgent, must(s.encoder.Append(s.buffer[:0], m))))
}

func (s *script) run(ctx context.Context) {
	var reader sync.WaitGroup
	reader.Go(func() {
		for packet, err := s.conn.Receive(ctx); err == nil; packet, err = s.conn.Receive(ctx) {
			s.receive(packet)
		}
		if ctx.Err() == nil {
			s.trial.removed.Add(1)
		}
	})
	for ctx.Err() == nil {
		time.Sleep(s.speak() - s.now())
	}
	check(s.conn.Close())
	reader.Wait()
}

// speak returns when to call it again.
func (s *script) speak() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	next := now + link.Poll
	if s.playing {
		for ; s.hashed < s.sealed; s.hashed++ {
			s.send(&wire.Hash{Tick: s.hashed + 1, Hash: uint64(s.hashed+1) * 0x9e3779b97f4a7c15})
		}
		for ; s.due(s.input+1, s.seat) <= now; s.input++ {
			s.send(&wire.Input{Seat: s.seat, Tick: s.input + 1, Held: wire.Held(held(s.input+1, s.seat))})
		}
		next = min(next, s.due(s.input+1, s.seat))
	}
	for packet := s.link.Packet(s.buffer, now); packet != nil; packet = s.link.Packet(s.buffer, now) {
		_ = s.conn.Send(packet) // the reader counts a failure
	}
	return next
}

func (s *script) receive(packet []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.now()
	check(s.link.Receive(packet, now))
	for data, ok := s.link.Next(); ok; data, ok = s.link.Next() {
		switch m := must(s.decoder.Decode(data)).(type) {
		case *wire.Welcome:
			s.seat = m.Seat
			s.send(&wire.Ready{})
		case *wire.Start:
			s.playing = true
		case *wire.Seal:
			for ; s.sealed < m.Tick; s.sealed++ {
				due := s.due(s.sealed+1, seats-1)
				if t := s.trial; int64(due) >= t.from.Load() && int64(due) < t.to.Load() && now-due <= t.allowance() {
					t.prompt.Add(1)
				}
			}
		}
	}
}

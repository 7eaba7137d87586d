package relay

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// member moves one connection's packets to and from the rooms.
type member struct {
	server *Server
	conn   transport.Conn
	core   *room.Conn
	woken  chan struct{}
}

// admit is called under the server's lock.
func (s *Server) admit(conn transport.Conn) (m *member, err error) {
	if s.strangers.Load() >= int64(s.config.Strangers) {
		return nil, fmt.Errorf("%w: %d have yet to say hello", ErrFull, s.config.Strangers)
	}
	m = &member{server: s, conn: conn, woken: make(chan struct{}, 1)}
	if m.core, err = s.core.Open(conn.Reliable(), m.wake, s.now()); err != nil {
		return nil, fmt.Errorf("%w: %d are open", ErrFull, s.core.Stats().Connections)
	}
	s.strangers.Add(1)
	return m, nil
}

func (m *member) wake() {
	select {
	case m.woken <- struct{}{}:
	default:
	}
}

func (m *member) serve() {
	s := m.server
	ctx, stop := context.WithCancel(s.life)
	var writer sync.WaitGroup
	writer.Go(func() {
		defer stop()
		m.write(ctx)
	})
	d := newDoor(m)
	if d.open(ctx) {
		s.strangers.Add(-1)
		m.read(ctx)
	} else {
		defer s.strangers.Add(-1)
	}
	stop()
	writer.Wait()
	if d.refusal != nil {
		d.refuse(s.life)
	}
	m.core.Close(s.now())
	m.report(d)
	hangUp(m.conn)
}

func (m *member) read(ctx context.Context) {
	// Receive may give a waiting packet even after ctx has ended.
	for ctx.Err() == nil {
		packet, err := m.conn.Receive(ctx)
		if err != nil {
			return
		}
		m.take(packet)
	}
}

func (m *member) take(packet []byte) {
	m.core.Receive(packet, m.server.now())
	m.wake()
}

// write returns once the rooms are done with the connection. It leaves a failure of
// the transport to the reader, which may have packets still to take.
func (m *member) write(ctx context.Context) {
	poll := time.NewTicker(link.Poll)
	defer poll.Stop()
	buffer := make([]byte, 0, link.MaxPacket)
	for {
		select {
		case <-m.woken:
		case <-poll.C:
		case <-ctx.Done():
			return
		}
		now := m.server.now()
		for packet := m.core.Packet(buffer, now); packet != nil; packet = m.core.Packet(buffer, now) {
			if m.conn.Send(packet) != nil {
				break
			}
		}
		if m.core.Done() {
			return
		}
	}
}

func (m *member) report(d *door) {
	why, level := m.core.Refusal(), slog.LevelInfo
	if d.refusal != nil {
		why = d.refusal
	}
	if why.Reason == wire.Quit || d.room == "" && why.Reason == wire.Lost {
		level = slog.LevelDebug
	}
	m.server.metrics.ended.WithLabelValues(why.Reason.String()).Inc()
	m.server.log(level, "connection ended", "number", m.core.Number(), "room", d.room, "reason", why.Reason.String(), "detail", why.Detail)
}

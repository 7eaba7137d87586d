// Package relay is the server that peers meet at. It puts each room's inputs in one
// order, and holds no game code.
//
// Make a [Server] with [New]. [Server.Listen] opens a port for WebSocket and QUIC,
// and [Server.Attach] takes any other connection, such as one end of a
// [transport.Pipe] for a player in the same process. To stop, call [Server.Drain] and
// then [Server.Close].
//
// Every connection has its own goroutines and every room its own lock, and no write
// waits for a peer, so a slow or busy room holds up no other.
package relay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/room"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// farewell is the time that Close gives peers to read why their room has ended.
const farewell = 250 * time.Millisecond

var (
	// ErrFull means that Limits.Connections or Config.Strangers has been reached.
	ErrFull = errors.New("relay: too many connections")
	// ErrClosed means that Close has been called.
	ErrClosed = errors.New("relay: the server is closed")
)

// Server is a relay. Its methods are safe for concurrent use.
type Server struct {
	config    Config
	core      *room.Relay
	origin    time.Time
	metrics   *metrics
	strangers atomic.Int64
	draining  atomic.Bool

	life    context.Context // ends when connections are to be cut
	cut     context.CancelFunc
	running sync.WaitGroup

	mu      sync.Mutex // orders additions to running before Close's wait
	closed  bool
	closers []func() error
}

// New returns a server with no rooms, which listens nowhere.
func New(config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, fmt.Errorf("relay: %w", err)
	}
	core, err := room.New(room.Limits(config.Limits))
	if err != nil {
		return nil, fmt.Errorf("relay: %w", err)
	}
	s := &Server{config: config, core: core, origin: time.Now()}
	s.life, s.cut = context.WithCancel(context.Background())
	s.metrics = newMetrics(s)
	return s, nil
}

func (s *Server) now() time.Duration { return time.Since(s.origin) }

// Attach serves a connection on goroutines of its own, and closes it in the end,
// even after an error. It does not block.
func (s *Server) Attach(conn transport.Conn) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		go hangUp(conn)
		return ErrClosed
	}
	m, err := s.admit(conn)
	if err != nil {
		s.metrics.turnedAway.Inc()
		s.running.Go(func() { hangUp(conn) })
		return err
	}
	s.running.Go(m.serve)
	return nil
}

func hangUp(conn transport.Conn) { _ = conn.Close() } // a failure leaves nothing to do

// Drain fails the health check, refuses newcomers and ends the rooms that have not
// started. Games go on, and their players may still reconnect. It returns nil once
// the last has ended, or else an error when ctx does. Call Close after it.
func (s *Server) Drain(ctx context.Context) error {
	s.draining.Store(true)
	s.core.Drain()
	if !s.await(ctx, func(now room.Stats) bool { return now.Rooms == 0 }) {
		return fmt.Errorf("relay: rooms still playing: %d: %w", s.core.Stats().Rooms, ctx.Err())
	}
	return nil
}

// await reports whether a condition came to hold before ctx ended.
func (s *Server) await(ctx context.Context, holds func(room.Stats) bool) bool {
	poll := time.NewTicker(link.Poll)
	defer poll.Stop()
	for !holds(s.core.Stats()) {
		select {
		case <-poll.C:
		case <-ctx.Done():
			return false
		}
	}
	return true
}

// Close ends every room, tells its members so, closes the ports and waits for the
// server's goroutines, which takes under a second. It may be called again.
func (s *Server) Close() (err error) {
	s.mu.Lock()
	closers := s.closers
	s.closed, s.closers = true, nil
	s.mu.Unlock()

	s.draining.Store(true)
	s.core.Stop()
	for _, closePort := range closers {
		err = errors.Join(err, closePort())
	}
	ctx, cancel := context.WithTimeout(s.life, farewell)
	defer cancel()
	s.await(ctx, func(now room.Stats) bool { return now.Connections == 0 })
	s.cut()
	s.running.Wait()
	return err
}

func (s *Server) log(level slog.Level, message string, args ...any) {
	s.config.Logger.Log(context.Background(), level, message, args...)
}

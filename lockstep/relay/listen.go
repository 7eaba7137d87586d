//go:build !js

package relay

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/lockstep/transport"
)

const (
	// DefaultAddress is the default of Port.Address.
	DefaultAddress = "127.0.0.1:7777"

	// portAttempts is how many free TCP ports are tried for one that is free for UDP too.
	portAttempts   = 16
	maxHeaderBytes = 16 << 10
)

// Port says where and how to listen. The zero value is DefaultAddress, self-signed.
type Port struct {
	// Address is HOST:PORT. An empty host means loopback, and 0.0.0.0 every interface.
	// Port 0 picks a free one.
	Address string
	// Certificate, if set, is served in place of a self-signed one, and the port
	// then refuses whatever is not encrypted.
	Certificate *tls.Certificate
	// Origins are the web pages that may connect, as for [transport.NewWebSocket].
	Origins []string
}

// Endpoint says how to reach a port.
type Endpoint struct {
	// Address is HOST:PORT, for both TCP and UDP.
	Address string `json:"address"`
	// Pin is the certificate's fingerprint.
	Pin string `json:"pin"`
	// The URLs to dial, with the pin if the certificate is self-signed. WS is empty if it is not.
	WS   string `json:"ws,omitempty"`
	WSS  string `json:"wss"`
	QUIC string `json:"quic"`
}

// Listen serves QUIC on a UDP port, and WebSocket, /healthz and /metrics on the TCP
// port of the same number, until Close. It does not block.
func (s *Server) Listen(port Port) (Endpoint, error) {
	endpoint, err := s.listen(port)
	if err != nil && !errors.Is(err, ErrClosed) {
		err = fmt.Errorf("relay: cannot listen: %w", err)
	}
	return endpoint, err
}

func (s *Server) listen(port Port) (Endpoint, error) {
	host, number, err := net.SplitHostPort(cmp.Or(port.Address, DefaultAddress))
	if err != nil {
		return Endpoint{}, fmt.Errorf("%q is not HOST:PORT, such as %s", port.Address, DefaultAddress)
	}
	host = cmp.Or(host, "127.0.0.1")
	sockets, err := transport.NewWebSocket(port.Origins...)
	if err != nil {
		return Endpoint{}, err
	}
	certificate, err := port.certificate(host)
	if err != nil {
		return Endpoint{}, err
	}
	secure := &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{"http/1.1"}}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return Endpoint{}, ErrClosed
	}
	tcp, udp, err := bind(host, number, secure)
	if err != nil {
		return Endpoint{}, err
	}
	web := s.web(sockets)
	s.closers = append(s.closers, web.Close, sockets.Close, udp.Close)
	s.running.Go(func() { s.accept(sockets) })
	s.running.Go(func() { s.accept(udp) })
	s.running.Go(func() { s.stopped(web.Serve(mixedListener{tcp, secure, port.Certificate == nil})) })

	address := net.JoinHostPort(host, strconv.Itoa(tcp.Addr().(*net.TCPAddr).Port))
	e := Endpoint{Address: address, Pin: transport.Pin(certificate), WSS: "wss://" + address, QUIC: "quic://" + address}
	if port.Certificate == nil {
		e.WS, e.WSS, e.QUIC = "ws://"+address, transport.Pinned(e.WSS, e.Pin), transport.Pinned(e.QUIC, e.Pin)
	}
	return e, nil
}

func (p Port) certificate(host string) (tls.Certificate, error) {
	switch {
	case p.Certificate == nil:
		return transport.SelfSigned(host)
	case len(p.Certificate.Certificate) == 0:
		return tls.Certificate{}, errors.New("the certificate is empty: load one, or leave it nil")
	}
	return *p.Certificate, nil
}

func bind(host, port string, secure *tls.Config) (net.Listener, *transport.QUIC, error) {
	for attempt := 1; ; attempt++ {
		tcp, err := net.Listen("tcp", net.JoinHostPort(host, port))
		if err != nil {
			return nil, nil, err
		}
		udp, err := transport.ListenQUIC(tcp.Addr().String(), secure)
		if err == nil {
			return tcp, udp, nil
		}
		if err = errors.Join(err, tcp.Close()); port != "0" || attempt == portAttempts {
			return nil, nil, err
		}
	}
}

func (s *Server) web(sockets http.Handler) *http.Server {
	routes := http.NewServeMux()
	routes.Handle("GET /healthz", s.Health())
	routes.Handle("GET /metrics", s.Metrics())
	routes.Handle("/", sockets)
	var speaking atomic.Int64
	timeout := s.config.Limits.Timeout
	return &http.Server{
		Handler: routes, MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: timeout, WriteTimeout: timeout, IdleTimeout: timeout, // an upgrade lifts these
		ErrorLog: slog.NewLogLogger(s.config.Logger.Handler(), slog.LevelWarn),
		ConnState: func(conn net.Conn, state http.ConnState) {
			switch {
			case state == http.StateHijacked, state == http.StateClosed:
				speaking.Add(-1)
			case state == http.StateNew && speaking.Add(1) > int64(s.config.Strangers):
				s.metrics.turnedAway.Inc()
				_ = conn.Close() // its first read fails
			}
		},
	}
}

func (s *Server) accept(from transport.Listener) {
	for {
		conn, err := from.Accept(s.life)
		if err != nil {
			s.stopped(err)
			return
		}
		if err := s.Attach(conn); err != nil {
			s.log(slog.LevelDebug, "connection turned away", "error", err)
		}
	}
}

// stopped fails the health check if a port ended for any reason but Close.
func (s *Server) stopped(err error) {
	if !errors.Is(err, http.ErrServerClosed) && !errors.Is(err, transport.ErrClosed) && !errors.Is(err, context.Canceled) {
		s.draining.Store(true)
		s.core.Drain()
		s.log(slog.LevelError, "a port has failed, so the relay is draining", "error", err)
	}
}

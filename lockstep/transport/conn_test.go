//go:build !js

package transport_test

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"net/http/httptest"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/lockstep/transport"
	"github.com/shadowtick/shadowtick/lockstep/transport/transporttest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// listen returns a listener on loopback and its URL, without a pin.
func listen(t *testing.T, scheme string, certificate tls.Certificate, origins ...string) (transport.Listener, string) {
	config := &tls.Config{Certificates: []tls.Certificate{certificate}}
	if scheme == "quic" {
		l := must(transport.ListenQUIC("127.0.0.1:0", config))
		t.Cleanup(func() { _ = l.Close() })
		return l, "quic://" + l.Addr().String()
	}
	l := must(transport.NewWebSocket(origins...))
	server := httptest.NewUnstartedServer(l)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	if scheme == "wss" {
		server.TLS = config
		server.StartTLS()
	} else {
		server.Start()
	}
	t.Cleanup(func() {
		_ = l.Close()
		server.Close()
	})
	return l, strings.Replace(server.URL, "http", "ws", 1)
}

func listenPinned(t *testing.T, scheme string) (transport.Listener, string) {
	certificate := must(transport.SelfSigned())
	l, url := listen(t, scheme, certificate)
	if scheme != "ws" {
		url = transport.Pinned(url, transport.Pin(certificate))
	}
	return l, url
}

func connect(t *testing.T, l transport.Listener, url string) (client, server transport.Conn) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel() // the connections must outlive it
	client, server = must(transport.Dial(ctx, url)), must(l.Accept(ctx))
	t.Cleanup(func() { _, _ = client.Close(), server.Close() })
	return client, server
}

func eachScheme(t *testing.T, test func(t *testing.T, scheme string)) {
	for _, scheme := range []string{"ws", "wss", "quic"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			test(t, scheme)
		})
	}
}

func TestConformance(t *testing.T) {
	t.Run("memory", func(t *testing.T) {
		transporttest.Run(t, func(*testing.T) (a, b transport.Conn) { return transport.Pipe() })
	})
	eachScheme(t, func(t *testing.T, scheme string) {
		l, url := listenPinned(t, scheme)
		transporttest.Run(t, func(t *testing.T) (a, b transport.Conn) { return connect(t, l, url) })
	})
}

func TestClosingAListenerEndsOnlyWhatWasNotAccepted(t *testing.T) {
	eachScheme(t, func(t *testing.T, scheme string) {
		l, url := listenPinned(t, scheme)
		over, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := l.Accept(over); !errors.Is(err, context.Canceled) {
			t.Errorf("Accept gave %v, not its context's error", err)
		}
		if _, err := transport.Dial(over, url); !errors.Is(err, context.Canceled) {
			t.Errorf("Dial gave %v, not its context's error", err)
		}
		client, server := connect(t, l, url)
		waiting := must(transport.Dial(t.Context(), url))
		defer waiting.Close()
		if err := errors.Join(l.Close(), l.Close()); err != nil {
			t.Fatal(err)
		}
		if _, err := l.Accept(t.Context()); !errors.Is(err, transport.ErrClosed) {
			t.Errorf("Accept gave %v", err)
		}
		if _, err := waiting.Receive(t.Context()); !errors.Is(err, transport.ErrClosed) {
			t.Errorf("a connection that was not accepted gave %v", err)
		}
		if err := client.Send([]byte("on")); err != nil || string(must(server.Receive(t.Context()))) != "on" {
			t.Errorf("an accepted connection gave %v", err)
		}
	})
}

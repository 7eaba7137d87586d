//go:build !js

package transport_test

import (
	"crypto/tls"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// knock asks for an upgrade as a page from origin would, and returns the status.
func knock(t *testing.T, url, origin string) int {
	conn, response, err := websocket.Dial(t.Context(), url, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // Dial closes it
	if response == nil {
		t.Fatal(err)
	}
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return response.StatusCode
}

func TestOriginsAreChecked(t *testing.T) {
	_, url := listen(t, "ws", tls.Certificate{}, "*.game.invalid", "https://secure.invalid")
	for origin, want := range map[string]int{
		"":                                    101,
		strings.Replace(url, "ws", "http", 1): 101,
		"http://play.game.invalid":            101,
		"https://secure.invalid":              101,
		"http://secure.invalid":               403,
		"http://play.game.invalid.x.invalid":  403,
		"http://127.0.0.1:1":                  403,
		"null":                                403,
	} {
		if got := knock(t, url, origin); got != want {
			t.Errorf("%q got status %d, not %d", origin, got, want)
		}
	}
	for _, pattern := range []string{"[", ""} {
		if _, err := transport.NewWebSocket(pattern); err == nil {
			t.Errorf("the pattern %q was taken", pattern)
		}
	}
}

func TestAFullOrClosedHandlerRefuses(t *testing.T) {
	l, url := listen(t, "ws", tls.Certificate{})
	for i := range transport.MaxUnaccepted {
		if got := knock(t, url, ""); got != 101 {
			t.Fatalf("request %d got status %d", i, got)
		}
	}
	full := knock(t, url, "")
	if err := l.Close(); err != nil || full != 503 || knock(t, url, "") != 503 {
		t.Errorf("status %d when full; Close gave %v", full, err)
	}
}

func TestAMessageThatIsNoPacketEndsTheConnection(t *testing.T) {
	l, url := listen(t, "ws", tls.Certificate{})
	for _, c := range []struct {
		kind websocket.MessageType
		size int
	}{{websocket.MessageText, 5}, {websocket.MessageBinary, 0}, {websocket.MessageBinary, transport.MaxPacket + 1}, {websocket.MessageBinary, 9000}} {
		client, _, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // Dial closes it
		if err != nil {
			t.Fatal(err)
		}
		server := must(l.Accept(t.Context()))
		_ = client.Write(t.Context(), c.kind, make([]byte, c.size)) // the server may hang up first
		if _, err := server.Receive(t.Context()); err == nil || !strings.Contains(err.Error(), "binary packet") || server.Send([]byte{1}) == nil {
			t.Errorf("%+v gave %v", c, err)
		}
		_, _ = client.CloseNow(), server.Close()
	}
}

func TestCloseGivesUpOnAPeerThatNeverAnswers(t *testing.T) {
	t.Parallel()
	_, url := listenPinned(t, "wss")
	conn := must(transport.Dial(t.Context(), url)) // never accepted, so never read
	if err := conn.Close(); err != nil || !errors.Is(conn.Send([]byte{1}), transport.ErrClosed) {
		t.Errorf("Close gave %v, or left the connection open", err)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	_, plain := listen(t, "ws", tls.Certificate{})
	server := httptest.NewTLSServer(http.RedirectHandler(plain, http.StatusTemporaryRedirect))
	defer server.Close()
	url := transport.Pinned(strings.Replace(server.URL, "http", "ws", 1), transport.Pin(server.TLS.Certificates[0]))
	if _, err := transport.Dial(t.Context(), url); err == nil || !strings.Contains(err.Error(), "307") {
		t.Errorf("got %v", err)
	}
}

//go:build !js

package transport

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"path"
	"slices"

	"github.com/coder/websocket"
)

// maxUnaccepted bounds the WebSockets that wait for Accept. Further requests get status 503.
const maxUnaccepted = 256

// WebSocket is an http.Handler, and a [Listener] of the requests that it upgrades.
// Its connections are reliable, with a binary message for each packet. For wss://,
// serve it with TLS.
type WebSocket struct {
	origins  []string
	places   chan struct{} // a token for each request that waits
	upgraded chan messages
	open     context.Context
	shut     context.CancelFunc
}

// NewWebSocket returns a handler that admits programs, which send no Origin,
// and pages from its own host and port or from one of origins. Those are patterns of
// [path.Match], such as "*.example.com" or "https://example.com:8443". Others get status 403.
func NewWebSocket(origins ...string) (*WebSocket, error) {
	for _, origin := range origins {
		// An empty pattern would admit every page that has no host, such as a sandboxed frame.
		if _, err := path.Match(origin, ""); err != nil || origin == "" {
			return nil, fmt.Errorf("transport: the origin %q is not a pattern like *.example.com", origin)
		}
	}
	w := &WebSocket{origins: slices.Clone(origins), places: make(chan struct{}, maxUnaccepted), upgraded: make(chan messages)}
	w.open, w.shut = context.WithCancel(context.Background())
	return w, nil
}

// ServeHTTP upgrades a request, and returns when it is accepted or w is closed.
func (w *WebSocket) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	if w.open.Err() != nil {
		http.Error(response, "the server takes no more connections", http.StatusServiceUnavailable)
		return
	}
	select {
	case w.places <- struct{}{}:
		defer func() { <-w.places }()
	default:
		http.Error(response, "too many connections are waiting; try again", http.StatusServiceUnavailable)
		return
	}
	h := &hijacker{ResponseWriter: response}
	conn, err := websocket.Accept(h, request, &websocket.AcceptOptions{OriginPatterns: w.origins})
	if err != nil {
		return // the response has the reason
	}
	m := newMessages(conn, h.conn)
	select {
	case w.upgraded <- m:
	case <-w.open.Done():
		m.abort()
		_ = conn.CloseNow()
	}
}

// Accept implements [Listener].
func (w *WebSocket) Accept(ctx context.Context) (Conn, error) {
	if w.open.Err() != nil {
		return nil, ErrClosed
	}
	select {
	case m := <-w.upgraded:
		return newPump(m, true), nil
	case <-w.open.Done():
		return nil, ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close implements [Listener].
func (w *WebSocket) Close() error {
	w.shut()
	return nil
}

// hijacker notes the connection that an upgrade takes.
type hijacker struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijacker) Hijack() (conn net.Conn, buffers *bufio.ReadWriter, err error) {
	h.conn, buffers, err = http.NewResponseController(h.ResponseWriter).Hijack()
	return h.conn, buffers, err
}

func dialWebSocket(ctx context.Context, u *url.URL, pin []byte) (Conn, error) {
	client := &http.Client{
		Transport: &http.Transport{TLSClientConfig: clientTLS(u.Hostname(), pin)},
		// A redirect could lead from wss:// to ws://.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	defer client.CloseIdleConnections()
	var under net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { under = got.Conn }})
	conn, _, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, advise(err)
	}
	return newPump(newMessages(conn, under), true), nil
}

type messages struct {
	conn *websocket.Conn
	// Closing tcp never waits, whereas TLS and WebSocket give a stalled peer seconds.
	tcp     net.Conn
	scratch *bytes.Buffer // for read
}

func newMessages(conn *websocket.Conn, under net.Conn) messages {
	if secure, ok := under.(*tls.Conn); ok {
		under = secure.NetConn()
	}
	conn.SetReadLimit(MaxPacket)
	return messages{conn, under, new(bytes.Buffer)}
}

func (m messages) read() ([]byte, error) {
	kind, reader, err := m.conn.Reader(context.Background())
	if err != nil {
		return nil, closedBy(err)
	}
	m.scratch.Reset()
	_, err = m.scratch.ReadFrom(reader)
	if kind != websocket.MessageBinary || errors.Is(err, websocket.ErrMessageTooBig) {
		return nil, errForeign
	}
	return bytes.Clone(m.scratch.Bytes()), closedBy(err)
}

func (m messages) write(packet []byte) error {
	return closedBy(m.conn.Write(context.Background(), websocket.MessageBinary, packet))
}

func (m messages) finish() { _ = m.conn.Close(websocket.StatusNormalClosure, "") }

func (m messages) abort() { _ = m.tcp.Close() }

//go:build !wasip1

package process_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/process"
)

// puppet is a program on a loopback WebSocket whose lines the test speaks.
type puppet struct {
	t     *testing.T
	url   string
	conns chan *websocket.Conn
	conn  *websocket.Conn
	heard chan string
}

func newPuppet(t *testing.T) *puppet {
	p := &puppet{t: t, conns: make(chan *websocket.Conn, process.MaxStarts), heard: make(chan string, 64)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer conn.CloseNow() //nolint:errcheck // the host may have closed it
		for p.conns <- conn; ; {
			_, message, err := conn.Read(context.Background())
			if err != nil {
				return
			}
			p.heard <- string(message)
		}
	}))
	t.Cleanup(server.Close)
	p.url = "ws" + strings.TrimPrefix(server.URL, "http")
	return p
}

func (p *puppet) config() process.Config { return process.Config{Name: "ai", URL: p.url} }

// greet takes the next connection, and returns the host's hello.
func (p *puppet) greet(observe string) string {
	p.conn = <-p.conns
	hello := <-p.heard
	p.say(`{"type":"hello","protocol":1,"observe":%s}`, observe)
	return hello
}

func (p *puppet) say(format string, args ...any) {
	p.t.Helper()
	must(p.t, p.conn.Write(p.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

// expect takes the next message, which must hold each part.
func (p *puppet) expect(parts ...string) string {
	p.t.Helper()
	message := <-p.heard
	for _, part := range parts {
		if !strings.Contains(message, part) {
			p.t.Fatalf("want %s\nin %s", part, message)
		}
	}
	return message
}

func TestALostConnectionIsDialledAgain(t *testing.T) {
	p := newPuppet(t)
	s := start(t, game(p.config()))
	must(t, runTo(t, s, 7))
	p.greet("{}")
	p.expect(`"tick":0`, `"snapshot":null`)
	p.say(`{"type":"done","tick":0,"snapshot":{"mood": 0.10}}`)
	must(t, runTo(t, s, 15))
	if strings.Contains(p.expect(`"tick":8`), "snapshot") {
		t.Error("the snapshot came back with no break")
	}
	must(t, p.conn.Close(websocket.StatusInternalError, "out of memory"))
	wantError(t, runTo(t, s, 16), `system "ai"`, "out of memory")
	wantError(t, s.Step(), "waiting")
	p.greet("{}")
	p.expect(`"tick":8`, `"break":"retried"`, `"snapshot":{"mood":0.10}`)
	p.say(`{"type":"done","tick":8}`)
	must(t, runTo(t, s, 16))
}

func TestAnOversizedWebSocketMessageIsRefused(t *testing.T) {
	p := newPuppet(t)
	s := start(t, game(p.config()))
	must(t, runTo(t, s, 7))
	p.greet("{}")
	_ = p.conn.Write(t.Context(), websocket.MessageText, make([]byte, process.MaxMessageBytes+1)) // the host may hang up first
	wantError(t, runTo(t, s, 8), "over 16 MiB")
}

func TestACancelledWindowSparesTheProgram(t *testing.T) {
	p := newPuppet(t)
	c := p.config()
	c.Mode, c.Late, c.Clock = harvester.Owned, harvester.Drop, cadence.NewManualClock()
	s := start(t, game(c))
	must(t, runTo(t, s, 7))
	p.greet("{}")
	p.expect(`"tick":0`)
	must(t, runTo(t, s, 9))
	p.expect(`{"type":"cancel","tick":0}`)
	p.say(`{"type":"query","queries":[]}`)
	p.expect(`{"type":"answers","answers":[]}`)
	p.say(`{"type":"done","tick":0,"batches":[{"requests":[{"op":"add","global":"score","value":100}]}]}`)
	p.expect(`"tick":8`, `"fate":"dropped"`)
	p.say(`{"type":"done","tick":8,"batches":[{"requests":[{"op":"add","global":"score","value":1}]}]}`)
	eventually(t, "the window to end", func() bool { return s.Stats()[0].Open == 0 })
	if must(t, runTo(t, s, 16)); scoreOf(t, s) != 1 || len(p.conns) != 0 {
		t.Errorf("the score is %d, after %d more connections", scoreOf(t, s), len(p.conns))
	}
}

package relay_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/lockstep/relay"
	"github.com/shadowtick/shadowtick/lockstep/transport"
	"github.com/shadowtick/shadowtick/sim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func serve(t *testing.T, config relay.Config) *relay.Server {
	s := must(relay.New(config))
	t.Cleanup(func() { ok(s.Close()) })
	return s
}

func inMemory(s *relay.Server) online.Options {
	return online.Options{Dial: func(context.Context, string) (transport.Conn, error) {
		near, far := transport.Pipe()
		return near, s.Attach(far)
	}}
}

// solo is a room of one, at 50 Hz.
func solo(room string, last cadence.Tick) lockstep.Config {
	return lockstep.Config{Game: sim.Config{Rate: 50, Workers: 1}, Room: room, Players: 1, LastTick: last}
}

func play(ctx context.Context, url string, config lockstep.Config, options online.Options) error {
	client, err := online.Dial(ctx, url, config, options)
	if err != nil {
		return err
	}
	return errors.Join(client.Run(ctx, nil, nil), client.Close())
}

func get(h http.Handler) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	h.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/", nil))
	return response
}

func wantMetrics(t *testing.T, s *relay.Server, lines ...string) {
	t.Helper()
	text := get(s.Metrics()).Body.String()
	for _, line := range lines {
		if !strings.Contains(text, "\nshadowtick_relay_"+line+"\n") {
			t.Errorf("the metrics lack %s", line)
		}
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %q", err, text)
	}
}

func TestDrainingLetsAGameFinishAndAdmitsNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, relay.Config{})
		var running errgroup.Group
		running.Go(func() error { return play(t.Context(), "", solo("a", 100), inMemory(s)) })
		time.Sleep(time.Second)
		if code := get(s.Health()).Code; code != http.StatusOK {
			t.Errorf("it answers %d before the drain", code)
		}
		running.Go(func() error { return s.Drain(t.Context()) })
		synctest.Wait()
		wantError(t, play(t.Context(), "", solo("b", 1), inMemory(s)), "draining")
		if code := get(s.Health()).Code; code != http.StatusServiceUnavailable {
			t.Errorf("it answers %d in the drain", code)
		}
		wantMetrics(t, s, "draining 1", "rooms 1", "players 1")
		ok(running.Wait())
		time.Sleep(time.Second)
		wantMetrics(t, s, "rooms 0", "connections 0", "strangers 0", "rooms_started_total 1", `connections_ended_total{reason="draining"} 1`)
	})
}

func TestAGameThatOutlastsTheDrainIsToldOfItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, relay.Config{})
		var running errgroup.Group
		running.Go(func() error { return play(t.Context(), "", solo("a", 0), inMemory(s)) })
		time.Sleep(time.Second)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		wantError(t, s.Drain(ctx), "still playing: 1")
		ok(s.Close())
		if err := running.Wait(); !errors.Is(err, lockstep.ErrRemoved) {
			t.Errorf("the peer got %v", err)
		}
		if err := play(t.Context(), "", solo("a", 1), inMemory(s)); !errors.Is(err, relay.ErrClosed) {
			t.Errorf("a latecomer got %v", err)
		}
	})
}

func TestStrangersAreFewAndDoNotStay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, relay.Config{Strangers: 2})
		for range 2 {
			must(inMemory(s).Dial(t.Context(), ""))
		}
		wantError(t, play(t.Context(), "", solo("a", 1), inMemory(s)), "yet to say hello")
		time.Sleep(11 * time.Second)
		wantMetrics(t, s, "connections 0", "connections_turned_away_total 1", `connections_ended_total{reason="timed out"} 2`)
		ok(play(t.Context(), "", solo("a", 1), inMemory(s)))
	})
}

func TestConnectionsHaveALimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, relay.Config{Limits: relay.Limits{Connections: 1}})
		must(inMemory(s).Dial(t.Context(), ""))
		near, err := inMemory(s).Dial(t.Context(), "")
		if _, closed := near.Receive(t.Context()); !errors.Is(err, relay.ErrFull) || !errors.Is(closed, transport.ErrClosed) {
			t.Errorf("got %v, and then %v", err, closed)
		}
	})
}

func TestARelaysTokenGuardsEveryWayIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, config := serve(t, relay.Config{Token: "sesame"}), solo("a", 1)
		for _, config.Token = range []string{"", "sesam"} {
			wantError(t, play(t.Context(), "", config, inMemory(s)), "needs its own token")
		}
		_, err := online.Rooms(t.Context(), "", inMemory(s))
		wantError(t, err, "lists no rooms")

		// A hello that hides behind another message.
		for _, first := range []wire.Message{&wire.List{}, &wire.Ready{}} {
			conn, l, encoder := must(inMemory(s).Dial(t.Context(), "")), link.New(link.Config{Reliable: true}, 0), new(wire.Encoder)
			for _, m := range []wire.Message{first, &wire.Hello{Room: "b", Terms: wire.Terms{Players: 1, Rate: 1}}} {
				ok(l.Send(link.Urgent, must(encoder.Append(nil, m))))
			}
			ok(conn.Send(l.Packet(nil, 0)))
		}
		synctest.Wait()
		wantMetrics(t, s, "rooms_created_total 0")
		config.Token = "sesame"
		ok(play(t.Context(), "", config, inMemory(s)))
	})
}

// jammed is a connection whose Send, against the rules, never returns.
type jammed struct {
	transport.Conn
	until <-chan struct{}
}

func (j jammed) Send([]byte) error {
	<-j.until
	return transport.ErrClosed
}

func TestAJammedRoomHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, relay.Config{})
		client := must(online.Dial(t.Context(), "", solo("jammed", 0), online.Options{Dial: func(context.Context, string) (transport.Conn, error) {
			near, far := transport.Pipe()
			return near, s.Attach(jammed{far, t.Context().Done()})
		}}))
		defer client.Close()
		ok(client.Pump(nil))
		synctest.Wait()
		wantMetrics(t, s, "rooms 1")
		began := time.Now()
		ok(play(t.Context(), "", solo("free", 50), inMemory(s)))
		if took := time.Since(began); took > 1100*time.Millisecond {
			t.Errorf("a second's game took %v", took)
		}
	})
}

func TestABadConfigIsRefused(t *testing.T) {
	for text, config := range map[string]relay.Config{
		"Strangers is -1": {Strangers: -1}, "Seats is 65": {Limits: relay.Limits{Seats: 65}}, "257 bytes": {Token: strings.Repeat("x", 257)},
	} {
		_, err := relay.New(config)
		wantError(t, err, text)
	}
}

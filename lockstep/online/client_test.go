package online_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/lockstep/relay"
	"github.com/shadowtick/shadowtick/lockstep/transport"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var errDown = errors.New("the network is down")

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

// route is one peer's way to a relay in memory.
type route struct {
	server *relay.Server

	mu         sync.Mutex
	conn       transport.Conn
	downUntil  time.Time
	dials      int
	blackHoled bool // packets vanish, until the next dial
}

func serve(t *testing.T) *relay.Server {
	s := must(relay.New(relay.Config{}))
	t.Cleanup(func() { ok(s.Close()) })
	return s
}

func (r *route) dial(context.Context, string) (transport.Conn, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dials++; time.Now().Before(r.downUntil) {
		return nil, errDown
	}
	near, far := transport.Pipe()
	r.conn, r.blackHoled = near, false
	return routed{near, r}, r.server.Attach(routed{far, r})
}

type routed struct {
	transport.Conn
	route *route
}

func (r routed) lost() bool {
	r.route.mu.Lock()
	defer r.route.mu.Unlock()
	return r.route.blackHoled
}

func (r routed) Send(packet []byte) error {
	if r.lost() {
		return nil
	}
	return r.Conn.Send(packet)
}

func (r routed) Close() error {
	if r.lost() {
		return nil
	}
	return r.Conn.Close()
}

func (r *route) cut(d time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.downUntil = time.Now().Add(d)
	ok(r.conn.Close())
}

func (r *route) vanish() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.blackHoled = true
}

func (r *route) join(t *testing.T, last cadence.Tick, patience time.Duration) *online.Client {
	config := lockstep.Config{Game: sim.Config{Rate: 20, Workers: 1}, Room: "r", Depth: 2, LastTick: last, Timeout: time.Second}
	c := must(online.Dial(t.Context(), "", config, online.Options{Dial: r.dial, Patience: patience}))
	t.Cleanup(func() { ok(c.Close()) })
	return c
}

func press(tick cadence.Tick) ticklite.Input {
	return ticklite.Input{Held: ticklite.Held{Buttons: uint64(tick)}}
}

func TestAFrameLoopTakesItsSeatAgainAfterADrop(t *testing.T) {
	for name, drop := range map[string]func(*route){"closed": func(r *route) { r.cut(time.Second) }, "silent": (*route).vanish} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := serve(t)
				shaky := &route{server: s}
				a, b := (&route{server: s}).join(t, 120, 0), shaky.join(t, 120, 0)
				var running errgroup.Group
				running.Go(func() error { return a.Run(t.Context(), press, nil) })
				time.AfterFunc(time.Second, func() { drop(shaky) })
				dropped, seats := false, []int{}
				for ; b.Session().Status().Phase != lockstep.Finished; time.Sleep(16 * time.Millisecond) {
					ok(b.Pump(press))
					dropped = dropped || b.Dropped() != nil
					for e, more := b.Session().Event(); more; e, more = b.Session().Event() {
						if e.Kind == lockstep.Welcomed {
							seats = append(seats, e.Seat)
						}
					}
				}
				ok(running.Wait())
				if !dropped || b.Dropped() != nil || len(seats) != 2 || seats[0] != seats[1] {
					t.Errorf("dropped: %v, and now %v; welcomed to seats %v", dropped, b.Dropped(), seats)
				}
				if x, y := a.Session().Status(), b.Session().Status(); x.Agreed != 120 || y.Agreed != 120 || x.Hash != y.Hash {
					t.Errorf("they end on %+v and %+v", x, y)
				}
			})
		})
	}
}

// The relay gives up before the peer does, and the peer then hears that it was removed.
func TestAPeerThatTheRelayGaveUpOnComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t)
		b := &route{server: s}
		config := lockstep.Config{Game: sim.Config{Rate: 20, Workers: 1}, Room: "r", Depth: 2, LastTick: 200}
		a := must(online.Dial(t.Context(), "", config, online.Options{Dial: (&route{server: s}).dial}))
		defer a.Close()
		frozen := must(online.Dial(t.Context(), "", config, online.Options{Dial: b.dial}))
		defer frozen.Close()
		var running errgroup.Group
		running.Go(func() error { return a.Run(t.Context(), press, nil) })
		freeze := sync.OnceFunc(func() { time.Sleep(7 * time.Second) })
		ok(frozen.Run(t.Context(), press, func() error {
			if frozen.Session().Status().Agreed >= 10 {
				freeze()
			}
			return nil
		}))
		ok(running.Wait())
		if x, y := a.Session().Status(), frozen.Session().Status(); b.dials != 2 || y.Agreed != 200 || x.Hash != y.Hash {
			t.Errorf("after %d dials they end on %+v and %+v", b.dials, x, y)
		}
	})
}

func TestAPeerThatDropsWhileWaitingAloneMakesItsRoomAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t)
		shaky := &route{server: s}
		maker := shaky.join(t, 20, 0)
		var running errgroup.Group
		running.Go(func() error { return maker.Run(t.Context(), press, nil) })
		time.Sleep(time.Second / 2)
		shaky.cut(time.Second / 2)
		time.Sleep(5 * time.Second)
		second := (&route{server: s}).join(t, 20, 0)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if err := errors.Join(second.Run(ctx, press, nil), running.Wait()); err != nil {
			t.Fatal(err)
		}
	})
}

func TestPatienceRunsOut(t *testing.T) {
	for patience, mostDials := range map[time.Duration]int{-1: 1, 10 * time.Second: 16} {
		synctest.Test(t, func(t *testing.T) {
			r := &route{server: serve(t)}
			c, began := r.join(t, 0, patience), time.Now()
			time.AfterFunc(time.Second, func() { r.cut(time.Hour) })
			err := c.Run(t.Context(), nil, nil)
			if !errors.Is(err, online.ErrDropped) || errors.Is(err, errDown) != (patience > 0) || !errors.Is(c.Pump(nil), err) {
				t.Errorf("got %v", err)
			}
			if took := time.Since(began); took != time.Second+max(patience, 0) || r.dials > mostDials {
				t.Errorf("it gave up after %v and %d dials", took, r.dials)
			}
		})
	}
}

func TestARunEndsWithItsContextOrItsFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &route{server: serve(t)}
		c := r.join(t, 0, 0)
		if err := c.Run(t.Context(), nil, func() error { return errDown }); !errors.Is(err, errDown) {
			t.Errorf("got %v", err)
		}
		time.AfterFunc(time.Second, func() { r.cut(time.Hour) })
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		if err := c.Run(ctx, nil, nil); !errors.Is(err, context.DeadlineExceeded) || c.Dropped() == nil {
			t.Errorf("got %v", err)
		}
		if ok(c.Close()); !errors.Is(c.Pump(nil), lockstep.ErrLeft) {
			t.Error("it can be pumped after Close")
		}
	})
}

func TestADropBeforeTheWelcomeIsFinal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &route{server: serve(t)}
		c := r.join(t, 0, 0)
		r.cut(0)
		if err := c.Run(t.Context(), nil, nil); !errors.Is(err, online.ErrDropped) || r.dials != 1 {
			t.Errorf("got %v after %d dials", err, r.dials)
		}
	})
}

func TestRoomsAreListedUntilTheirLastPeerCloses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &route{server: serve(t)}
		c := r.join(t, 0, 0)
		ok(c.Pump(nil))
		synctest.Wait()
		got := must(online.Rooms(t.Context(), "", online.Options{Dial: r.dial}))
		if want := (lockstep.Room{Name: "r", Players: 2, Seats: 2, Seated: 1}); len(got) != 1 || got[0] != want {
			t.Errorf("got %+v", got)
		}
		ok(c.Close())
		if got := must(online.Rooms(t.Context(), "", online.Options{Dial: r.dial})); len(got) != 0 {
			t.Errorf("got %+v", got)
		}
	})
}

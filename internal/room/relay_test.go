package room

import (
	"fmt"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/link"
	"github.com/shadowtick/shadowtick/internal/wire"
)

// Each goroutine drives one connection, as a server would. Every pair shares a room.
func TestConnectionsMayBeDrivenAtOnce(t *testing.T) {
	const rooms, ticks = 4, 50
	relay := newFloor(t, Limits{}).relay
	var group sync.WaitGroup
	for i := range 2 * rooms {
		group.Go(func() {
			woken := make(chan struct{}, 1)
			conn, err := relay.Open(true, func() {
				select {
				case woken <- struct{}{}:
				default:
				}
			}, 0)
			if err != nil {
				t.Error(err)
				return
			}
			defer conn.Close(0)
			m := &member{floor: &floor{T: t}, conn: conn, link: link.New(link.Config{Reliable: true}, 0)}
			m.floor.members = []*member{m}
			await := func(arrived func(*member) bool) {
				for m.say(); !arrived(m); m.say() {
					<-woken
				}
			}
			m.say(&wire.List{}, hello(2, func(h *wire.Hello) { h.Room = fmt.Sprint(i / 2) }), &wire.Ready{})
			m.welcome = *find[*wire.Welcome](m)
			await(has[*wire.Start])
			for tick := range cadence.Tick(ticks) {
				m.say(&wire.Hash{Tick: tick, Hash: uint64(i / 2)}, &wire.Input{Seat: m.welcome.Seat, Tick: tick + 1})
				await(has[*wire.Seal])
				forget(m)
			}
		})
	}
	group.Wait()
	if s := relay.Stats(); s.Ticks != rooms*ticks || s.Desyncs+s.Rooms+s.Players+s.Connections != 0 || s.Opened != 2*rooms {
		t.Errorf("%+v", s)
	}
}

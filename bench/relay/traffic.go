package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	// humanChanges is how often in a second a person's input is taken to change.
	humanChanges = 5
	// patience bounds the wait for rooms to start.
	patience = 20 * time.Second
)

// held gives a new stick and buttons for each value of change.
func held(change cadence.Tick, seat int) ticklite.Held {
	random := fixed.NewRand(1, uint64(change), uint64(seat))
	return ticklite.Held{Buttons: uint64(random.IntN(16)), Sticks: [4]fixed.Vec{random.Direction()}}
}

// match is a room of real sessions, whose game is empty.
type match struct {
	scheme  string
	players int
	human   bool

	tap   tap
	ticks atomic.Int64 // confirmed, by all its peers
}

// reportTraffic measures one transport at a time, so that the machine keeps up.
func reportTraffic(w io.Writer, e effort) {
	fmt.Fprint(w, "| Transport | Players | Inputs change | Bytes/s up | Bytes/s down | Packets/s up | Packets/s down | Ticks/s |\n")
	fmt.Fprint(w, "| --- | --- | --- | --- | --- | --- | --- | --- |\n")
	for _, scheme := range []string{"wss", "quic"} {
		var matches []*match
		for _, players := range []int{2, 4, 8} {
			matches = append(matches, &match{scheme: scheme, players: players}, &match{scheme: scheme, players: players, human: true})
		}
		measureTraffic(w, e, matches)
	}
}

func measureTraffic(w io.Writer, e effort, matches []*match) {
	relay := startChild()
	ctx, stop := context.WithCancel(context.Background())
	var running, starting sync.WaitGroup
	for number, m := range matches {
		for range m.players {
			starting.Add(1)
			running.Go(func() { m.play(ctx, relay, fmt.Sprint(number), e.rate, sync.OnceFunc(starting.Done)) })
		}
	}
	late := time.AfterFunc(patience, func() { check(fmt.Errorf("the rooms did not start in %v", patience)) })
	starting.Wait()
	late.Stop()
	time.Sleep(e.settle)
	for _, m := range matches {
		m.row(1)
	}
	began := time.Now()
	time.Sleep(e.traffic)
	for _, m := range matches {
		fmt.Fprintln(w, m.row(time.Since(began).Seconds()))
	}
	stop()
	running.Wait()
	relay.stop()
}

func (m *match) play(ctx context.Context, relay *child, room string, rate int, started func()) {
	config := lockstep.Config{Game: sim.Config{Rate: rate, Workers: 1}, Room: room, Players: m.players, Depth: 12}
	client := must(online.Dial(ctx, relay.url(m.scheme, m.tap.open(m.scheme, relay.Address)), config, online.Options{Patience: -1}))
	var status lockstep.Status
	sample := func(from cadence.Tick) ticklite.Input {
		change := from
		if m.human {
			change = (from + cadence.Tick(7*status.Seat)) * humanChanges / cadence.Tick(rate)
		}
		return ticklite.Input{Held: held(change, status.Seat)}
	}
	err := client.Run(ctx, sample, func() error {
		before := status.Confirmed
		if status = client.Session().Status(); status.Confirmed > before {
			m.ticks.Add(int64(status.Confirmed - before))
			started()
		}
		return nil
	})
	if ctx.Err() == nil {
		check(err)
	}
	check(client.Close())
}

// row gives one peer's mean rates since the last call.
func (m *match) row(seconds float64) string {
	pace := "every tick"
	if m.human {
		pace = fmt.Sprintf("%d times a second", humanChanges)
	}
	each := seconds * float64(m.players)
	bytesUp, packetsUp := m.tap.up.take()
	bytesDown, packetsDown := m.tap.down.take()
	return fmt.Sprintf("| %s | %d | %s | %.0f | %.0f | %.0f | %.0f | %.0f |", m.scheme, m.players, pace,
		bytesUp/each, bytesDown/each, packetsUp/each, packetsDown/each, float64(m.ticks.Swap(0))/each)
}

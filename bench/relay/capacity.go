package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

const (
	seats = 4
	// A relay holds its rooms if nobody is removed, and this share of seals come back
	// within the default input delay of when the room's last input was due.
	promptShare = 0.99
)

// trial is a count of rooms on a fresh relay.
type trial struct {
	rooms  int
	rate   int
	origin time.Time

	// Seals that are due between from and to, which are times since origin, are counted.
	from, to        atomic.Int64
	prompt, removed atomic.Int64

	share, cores, memory float64
}

func (t *trial) period() time.Duration { return time.Second / time.Duration(t.rate) }

func (t *trial) allowance() time.Duration { return lockstep.DefaultDelay * t.period() }

func (t *trial) held() bool { return t.removed.Load() == 0 && t.share >= promptShare }

func reportCapacity(w io.Writer, e effort) {
	fmt.Fprint(w, "| Transport | Rooms held | Prompt seals | Relay's CPU | Relay's memory | Rooms that failed |\n| --- | --- | --- | --- | --- | --- |\n")
	for _, scheme := range []string{"wss", "quic"} {
		best, failed := search(e, func(rooms int) *trial {
			t := &trial{rooms: rooms, rate: e.rate, origin: time.Now()}
			t.run(e, scheme)
			fmt.Fprintf(os.Stderr, "%s, %d rooms: %.1f%% prompt, %d removed, %.0f%% of a core\n", scheme, rooms, 100*t.share, t.removed.Load(), 100*t.cores)
			return t
		})
		limit := "none"
		if failed != nil {
			limit = fmt.Sprintf("%d: %.1f%% prompt, at %.0f%% of a core", failed.rooms, 100*failed.share, 100*failed.cores)
		}
		fmt.Fprintf(w, "| %s | %d | %.1f%% | %.0f%% of a core | %.0f MB | %s |\n", scheme, best.rooms, 100*best.share, 100*best.cores, best.memory/1e6, limit)
	}
}

// search doubles the rooms until a trial fails, and then halves the gap.
func search(e effort, try func(rooms int) *trial) (best, failed *trial) {
	best = new(trial)
	for rooms, refined := e.first, 0; rooms > best.rooms && rooms <= e.most && refined <= e.refinements; {
		if t := try(rooms); t.held() {
			best = t
		} else {
			failed = t
		}
		if rooms *= 2; failed != nil {
			rooms, refined = (best.rooms+failed.rooms)/2, refined+1
		}
	}
	return best, failed
}

func (t *trial) run(e effort, scheme string) {
	relay := startChild()
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	// Nobody ticks until all have dialled, which an overloaded relay would drag out.
	conns := make([]transport.Conn, t.rooms*seats)
	for i := range conns {
		conns[i] = must(transport.Dial(ctx, relay.url(scheme, relay.Address)))
	}
	start := time.Since(t.origin) + e.settle/2
	for i, conn := range conns {
		phase := t.period() * time.Duration(i/seats) / time.Duration(t.rooms)
		running.Go(func() { newScript(t, conn, fmt.Sprint(i/seats), start+phase).run(ctx) })
	}
	time.Sleep(e.settle)

	before, _ := relay.usage()
	from := time.Since(t.origin)
	t.from.Store(int64(from))
	t.to.Store(int64(from + e.load))
	time.Sleep(e.load + t.allowance())
	after, memory := relay.usage()
	t.cores, t.memory = (after-before)/(time.Since(t.origin)-from).Seconds(), memory
	t.share = min(1, float64(t.prompt.Load())/(float64(len(conns)*t.rate)*e.load.Seconds()))
	stop()
	running.Wait()
	relay.stop()
	if t.rooms == 1 && t.removed.Load() > 0 {
		check(errors.New("the relay removed a member of its only room"))
	}
}

package lockstep_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/ticklite"
)

// depths returns each peer's mean prediction depth over a while.
func depths(tb *table, d time.Duration) []float64 {
	means, turns := make([]float64, len(tb.peers)), int(d/tb.frame)
	for range turns {
		tb.turn()
		for i, p := range tb.peers {
			st := p.Status()
			means[i] += float64(st.Tick-st.Confirmed) / float64(turns)
		}
	}
	return means
}

func TestALateAndSlowPeerSettlesToTheOthersDepth(t *testing.T) {
	t.Parallel()
	for rate, seeds := range map[int]int{5: 2, 30: 8, 120: 6, 1000: 1} {
		t.Run(fmt.Sprint(rate, " Hz"), func(t *testing.T) {
			if rate == 1000 && testing.Short() {
				t.Skip("it is many ticks")
			}
			eachSeed(t, seeds, func(t *testing.T, seed uint64) {
				period, players := time.Second/time.Duration(rate), 2+int(seed%3)
				second := max(time.Second, 16*period) // of reports, four
				game := toy()
				game.Rate = rate
				path := netsim.Conditions{Delay: min(4*period, 200*ms), Jitter: min(period/2, 10*ms), Loss: 2}
				tb := newTable(t, seed, path, lockstep.Config{Game: game, Depth: 24, Delay: 1})
				tb.frame, tb.input = min(period/2, 10*ms), func(int, cadence.Tick) ticklite.Input { return ticklite.Input{} }
				peers := tb.seat(players)
				late := peers[players-1]
				late.slow, late.deaf = 5000, true
				tb.until("the start", func() bool { return peers[0].Sim() != nil })
				tb.run(6 * period)
				late.deaf = false

				tb.playTo(4)
				if d := depths(tb, 4*period); d[0]-d[players-1] < 3 {
					t.Fatalf("it is not late to begin with: the depths are %.2f", d)
				}
				tb.run(6 * second)
				from := peers[0].Status()
				for range 4 {
					d := depths(tb, second)
					for _, other := range d {
						if math.Abs(other-d[players-1]) > 1 {
							t.Fatalf("at %v the depths are %.2f", tb.net.Now(), d)
						}
					}
				}
				to := peers[0].Status()
				if pace := float64(to.Tick-from.Tick) * float64(period) / float64(4*second); math.Abs(pace-1) > 0.025 || to.Stalls > from.Stalls && rate < 1000 {
					t.Errorf("the room runs at %.3f of its rate, with %d stalls", pace, to.Stalls-from.Stalls)
				}
			})
		})
	}
}

func TestAHostThatSleepsUntilTheDeadlineKeepsTheRate(t *testing.T) {
	tb := newTable(t, 0, netsim.Conditions{}, lockstep.Config{})
	p := tb.seat(1)[0]
	tb.playTo(5)
	from, began, turns := p.Status().Tick, tb.net.Now(), 0
	for ; p.Status().Tick < from+120 && turns < 1000; turns++ {
		tb.frame = p.Deadline() - tb.net.Now()
		tb.turn()
	}
	if took := tb.net.Now() - began; turns != 120 || (took-time.Second).Abs() > 9*ms {
		t.Errorf("120 ticks took %d turns and %v", turns, took)
	}
}

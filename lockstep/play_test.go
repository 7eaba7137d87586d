package lockstep_test

import (
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/internal/netsim"
	"github.com/shadowtick/shadowtick/lockstep"
)

// rough takes 100 ms each way from a peer to the relay, and has every other fault.
var rough = netsim.Conditions{Delay: 100 * ms, Jitter: 20 * ms, Loss: 25, Duplicate: 5, Reorder: 5}

// calm has a round trip of 40 ms, and no fault.
var calm = netsim.Conditions{Delay: 20 * ms}

func TestEveryConfirmedHashEqualsAnOfflineRun(t *testing.T) {
	t.Parallel()
	for _, players := range []int{2, 4, 8} {
		t.Run(fmt.Sprint(players, " players"), func(t *testing.T) {
			eachSeed(t, 96/players, func(t *testing.T, seed uint64) {
				path := rough
				path.Reliable = seed%5 == 4
				if seed%3 == 2 {
					path.Uptime, path.Outage = 2000*ms, 100*ms
				}
				depth := []int{24, 8, 0, 40}[seed%4]
				tb := newTable(t, seed, path, lockstep.Config{Depth: depth, LastTick: 150})
				peers := tb.seat(players)
				tb.playTo(150)
				tb.checkCalm()
				offline := tb.checkTwin()
				for _, p := range peers {
					st := p.Status()
					if st.Phase != lockstep.Finished || st.Hash != offline.Hash() || len(p.hashes) != 151 || (st.Rollbacks > 0) != (depth > 0) {
						t.Errorf("with %d hashes, a peer ends as %+v", len(p.hashes), st)
					}
				}
			})
		})
	}
}

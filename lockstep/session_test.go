package lockstep_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/internal/wire"
	"github.com/shadowtick/shadowtick/lockstep"
)

func TestFinishedStaysAndSlowerPeersGetThere(t *testing.T) {
	t.Parallel()
	eachSeed(t, 4, func(t *testing.T, seed uint64) {
		const last = 40
		tb := newTable(t, seed, weather(seed), lockstep.Config{Depth: int(seed % 2 * 8), LastTick: last, Timeout: 2000 * ms})
		tb.frame, tb.limits.Timeout = 16*ms, 1000*ms
		tb.config.Players = 2
		watcher := tb.admit(tb.join(spectate))
		tb.until("the spectator to be ready", watcher.Flushed)
		peers := tb.seat(2)
		tb.playTo(5)
		slow := peers[1]
		watcher.idle = true
		tb.until("the last hash", func() bool { return slow.Status().Confirmed == last })
		slow.idle = true
		tb.playTo(last, peers[0])
		switch seed % 4 {
		case 0: // it reads the last hash and its removal at once
			tb.run(2 * tb.limits.Timeout)
		case 1: // it needs a save from one that has finished
			slow.reconnect()
		case 2:
			peers[0].up.Cut()
		}
		slow.idle = false
		tb.run(2 * tb.limits.Timeout)
		watcher.idle = false
		tb.run(3 * tb.limits.Timeout)
		offline := tb.checkTwin()
		for _, p := range tb.peers {
			if st := p.Status(); st.Phase != lockstep.Finished || p.err != nil || st.Hash != offline.Hash() {
				t.Fatal(tb)
			}
		}
		if why := peers[0].conn.Refusal(); seed%4 != 2 && why.Reason != wire.Quit {
			t.Errorf("a finished player left as %+v", why)
		}
		if peers[0].Reconnect(0) == nil || peers[0].Status().Phase != lockstep.Finished {
			t.Error("a finished session reconnected")
		}
	})
}

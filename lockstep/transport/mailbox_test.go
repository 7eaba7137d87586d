package transport

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyAMailboxForDatagramsDropsLatePackets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for stale, want := range map[time.Duration]string{0: "old", time.Second: "new"} {
			m := newMailbox(maxBuffered)
			m.stale = stale
			_, _ = m.put([]byte("old"))
			time.Sleep(time.Second)
			_, _ = m.put([]byte("new"))
			if got, err := m.take(t.Context()); string(got) != want {
				t.Errorf("got %q and %v, not %q", got, err, want)
			}
		}
	})
}

package abi

import (
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
)

func TestOnlyEventsThatWereLeftForAFrameAreLost(t *testing.T) {
	for _, c := range []struct{ size, kept int }{{1, MaxStageEvents}, {MaxStageEventBytes / 8, 8}} {
		var q eventQueue
		added, lost, value := 0, 0, make([]byte, c.size)
		for frame := range 6 {
			for range c.kept + 3 {
				value[0] = byte(added)
				q.add(stageEvent{tick: cadence.Tick(added)}, value)
				added++
			}
			if frame == 0 && q.trim() > 0 {
				t.Fatal("events were lost before the host could take them")
			}
			q.age()
			lost += q.trim()
		}
		if lost != added-c.kept || len(q.events) > 2*c.kept {
			t.Errorf("%d of %d were lost and %d take memory, want %d kept", lost, added, len(q.events), c.kept)
		}
		for n := lost; n < added; n++ {
			var e Event
			if err := q.take(&e, Out[byte]{value, new(uint32)}); err != nil || e.Tick != cadence.Tick(n) || value[0] != byte(n) {
				t.Fatalf("event %d is of tick %d, with value %d and error %v", n, e.Tick, value[0], err)
			}
		}
	}
}

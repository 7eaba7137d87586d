package present

import (
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// cueTraffic returns a function that simulates the next tick twice, the second time
// without one of its cues.
func cueTraffic(l *cueLedger, cues int) func() {
	emissions := make([]ticklite.Emission, cues)
	for i := range emissions {
		emissions[i] = ticklite.Emission{Cue: "hit", Subject: entity.ID(i * 37 % 50), Data: []byte{byte(i), 0, 0, 0}}
	}
	var tick cadence.Tick
	return func() {
		tick++
		l.hear(sim.Progress{Cause: sim.Stepped, Tick: tick, Final: tick - 8, Cues: emissions})
		l.hear(sim.Progress{Cause: sim.Stepped, Tick: tick, Final: tick - 8, Cues: emissions[1:]})
	}
}

func TestAnUnreadLedgerStopsGrowing(t *testing.T) {
	var l cueLedger
	tick := cueTraffic(&l, 64)
	twoBacklogs := func() {
		for range 2 * MaxCueBacklog / 64 {
			tick()
		}
	}
	twoBacklogs()
	if n := testing.AllocsPerRun(1, twoBacklogs); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkHundredCuesSimulatedTwice(b *testing.B) {
	var l cueLedger
	tick := cueTraffic(&l, 100)
	for b.Loop() {
		tick()
		l.take(1 << 62)
	}
}

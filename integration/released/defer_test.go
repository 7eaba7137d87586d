package released_test

import (
	"bytes"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
)

// slowGame has one deferred system. The test serves it, and so says how late it is.
func slowGame() sim.Config {
	return sim.Config{Seed: 5, Definitions: []sim.Definition{score}, Systems: []harvester.System{{
		Name: "slow", Width: 8, Mode: harvester.Owned, Late: harvester.Defer, MaxAge: 32,
		Inbox: &harvester.Inbox{SameGoroutine: true},
	}}}
}

// In recordSlowGame a block adds 1,000 and its window's tick to the score. That of tick 0 is
// issued two expiries late, the window of 24 passes its MaxAge, and that of 56 is on time.
func recordSlowGame(t *testing.T) []byte {
	var out bytes.Buffer
	config := slowGame()
	s := rig.New(t, config)
	recorder := must(replay.Record(&out, s, replay.Options{KeyframeEvery: 20}))
	for _, tick := range []cadence.Tick{18, 60} {
		rig.Steps(t, s, int(tick-s.Tick()))
		w := config.Systems[0].Inbox.Poll()
		ok(w.Submit(w.Batch(0, func(b *harvester.Batch) { attributes.AddGlobal(b, score, 1000+int64(w.Tick())) })))
	}
	rig.Steps(t, s, 6)
	ok(recorder.Close())
	return out.Bytes()
}

func TestAReleasedReplayIssuesADeferredBlockWhenItDid(t *testing.T) {
	data := frozen.Made(t, "v1/made/deferred.replay", func() []byte { return recordSlowGame(t) })
	p := must(replay.NewPlayer(must(replay.Read(bytes.NewReader(data), int64(len(data)))), slowGame()))
	defer p.Close()
	if err := p.FastForward(t.Context(), 66, nil); err != nil {
		t.Fatalf("%v\n%s", err, frozen.Advice)
	}
	// The keyframe of tick 20 lies between the late block's view and its issue.
	for _, c := range []struct {
		tick  cadence.Tick
		score int64
	}{{23, 0}, {24, 1000}, {63, 1000}, {64, 2056}} {
		ok(p.Seek(t.Context(), c.tick, nil))
		if got := score.Get(rig.Pin(t, p.Sim())); got != c.score {
			t.Errorf("at tick %d the score is %d, not %d: %s", c.tick, got, c.score, frozen.Advice)
		}
	}
}

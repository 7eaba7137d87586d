package integration_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
)

var luck = attributes.DefineGlobal[int64]("luck")

// gambling has a system that never does the same twice.
func gambling(mode harvester.Mode, calls *atomic.Int64) sim.Config {
	return sim.Config{Definitions: []sim.Definition{luck}, Systems: []harvester.System{{
		Name: "gambler", Mode: mode, Run: func(_ context.Context, w *harvester.Window) error {
			calls.Add(1)
			return w.Batch(0, func(b *harvester.Batch) { attributes.AddGlobal(b, luck, rand.Int64N(1<<40)) })
		},
	}}}
}

func TestAReplayOfAnOwnedSystemPlaysWithoutIt(t *testing.T) {
	var tape bytes.Buffer
	s := rig.New(t, gambling(harvester.Owned, new(atomic.Int64)))
	recorder := must(replay.Record(&tape, s, replay.Options{KeyframeEvery: 30}))
	rig.Steps(t, s, 70)
	rollBack(t, s, 20)
	rig.Steps(t, s, 50)
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}

	var calls atomic.Int64
	player := must(replay.NewPlayer(must(replay.Read(bytes.NewReader(tape.Bytes()), int64(tape.Len()))), gambling(harvester.Owned, &calls)))
	defer player.Close()
	for _, tick := range []cadence.Tick{100, 45, 100} {
		if err := player.Seek(t.Context(), tick, nil); err != nil {
			t.Fatal(err)
		}
	}
	if player.Sim().Hash() != s.Hash() || calls.Load() != 0 || luck.Get(rig.Pin(t, s)) == 0 {
		t.Errorf("the hashes differ, no block came, or the system was called %d times", calls.Load())
	}
}

func TestTheCheckerSaysWhenAnOwnedSystemJustFails(t *testing.T) {
	report, err := simtest.Run(t.Context(), func() sim.Config {
		return sim.Config{Systems: []harvester.System{{Name: "ai", Mode: harvester.Owned, Run: func(context.Context, *harvester.Window) error { panic("boom") }}}}
	}, simtest.Options{Ticks: 20})
	if err != nil || report.Finding == nil || !strings.Contains(report.Finding.Cause, "ordinary bug in an owned system") {
		t.Errorf("error %v, finding %v", err, report.Finding)
	}
}

func TestTheCheckerPassesAFickleSystemOnlyIfItIsOwned(t *testing.T) {
	for _, mode := range []harvester.Mode{harvester.Mirrored, harvester.Owned} {
		report, err := simtest.Run(t.Context(), func() sim.Config { return gambling(mode, new(atomic.Int64)) }, simtest.Options{Ticks: 60, Seed: 1})
		if err != nil || (report.Finding == nil) != (mode == harvester.Owned) {
			t.Errorf("mode %d: error %v, finding %v", mode, err, report.Finding)
		}
	}
}

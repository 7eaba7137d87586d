package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/lockstep/locksteptest"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestDeterminism(t *testing.T) {
	game := wholeGame(t)
	game.Systems[0].Width = 20 // so that a short check reaches waves and kills
	simtest.Check(t, func() sim.Config { return game }, simtest.Options{
		Ticks: 80, LoadEvery: 7,
		// The default inputs hold no orders, and would never build a tower.
		Inputs: func(from cadence.Tick, _ *fixed.Rand) []ticklite.Input { return scripts(from) },
	})
}

func TestReplayVerifies(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.replay")
	var played, replayed strings.Builder
	must(t, run(t.Context(), &played, []string{"play", "-until", "200", "-record", path}))
	must(t, run(t.Context(), &replayed, []string{"verify", path}))
	_, hash, _ := strings.Cut(played.String(), "hash ")
	if replayed.String() != "verified to tick 200, hash "+hash {
		t.Errorf("played:\n%s\nreplayed:\n%s", &played, &replayed)
	}

	info, err := os.Stat(path)
	must(t, err)
	must(t, os.Truncate(path, info.Size()-1))
	if err := verify(t.Context(), io.Discard, wholeGame(t), path); !errors.Is(err, replay.ErrCutOff) {
		t.Errorf("a replay that is cut short gives %v", err)
	}
}

func TestLoadedGameGoesOnAlike(t *testing.T) {
	game, path := oneWave(t), filepath.Join(t.TempDir(), "game.save")
	var whole, resumed strings.Builder
	must(t, play(t.Context(), &whole, game, 120, files{}))
	// At tick 25 creeps are walking, and the search round the new walls is in flight.
	must(t, play(t.Context(), io.Discard, game, 25, files{save: path}))
	must(t, play(t.Context(), &resumed, game, 120, files{load: path}))
	if whole.String() != resumed.String() {
		t.Errorf("in one go:\n%s\nthrough a save:\n%s", &whole, &resumed)
	}
}

func TestPeersAgreeOnABadNetwork(t *testing.T) {
	game := wholeGame(t)
	locksteptest.Check(t, func() sim.Config { return game }, locksteptest.Options{
		Ticks: 200, Seed: 1, Input: script, Depth: 4, Latency: 60 * time.Millisecond, LossPercent: 5,
	})
}

func TestPeersOnARelayMatchALocalGame(t *testing.T) {
	game := oneWave(t)
	game.Rate = 240 // these sessions run in real time
	hashes, err := playPeers(t.Context(), io.Discard, game, 45)
	must(t, err)
	var local strings.Builder
	must(t, play(t.Context(), &local, game, 45, files{}))
	if hashes[0] != hashes[1] || !strings.Contains(local.String(), fmt.Sprintf("%016x", hashes[0])) {
		t.Errorf("the peers end on %x, and the local game on:\n%s", hashes, &local)
	}
}

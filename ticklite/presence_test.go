package ticklite_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func presence(r access.Reader, player int) string { return fmt.Sprint(ticklite.Present(r, player)) }

func TestPresenceReadsAlikeInAStepAViewAndASave(t *testing.T) {
	const player = ticklite.MaxPlayers - 1
	var calculated, applied string
	config := rig.Script{
		Calculate: func(v *ticklite.View) { calculated = presence(v, player) },
		Apply:     func(w *ticklite.Writer) { applied = presence(w, player) },
	}.With(sim.Config{Setup: func(w *ticklite.Writer) { applied = presence(w, player) }})
	s, loaded := rig.New(t, config), rig.New(t, config)
	if applied != "false false" || presence(rig.Pin(t, s), player) != "false false" {
		t.Error("a player is present before the first step")
	}
	inputs, before := make([]ticklite.Input, ticklite.MaxPlayers), false
	for _, now := range []bool{true, true, false, false, true, false, true, true} {
		inputs[player].Absent = !now
		rig.Steps(t, s, 1, inputs...)
		file, err := s.Save()
		if err == nil {
			_, err = loaded.Load(file)
		}
		want := fmt.Sprint(now, before)
		got := []string{calculated, applied, presence(rig.Pin(t, s), player), presence(rig.Pin(t, loaded), player)}
		if err != nil || !slices.Equal(got, []string{want, want, want, want}) {
			t.Errorf("tick %d: got %q and error %v, want %s", s.Tick(), got, err, want)
		}
		before = now
	}
	if v := rig.Pin(t, s); presence(v, -1) != "false false" || presence(v, player+1) != "false false" || presence(v, 0) != "true true" {
		t.Error("another player is affected")
	}
}

func TestAbsenceIsInTheHashOfAStepInPieces(t *testing.T) {
	whole, pieces := rig.New(t, sim.Config{}), rig.New(t, sim.Config{})
	var told []ticklite.Input
	pieces.Watch(func(p sim.Progress) { told = slices.Clone(p.Inputs) })
	if err := pieces.Begin(ticklite.Input{Absent: true}); err != nil {
		t.Fatal(err)
	}
	if done, err := pieces.Continue(sim.Budget{}); !done || !told[0].Absent {
		t.Fatalf("the watcher was told %v, with error %v", told, err)
	}
	if rig.Steps(t, whole, 1, ticklite.Input{Absent: true})[0] != pieces.Hash() || rig.Steps(t, rig.New(t, sim.Config{}), 1)[0] == pieces.Hash() {
		t.Error("the hash does not follow who is absent")
	}
}

package ticklite_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	said    = ticklite.DefineCue[string]("said")
	pointed = ticklite.DefineCue[entity.ID]("pointed")
)

func hearCues(s *sim.Sim) *[]string {
	var heard []string
	s.Watch(func(p sim.Progress) {
		for _, e := range p.Cues {
			if words, ok := said.Value(e); ok {
				heard = append(heard, fmt.Sprint(p.Tick, " ", words))
			}
			if id, ok := pointed.Value(e); ok {
				heard = append(heard, fmt.Sprint(p.Tick, " ", e.Subject, " at ", id))
			}
		}
	})
	return &heard
}

func TestCuesComeFromAppliesAndBatches(t *testing.T) {
	point := func(_ context.Context, w *harvester.Window) error {
		return w.Batch(0, func(b *harvester.Batch) {
			id := b.Spawn()
			pointed.Emit(b, id, id)
		})
	}
	s := rig.New(t, rig.Script{Apply: func(w *ticklite.Writer) {
		said.Emit(w, 0, "one")
		said.Emit(w, 0, "two")
		if w.Held(0).Buttons != 0 {
			panic("no")
		}
	}}.With(sim.Config{
		Definitions: []sim.Definition{said, pointed},
		Systems:     []harvester.System{{Name: "pointer", Width: 2, Run: point}},
		Setup:       func(w *ticklite.Writer) { said.Emit(w, 0, "unheard") },
	}))
	heard := hearCues(s)
	rig.Mentions(t, s.Step(ticklite.Input{Held: ticklite.Held{Buttons: 1}}), "no")
	rig.Steps(t, s, 2)
	if want := []string{"1 one", "1 two", "2 one", "2 two", "2 0v1 at 0v1"}; !slices.Equal(*heard, want) {
		t.Errorf("heard %q, want %q", *heard, want)
	}
}

func TestCuesAreNotState(t *testing.T) {
	var words string
	config := rig.Script{Apply: func(w *ticklite.Writer) { said.Emit(w, 0, words) }}.With(sim.Config{Definitions: []sim.Definition{said}})
	quiet := rig.Steps(t, rig.New(t, config), 2)
	words = "loud"
	if loud := rig.Steps(t, rig.New(t, config), 2); !slices.Equal(loud, quiet) {
		t.Error("a cue changed the hash")
	}
}

func TestBadCues(t *testing.T) {
	_, err := sim.New(sim.Config{Definitions: []sim.Definition{ticklite.DefineCue[float32]("volume")}})
	rig.Mentions(t, err, `cue "volume"`, "float")
	_, err = sim.New(sim.Config{Definitions: []sim.Definition{said, ticklite.DefineCue[bool]("said")}})
	rig.Mentions(t, err, "defined twice")

	repeat := func(n, length int) func(*ticklite.Writer) {
		return func(w *ticklite.Writer) {
			words := strings.Repeat("a", length)
			for range n {
				said.Emit(w, 0, words)
			}
		}
	}
	for phrase, apply := range map[string]func(*ticklite.Writer){
		"Config.Definitions": func(w *ticklite.Writer) { pointed.Emit(w, 0, 0) },
		"1048576 cues":       repeat(ticklite.MaxCues+1, 0),
		"16777216 bytes":     repeat(ticklite.MaxCueBytes/1000, 1000),
		`emit cue "said"`:    repeat(1, codec.MaxString+1),
	} {
		s := rig.New(t, rig.Script{Apply: apply}.With(sim.Config{Definitions: []sim.Definition{said}}))
		rig.Mentions(t, s.Step(), phrase)
	}
	if _, ok := said.Value(ticklite.Emission{Cue: "said", Data: []byte{1}}); ok {
		t.Error("bytes that were cut short gave a value")
	}
}

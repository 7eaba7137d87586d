package hosted_test

import (
	"bytes"
	"runtime"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type march struct {
	run   bool
	cry   string
	units plain.List[entity.ID]
}

const marchType = "bool run, string cry, id units[]"

func TestCommandsAndCuesAreTheirGoTwins(t *testing.T) {
	echo := must(hosted.Ticklite("echo", "", hosted.Kind{Methods: hosted.Apply}, func(b hosted.Batch) error {
		a := state.Writing(b.Writer)
		for n := uint32(0); ; n++ {
			value, player, ok, err := hosted.AppendOrder(nil, a, "march", 0, n)
			if !ok {
				return err
			}
			check(t, hosted.Emit(a, "marched", entity.ID(player), value))
		}
	}))
	marches := ticklite.DefineCommand[march]("march")
	want := marches.Order(march{true, "on", plain.ListOf[entity.ID](1, 1<<32|1)})
	var sims []*sim.Sim
	for _, registry := range []scene.Registry{
		{echo, scene.Hidden(marches), scene.Hidden(ticklite.DefineCue[march]("marched"))},
		{echo, must(hosted.Command("march", marchType)), must(hosted.Cue("marched", marchType))},
	} {
		s := start(t, configOf(`{"input_lookback": 1, "ticklites": [{"kind": "echo"}]}`, registry...))
		a, echoed := pinned(t, s), 0
		stop := s.Watch(func(p sim.Progress) {
			for _, e := range p.Cues {
				if e.Cue == "marched" && e.Subject == 1 && bytes.Equal(e.Data, want.Data) {
					echoed++
				}
			}
		})
		order := must(hosted.OrderJSON(a.World, "march", []byte(`{"run": true, "cry": "on", "units": ["0v1", "1v1"]}`)))
		check(t, s.Step(ticklite.Input{}, ticklite.Input{Orders: slices.Repeat([]ticklite.Order{order}, 70)}))
		check(t, s.Step())
		if stop(); echoed != 70 {
			t.Errorf("%d of 70 orders came back as cues", echoed)
		}
		runtime.GC() // the strings and lists are held by the pages alone
		value, player, ok, err := hosted.AppendOrder([]byte("x"), pinned(t, s), "march", 1, 69)
		if string(value) != "x"+string(want.Data) || player != 1 || !ok || err != nil {
			t.Errorf("the last order is %q of player %d: %v, %v", value, player, ok, err)
		}
		sims = append(sims, s)
	}
	if sims[0].Hash() != sims[1].Hash() || !slices.Equal(sims[0].Rules(), sims[1].Rules()) {
		t.Errorf("the twins differ: their rules are %v and %v", sims[0].Rules(), sims[1].Rules())
	}
	if changes := must(sims[1].Load(must(sims[0].SaveAt(1)))); len(changes) > 0 {
		t.Errorf("the twin's save had to be migrated: %v", changes)
	}
}

func TestBadOrdersAndCuesAreRefused(t *testing.T) {
	const provisional = 1<<31 | 1
	config := configOf("{}", must(hosted.Command("aim", "id")), must(hosted.Cue("hit", "id")))
	config.Setup = func(w *ticklite.Writer) {
		a := state.Writing(w)
		wantError(t, hosted.Emit(a, "miss", 0, nil), `there is no cue "miss"`)
		wantError(t, hosted.Emit(a, "hit", 0, words(1, 2)), `cue "hit": the 16 bytes are not a value of id`)
		wantError(t, hosted.Emit(a, "hit", 0, words(provisional)), "only a request batch")
	}
	a := pinned(t, start(t, config))
	refusal := func(_ ticklite.Order, err error) error { return err }
	wantError(t, refusal(hosted.Order(a.World, "fire", nil)), `there is no command "fire"`)
	wantError(t, refusal(hosted.Order(a.World, "aim", []byte{1})), "the 1 bytes are not a value of id")
	wantError(t, refusal(hosted.Order(a.World, "aim", words(provisional))), "only a request batch")
	wantError(t, refusal(hosted.OrderJSON(a.World, "aim", []byte("[]"))), `command "aim"`)
}

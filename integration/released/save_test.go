package released_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/archive"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/replay"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// At saveTick both systems are in mid-window, two jobs are in flight and a player is absent.
const saveTick, lastTick = 44, 120

// play steps up to a tick, with the inputs that the fixtures were made with.
func play(t *testing.T, s *sim.Sim, to cadence.Tick) {
	t.Helper()
	for tick := s.Tick(); tick < to; tick++ {
		inputs := []ticklite.Input{{Held: ticklite.Held{Buttons: uint64(tick/7) | 1<<63}}, {Absent: tick >= 40 && tick < 50}}
		inputs[0].Held.Sticks[tick%4] = fixed.Vec{X: fixed.Q32(tick), Y: -fixed.Half}
		switch tick {
		case 5, 30, 43:
			inputs[0].Orders = []ticklite.Order{dig.Order(site{int32(tick), 1})}
		case 12:
			inputs[0].Orders = []ticklite.Order{patch(t, s, "edit")}
		}
		rig.Steps(t, s, 1, inputs...)
	}
}

// eachSolver gives the config of a game that names no solver, and of one that names cp's.
func eachSolver(t *testing.T, test func(t *testing.T, solver string, config func() sim.Config)) {
	for name, solver := range map[string]physics.Solver{"portable": nil, "chipmunk": chipmunk.Solver()} {
		t.Run(name, func(t *testing.T) {
			test(t, name, func() sim.Config {
				config := game(t)
				config.Physics.Solver = solver
				config.Systems = append(config.Systems, harvester.System{
					Name: "flaky", Width: 16, Mode: harvester.Owned, Late: harvester.Drop,
					Run: func(context.Context, *harvester.Window) error { return errors.New("so that every window is dropped") },
				})
				return config
			})
		})
	}
}

func saveOf(t *testing.T, config sim.Config) []byte {
	s := rig.New(t, config)
	play(t, s, saveTick)
	file := must(s.Save())
	play(t, s, lastTick)
	file.Meta["last hash"], file.Meta["thumbnail"] = fmt.Sprintf("%016x", s.Hash()), "\xff\x00"
	var out bytes.Buffer
	ok(file.Write(&out))
	return out.Bytes()
}

func releasedSave(t *testing.T, solver string, config func() sim.Config) []byte {
	return frozen.Made(t, "v1/made/game."+solver+".save", func() []byte { return saveOf(t, config()) })
}

func TestAReleasedSaveGoesOnAsItWouldHave(t *testing.T) {
	eachSolver(t, func(t *testing.T, solver string, config func() sim.Config) {
		file := must(save.Read(bytes.NewReader(releasedSave(t, solver, config))))
		s := rig.New(t, config())
		changes := must(s.Load(file))
		if s.Hash() != file.Hash || file.Meta["thumbnail"] != "\xff\x00" {
			t.Errorf("it has hash %016x, and was saved with %016x and %q: %s", s.Hash(), file.Hash, file.Meta, frozen.Advice)
		}
		play(t, s, lastTick)
		if !frozen.FloatsAgree(file.Rules) {
			t.Skip("it loads, but this build's floats are not the fixture's")
		}
		if got := fmt.Sprintf("%016x", s.Hash()); len(changes) > 0 || got != file.Meta["last hash"] {
			t.Errorf("it loads with changes %q and leads to hash %s, not %s: %s", changes, got, file.Meta["last hash"], frozen.Advice)
		}
	})
}

// schemaOf lists a save's columns and requests, each with its type.
func schemaOf(file []byte) (facts []string) {
	r := must(archive.NewReader(bytes.NewReader(file), archive.Save))
	must(r.Skip())
	_, text, err := r.Next(len(file) << 10)
	ok(err)
	var schema map[string][]json.RawMessage
	ok(json.Unmarshal(text, &schema))
	for part, items := range schema {
		for _, item := range items {
			facts = append(facts, part+" "+string(item))
		}
	}
	return facts
}

// A load matches fields by name, unexported ones too, and blocks hold requests by
// name. This covers those that the fixtures leave empty.
func TestReleasedColumnsAndRequestsKeepTheirNamesAndTypes(t *testing.T) {
	eachSolver(t, func(t *testing.T, solver string, config func() sim.Config) {
		var today bytes.Buffer
		ok(must(rig.New(t, config()).Save()).Write(&today))
		for _, gone := range frozen.Missing(schemaOf(releasedSave(t, solver, config)), schemaOf(today.Bytes())) {
			t.Errorf("this is gone or changed: %s\n%s", gone, frozen.Advice)
		}
	})
}

func TestAReleasedReplayVerifies(t *testing.T) {
	eachSolver(t, func(t *testing.T, solver string, config func() sim.Config) {
		data := frozen.Made(t, "v1/made/game."+solver+".replay", func() []byte {
			var out bytes.Buffer
			s := rig.New(t, config())
			recorder := must(replay.Record(&out, s, replay.Options{Meta: map[string]string{"map": "docks"}, KeyframeEvery: 70}))
			play(t, s, lastTick)
			ok(recorder.Close())
			return out.Bytes()
		})
		r := must(replay.Read(bytes.NewReader(data), int64(len(data))))
		if r.Last != lastTick || r.CutOff || r.Start.Meta["map"] != "docks" || must(r.Keyframe(70)).Tick != 70 {
			t.Errorf("got %+v", r.Info)
		}
		if !frozen.FloatsAgree(r.Start.Rules) {
			t.Skip("it opens, but this build's floats are not the fixture's")
		}
		p, err := replay.NewPlayer(r, config())
		if err != nil {
			t.Fatalf("%v\n%s", err, frozen.Advice)
		}
		defer p.Close()
		if err := errors.Join(p.FastForward(t.Context(), r.Last, nil), p.Seek(t.Context(), 75, nil)); err != nil {
			t.Errorf("%v\n%s", err, frozen.Advice)
		}

		// So a peer of this release agrees with one of that, from the scene on.
		s := rig.New(t, config())
		if play(t, s, lastTick); s.Hash() != r.Hash {
			t.Errorf("a new game reaches hash %016x, not %016x: %s", s.Hash(), r.Hash, frozen.Advice)
		}
	})
}

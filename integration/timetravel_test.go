package integration_test

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func onBothSolvers(t *testing.T, config sim.Config, test func(t *testing.T, config sim.Config)) {
	for _, config.Physics.Solver = range []physics.Solver{portable.Solver(), chipmunk.Solver()} {
		t.Run(config.Physics.Solver.Name(), func(t *testing.T) { test(t, config) })
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// reopened is a fresh simulation from the bytes of a save.
func reopened(t *testing.T, s *sim.Sim, config sim.Config) *sim.Sim {
	t.Helper()
	var file bytes.Buffer
	if err := must(s.Save()).Write(&file); err != nil {
		t.Fatal(err)
	}
	fresh, changes, err := sim.Open(config, must(save.Read(&file)))
	if err != nil || len(changes) > 0 || fresh.Hash() != s.Hash() {
		t.Fatalf("tick %d: error %v, changes %q", s.Tick(), err, changes)
	}
	t.Cleanup(func() {
		if err := fresh.Close(); err != nil {
			t.Error(err)
		}
	})
	return fresh
}

func rollBack(t *testing.T, s *sim.Sim, ticks int) {
	t.Helper()
	if err := s.Rollback(s.Tick() - cadence.Tick(ticks)); err != nil {
		t.Fatal(err)
	}
}

func TestAPushedStackResumesFromEverySave(t *testing.T) {
	const top, bob, sleeper entity.ID = 10<<32 | 1, 11<<32 | 1, 12<<32 | 1
	crate := physics.Box(fixed.One, fixed.One)
	onBothSolvers(t, rig.Script{Apply: func(w *ticklite.Writer) {
		if w.Tick() < 100 {
			physics.ApplyForce(w, top, fixed.V(4, 0))
		} else if w.Tick() == 150 {
			physics.ApplyImpulse(w, sleeper, fixed.V(-8, 0))
		}
	}}.With(sim.Config{Physics: physics.Config{Gravity: fixed.V(0, -10)}, Setup: func(w *ticklite.Writer) {
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Segment(fixed.V(-30, 0), fixed.V(30, 0)))
		for i := range 10 {
			physics.AddBody(w, w.Spawn(), physics.BodyDef{Position: fixed.Vec{Y: fixed.Int(i) + fixed.Half}}, crate)
		}
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Position: fixed.V(-2, 9)}, physics.Circle(fixed.One/4))
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Position: fixed.Vec{X: fixed.Int(4), Y: fixed.Half}}, crate)
		physics.AddJoint(w, w.Spawn(), physics.JointDef{Kind: physics.DistanceJoint, A: top, B: bob})
	}}), func(t *testing.T, config sim.Config) {
		want := rig.Steps(t, rig.New(t, config), 360)
		s := rig.New(t, config)
		asleep := func() bool { body, _ := rig.Pin(t, s).Physics().Body(sleeper); return body.Asleep }
		for rig.Steps(t, s, 60); s.Tick() <= 120; rig.Steps(t, s, 1) {
			if tick := int(s.Tick()); !slices.Equal(rig.Steps(t, reopened(t, s, config), 360-tick), want[tick:]) {
				t.Fatalf("the save of tick %d goes another way", tick)
			}
		}
		wasAsleep := asleep()
		if rig.Steps(t, s, 40); !wasAsleep || asleep() {
			t.Errorf("the sleeper was asleep: %v, and is now: %v", wasAsleep, asleep())
		}
	})
}

func TestTheArenaResumesFromEveryTickOfAWindow(t *testing.T) {
	onBothSolvers(t, smallArena(t), func(t *testing.T, config sim.Config) {
		want := rig.Steps(t, rig.New(t, config), 300)
		trailing := func(s *sim.Sim) []string {
			view := must(must(s.Realm(20)).Pin())
			defer view.Release()
			return survey(t, view.Physics())
		}
		s := rig.New(t, config)
		trailing(s)
		for rig.Steps(t, s, 200); s.Tick() <= 208; rig.Steps(t, s, 1) {
			fresh, tick := reopened(t, s, config), int(s.Tick())
			if !slices.Equal(trailing(fresh), trailing(s)) {
				t.Errorf("tick %d: the loaded realm answers differently", tick)
			}
			if !slices.Equal(rig.Steps(t, fresh, 300-tick), want[tick:]) {
				t.Errorf("the save of tick %d goes another way", tick)
			}
		}
	})
}

func TestTheFullLookbackIsThereAfterALoadOrTheDeepestRollback(t *testing.T) {
	const lookback, runner = 20, entity.ID(1)
	stamina := attributes.Define[int64]("stamina", attributes.Lookback(lookback))
	var shot physics.Hit
	var seen int64
	game := rig.Script{
		Calculate: func(v *ticklite.View) {
			then := v.Tick() - lookback
			shot, _ = v.Physics().At(then).Cast(fixed.V(-5, 0), fixed.V(500, 0), 0, everything)
			seen = stamina.At(v, runner, then)
		},
		Apply: func(w *ticklite.Writer) { attributes.Add(w, stamina, runner, 1) },
	}.With(sim.Config{Rate: 8, Definitions: []sim.Definition{stamina}, Physics: physics.Config{Lookback: lookback}, Setup: func(w *ticklite.Writer) {
		physics.AddBody(w, w.Spawn(), physics.BodyDef{Velocity: fixed.V(8, 0)}, physics.Circle(fixed.One))
	}})
	onBothSolvers(t, game, func(t *testing.T, config sim.Config) {
		for _, config.History = range []int{1, 5, 64} {
			shoot := func(s *sim.Sim) {
				then := int(s.Tick()) - lookback
				if rig.Steps(t, s, 1); seen != int64(then) || shot.Point.X.Round() != fixed.Int(then-1) {
					t.Errorf("History %d: tick %d reads as stamina %d and a hit at %v", config.History, then, seen, shot.Point)
				}
			}
			s := rig.New(t, config)
			rig.Steps(t, s, 100)
			rollBack(t, s, config.History)
			rig.Mentions(t, s.Rollback(s.Tick()-1), "Config.History")
			shoot(reopened(t, s, config))
			shoot(s)
		}
	})
}

func TestARollbackBringsBackTheDeadAndTheIDs(t *testing.T) {
	const doomed entity.ID = 1
	title := attributes.Define[string]("title")
	var born []entity.ID
	var pet ticklite.ID
	idle := rig.Script{}.Value()
	game := rig.Script{Apply: func(w *ticklite.Writer) {
		if w.Held(0).Buttons != 0 {
			w.Despawn(doomed)
			born = append(born, w.Spawn(), w.Spawn())
			rig.Scripts.Add(w, idle)
		}
	}}.With(sim.Config{Definitions: []sim.Definition{title}, Setup: func(w *ticklite.Writer) {
		title.Set(w, w.Spawn(), "first")
		physics.AddBody(w, doomed, physics.BodyDef{Spin: fixed.One}, physics.Box(fixed.One, fixed.One))
		pet = rig.Scripts.Add(w, idle, ticklite.Owner(doomed))
	}})
	onBothSolvers(t, game, func(t *testing.T, config sim.Config) {
		s := rig.New(t, config)
		rig.Steps(t, s, 3)
		before, realm := survey(t, rig.Pin(t, s).Physics()), must(s.Realm(0))
		born = nil
		var hashes [2][]uint64
		for i := range hashes {
			hashes[i] = append(rig.Steps(t, s, 1, ticklite.Input{Held: ticklite.Held{Buttons: 1}}), rig.Steps(t, s, 4)...)
			abandoned := rig.Pin(t, s)
			rollBack(t, s, 5)
			view := must(realm.Pin())
			_, petRuns := rig.Scripts.Get(view, pet)
			_, laterRuns := rig.Scripts.Get(view, pet+2)
			if title.Get(view, doomed) != "first" || !petRuns || laterRuns || view.Alive(born[0]) || !slices.Equal(survey(t, view.Physics()), before) {
				t.Error("the rollback did not restore everything")
			}
			if view.Release(); abandoned.Alive(doomed) {
				t.Error("the rollback changed a view that was held")
			}
		}
		if !slices.Equal(born[:2], born[2:]) || !slices.Equal(hashes[0], hashes[1]) {
			t.Errorf("the ids were %v, or the hashes differ", born)
		}
	})
}

func TestRollbacksWithinTheLagRunNoSystemTwice(t *testing.T) {
	var mu sync.Mutex
	var runs map[cadence.Tick]int
	game := smallArena(t)
	ai := game.Systems[0]
	game.Systems = []harvester.System{{Name: ai.Name, Width: 8, Lag: 4, Run: func(ctx context.Context, w *harvester.Window) error {
		mu.Lock()
		runs[w.Tick()]++
		mu.Unlock()
		return ai.Run(ctx, w)
	}}}
	steer := func(x int) ticklite.Input {
		return ticklite.Input{Held: ticklite.Held{Sticks: [4]fixed.Vec{fixed.V(x, 0)}}}
	}
	onBothSolvers(t, game, func(t *testing.T, config sim.Config) {
		runs = map[cadence.Tick]int{}
		straight := rig.New(t, config)
		want := rig.Steps(t, straight, 120, steer(1))
		_ = straight.Close()
		for _, depth := range []int{1, 4, 5, 13, 32} {
			runs = map[cadence.Tick]int{}
			s := rig.New(t, config)
			for _, hash := range want[:120/(1+depth/8)] {
				rig.Steps(t, s, depth, steer(-1)) // a wrong prediction
				rollBack(t, s, depth)
				if rig.Steps(t, s, 1, steer(1)); s.Hash() != hash {
					t.Fatalf("depth %d: tick %d differs from the straight run", depth, s.Tick())
				}
			}
			_ = s.Close()
			most := 0
			for _, n := range runs {
				most = max(most, n)
			}
			if depth <= 4 && most != 1 || depth > 8 && most < 2 {
				t.Errorf("depth %d: a window ran %d times", depth, most)
			}
		}
	})
}

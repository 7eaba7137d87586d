package scene_test

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type squad struct {
	Leader  entity.ID
	Members plain.List[entity.ID]
	Ranks   [2]uint8
}

var (
	squads = attributes.Define[squad]("squad")
	seats  = attributes.DefineGlobal[plain.Grid[entity.ID]]("seats")
	secret = attributes.Define[bool]("secret")
	game   = scene.Registry{
		scene.Attribute(health), scene.Attribute(squads), scene.Global(seats), scene.Ticklite(burning), scene.Hidden(secret),
		scene.System(harvester.System{Name: "brain", Lag: 2, Run: idle}),
		scene.System(harvester.System{Name: "unused", Run: idle}),
	}
)

func idle(context.Context, *harvester.Window) error { return nil }

const everything = `{
  "rate": 60, "seed": 18446744073709551615, "gravity": [0.5, -10], "sleep": false, "lookback": 3, "input_lookback": 4,
  "entities": [{"name": "boss", "attributes": {"squad": {"leader": "self", "Members": ["crate", "none"], "ranks": [1, 2]}}}],
  "bodies": [
    {"type": "static", "shapes": [{"kind": "segment", "a": [-20, 0], "b": [20, 0], "friction": 0}]},
    {"name": "crate", "position": [0, 3], "angle": 0.25, "velocity": [1, 0], "spin": 2, "damping": 0.5, "angular_damping": 3,
     "gravity_scale": 0, "bullet": true, "attributes": {"health": 9},
     "ticklites": [{"kind": "burn", "fields": {"target": "self", "damage": 1}, "every": 2, "offset": 1, "for": 7}],
     "shapes": [
       {"kind": "box", "size": [1, 2], "center": [1, 0], "angle": 1, "density": 2, "restitution": 0.5, "layers": [0, 31], "mask": []},
       {"kind": "circle", "radius": 3, "center": [0, 1], "sensor": true}]},
    {"name": "lift", "type": "kinematic", "lock_rotation": true, "gravity_scale": -2, "shapes": [
       {"kind": "capsule", "a": [0, 0], "b": [1, 0], "radius": 1}, {"kind": "polygon", "points": [[0, 0], [0, 1], [1, 0]]}]}
  ],
  "globals": {"seats": {"width": 9, "height": 9, "cells": [[8, 1, "boss"]]}},
  "ticklites": [{"kind": "burn", "fields": {"target": "boss", "damage": 4}, "once": true}],
  "systems": [{"name": "brain", "width": 12, "offset": 5}]
}`

// everythingInGo is the twin of everything.
func everythingInGo(w *ticklite.Writer) {
	const one = fixed.One
	floor, crate, lift, boss := w.Spawn(), w.Spawn(), w.Spawn(), w.Spawn()
	scene.Name.Set(w, crate, "crate")
	scene.Name.Set(w, lift, "lift")
	scene.Name.Set(w, boss, "boss")
	line := physics.Segment(fixed.V(-20, 0), fixed.V(20, 0))
	line.Friction = 0
	physics.AddBody(w, floor, physics.BodyDef{Type: physics.Static}, line)
	box, halo := physics.Box(one, 2*one).At(fixed.V(1, 0), one), physics.Circle(3*one).At(fixed.V(0, 1), 0)
	box.Density, box.Restitution, box.Layer, box.Mask, halo.Sensor = 2*one, one/2, 1|1<<31, 0, true
	physics.AddBody(w, crate, physics.BodyDef{
		Position: fixed.V(0, 3), Angle: one / 4, Velocity: fixed.V(1, 0), Spin: 2 * one,
		Damping: one / 2, AngularDamping: 3 * one, NoGravity: true, Bullet: true,
	}, box, halo)
	health.Set(w, crate, 9*one)
	burning.Add(w, Burn{crate, one}, ticklite.Owner(crate), ticklite.Every(2), ticklite.Offset(1), ticklite.For(7))
	physics.AddBody(w, lift, physics.BodyDef{Type: physics.Kinematic, LockRotation: true, GravityScale: -2 * one},
		physics.Capsule(fixed.V(0, 0), fixed.V(1, 0), one), physics.Polygon(fixed.V(0, 0), fixed.V(0, 1), fixed.V(1, 0)))
	squads.Set(w, boss, squad{boss, plain.ListOf(crate, 0), [2]uint8{1, 2}})
	seats.Set(w, plain.NewGrid[entity.ID](9, 9).With(plain.Pt(8, 1), boss))
	burning.Add(w, Burn{boss, 4 * one}, ticklite.Once())
}

func hashes(t *testing.T, config sim.Config) (all []uint64) {
	t.Helper()
	s, err := sim.New(config)
	if err != nil {
		t.Fatal(err)
	}
	for range 30 {
		all = append(all, s.Hash())
		if err := s.StepWait(t.Context()); err != nil {
			t.Error(err)
		}
	}
	if err := s.Close(); err != nil {
		t.Error(err)
	}
	return all
}

func TestASceneEqualsItsTwinInGoEveryTimeItIsBuilt(t *testing.T) {
	source := []byte(everything)
	loaded, err := scene.Parse("s.json", source, game)
	if err != nil {
		t.Fatal(err)
	}
	clear(source)
	twin := sim.Config{
		Rate: 60, Seed: math.MaxUint64, InputLookback: 4, Setup: everythingInGo,
		Physics:     physics.Config{Gravity: fixed.Vec{X: fixed.One / 2, Y: fixed.Int(-10)}, NoSleep: true, Lookback: 3},
		Definitions: []sim.Definition{scene.Name, health, squads, seats, burning, secret},
		Systems:     []harvester.System{{Name: "brain", Width: 12, Lag: 2, Offset: 5, Run: idle}},
	}
	want := hashes(t, twin)
	for build := range 3 {
		config := loaded.Config()
		if !reflect.DeepEqual(config.Physics, twin.Physics) || config.InputLookback != 4 || config.Systems[0].Lag != 2 {
			t.Errorf("build %d has the settings %+v", build, config)
		}
		if !slices.Equal(hashes(t, config), want) {
			t.Errorf("build %d has other hashes than the twin", build)
		}
		clear(config.Systems)
		clear(config.Definitions)
	}
	if string(loaded.Source()) != everything {
		t.Error("the source was not kept")
	}
}

func TestBadRegistriesAreRefused(t *testing.T) {
	type loose struct{ Speed float64 }
	_, err := scene.Parse("s.json", []byte("{}"), scene.Registry{
		{}, scene.Attribute(health), scene.Attribute(health), scene.Attribute(attributes.Define[loose]("loose")),
	})
	for _, want := range []string{"entry 0 is empty", `attribute "health" is listed twice`, "loose.Speed"} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

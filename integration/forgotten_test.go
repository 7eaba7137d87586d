package integration_test

import (
	"context"
	"testing"

	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestAForgottenDefinitionIsNamedWithItsRemedyAndTheGamesLine(t *testing.T) {
	type tower struct{ Name tables.Key[tower] }
	towers, build := tables.Define[tower]("towers"), ticklite.DefineCommand[int32]("build")
	flow := harvester.DefineJob("flow", harvester.JobConfig{}, func(context.Context, *harvester.Window, int32) error { return nil })
	const list, load, useStock = "add it to Config.Definitions", "pass it to tables.Load", "stock.Definitions("
	for _, test := range []struct {
		name, remedy string
		use          func(w *ticklite.Writer)
	}{
		{`job "flow"`, list, func(w *ticklite.Writer) { flow.Start(w, 0, 1) }},
		{`job "flow"`, list, func(w *ticklite.Writer) { flow.Pending(w, 1) }},
		{`: table "towers"`, load, func(w *ticklite.Writer) { towers.Get(w, "a") }},
		{`: table "towers"`, load, func(w *ticklite.Writer) {
			for range towers.All(w) {
				w.Spawn()
			}
		}},
		{`command "build"`, list, func(w *ticklite.Writer) {
			for range build.All(w) {
				w.Spawn()
			}
		}},
		{"stock.weapon", useStock, func(w *ticklite.Writer) { stock.Weapons.Set(w, w.Spawn(), stock.Weapon{}) }},
		{"stock", useStock, func(w *ticklite.Writer) { stock.Fire(w, w.Spawn()) }},
		{"stock", useStock, func(w *ticklite.Writer) { stock.Timers.Add(w, stock.Timer{}) }},
	} {
		err := rig.New(t, rig.Script{Apply: test.use}.With(sim.Config{})).Step()
		rig.Mentions(t, err, test.name, test.remedy, "(forgotten_test.go:")
	}
}

func TestAStockTickliteThatFailsByItselfGetsTheBlame(t *testing.T) {
	s := rig.New(t, sim.Config{Definitions: []sim.Definition{stock.Timers}, Setup: func(w *ticklite.Writer) {
		stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: "ring"}}, ticklite.Once())
	}})
	rig.Mentions(t, s.Step(), "stock.Definitions(", "(service.go:")
}

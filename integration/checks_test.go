package integration_test

import (
	"context"
	"errors"
	"testing"
	"testing/fstest"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

type (
	// slip takes a pointer to its Site, as it would to a View.
	slip     struct{ Name tables.Key[slip] }
	positive struct{ N int32 }
	small    struct{ M int32 }
	both     struct {
		positive
		small
	}
	// chess has a Check that means something else.
	chess struct{ King int32 }
)

func (slip) Check(*ticklite.Site) error { return nil }
func (*slip) Apply(*ticklite.Writer)    {}
func (small) Check() error              { return nil }
func (chess) Check() bool               { return true }

func (p positive) Check() error {
	if p.N < 1 {
		return errors.New("N is below 1")
	}
	return nil
}

func TestACheckThatWouldNeverRunIsRefused(t *testing.T) {
	const form = "declare it as Check() error"
	for _, d := range []sim.Definition{
		attributes.Define[slip]("a"), attributes.DefineGlobal[slip]("a"), ticklite.Define[slip]("a"),
		ticklite.DefineCommand[slip]("a"), ticklite.DefineCue[slip]("a"),
		harvester.DefineJob("a", harvester.JobConfig{}, func(context.Context, *harvester.Window, slip) error { return nil }),
	} {
		_, err := sim.New(sim.Config{Definitions: []sim.Definition{d}})
		rig.Mentions(t, err, form)
	}
	_, err := tables.Load(fstest.MapFS{"a.csv": {Data: []byte("name\nx\n")}}, tables.Define[slip]("a"))
	rig.Mentions(t, err, form)
	_, err = sim.New(sim.Config{Definitions: []sim.Definition{ticklite.DefineCommand[both]("a")}})
	rig.Mentions(t, err, "does not get it by embedding")
	rig.New(t, sim.Config{Definitions: []sim.Definition{attributes.Define[chess]("a")}})
}

func TestACueAndAnActionAreChecked(t *testing.T) {
	cue := ticklite.DefineCue[positive]("cue")
	for want, setup := range map[string]func(*ticklite.Writer){
		"N is below 1":        func(w *ticklite.Writer) { cue.Emit(w, 0, positive{}) },
		"no such stock event": func(w *ticklite.Writer) { stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: "stock.mine"}}) },
	} {
		_, err := sim.New(sim.Config{Definitions: stock.Definitions(cue), Setup: setup})
		rig.Mentions(t, err, want)
	}
}

func TestAWrappedSolverIsRefused(t *testing.T) {
	_, err := sim.New(sim.Config{Physics: physics.Config{Solver: struct{ physics.Solver }{portable.Solver()}}})
	rig.Mentions(t, err, "with no wrapper")
}

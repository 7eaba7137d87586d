package sim

import (
	"context"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/hook"
	"github.com/shadowtick/shadowtick/internal/probe"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The parts that a simulation drives are unexported in their own packages, where
// their methods are described.

var (
	newPhysics = hook.NewPhysics.(func(*state.World, physics.Config) (any, error))
	newRunner  = hook.NewRunner.(func(*state.World, []harvester.System, hook.Local) (any, error))
	capture    = hook.Capture.(func(*state.World, *store.Pin, cadence.Tick) (*save.File, error))
	restore    = hook.Restore.(func(*save.File, *state.World, map[string]string, func(cadence.Tick, bool) error) ([]string, error))
)

// scheduler is of package ticklite.
type scheduler interface {
	Setup(tick cadence.Tick, setup func(*ticklite.Writer)) error
	Reindex() error
	CheckInput(ticklite.Input) error
	Cues() []ticklite.Emission

	Calculate(tick cadence.Tick, inputs []ticklite.Input) error
	Apply() error

	Begin(tick cadence.Tick, inputs []ticklite.Input) (pages int, err error)
	CalculatePages(first, end int) error
	ApplyPages(first, end int) error
	Compact()
}

// physicsWorld is of package physics.
type physicsWorld interface {
	Step()
	StepStage(stage int)
	Settle()
	Reindex(at *store.Snapshot, last bool) error
}

// chain is of package shadow.
type chain interface {
	Retain(w *state.World, reach int)
	Follow(w *state.World)
	World() *state.World
	Deepest() int
	Realm(lag int) (*shadow.Realm, error)
	PinAt(tick cadence.Tick) (*shadow.View, error)
	PinNewest() (*shadow.View, error)
}

// runner is of package harvester.
type runner interface {
	Setup(w *ticklite.Writer)
	Succeed(replaced any)
	CheckViews() error
	Warn(frameRate int)
	MostReach() int
	Reach(at *store.Snapshot) int
	Close() error

	Open(tick cadence.Tick)
	Gate(tick cadence.Tick) error
	Await() func(context.Context)
	Finalize(tick cadence.Tick)
	Rewind(tick cadence.Tick)

	Verdicts(dst []harvester.Verdict, tick cadence.Tick) []harvester.Verdict
	Accept(v harvester.Verdict, tick cadence.Tick) error
	Own(system string, firstDue cadence.Tick) (tenure any, err error)

	Stats() []harvester.Stats
	Sources() []probe.Source
	Observe(p *probe.Probe, tick cadence.Tick)
}

// tenure is of package harvester.
type tenure interface {
	Decide(through cadence.Tick) (verdicts []harvester.Verdict, waiting bool)
	Skip() (harvester.Verdict, bool)
	Close()
}

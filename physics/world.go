package physics

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Writer is access.Writer: a ticklite's writer or a request batch.
type Writer = state.Writer

// Solver is a narrow phase and a constraint solve: portable.Solver() or chipmunk.Solver().
type Solver interface {
	solve.Sealed
	// Name is the word for the solver in flags, saves and messages.
	Name() string
	// Revision numbers its results. Those of one revision never change.
	Revision() int
}

// Config is the physics of a game. All of it is part of the rules.
type Config struct {
	_ [0]func() // no == and no unnamed fields, so that any field can be added

	Gravity fixed.Vec
	// Solver is the portable one if sim.New finds it nil.
	Solver Solver
	// Lookback is how many ticks back Space.At and Space.EventsAt reach.
	Lookback int
	// NoSleep keeps every dynamic body awake.
	NoSleep bool
}

// world is the physics of one simulation. All its state is in
// the store. Its other fields are settings, a cache, and scratch for a single step.
type world struct {
	shared   *state.World
	gravity  fixed.Vec
	lookback int
	noSleep  bool
	stepper  solve.Stepper
	// These never change, and are here to be pointed at.
	noContact contactRow
	overlap   solve.Contact

	// These four are by entity slot.
	bodies                *store.Table[bodyRow]
	positions, velocities *store.Table[fixed.Vec]
	turning               *store.Table[turningRow]

	shapes   *store.List[shapeRow]
	ledger   *store.Cell[ledger]
	inputs   *store.List[inputRow]
	contacts *store.List[contactRow] // sorted by pair; those with an awake body
	events   *store.List[Event]
	joints   *store.Table[jointRow] // by entity slot
	strains  *store.Table[strain]   // by entity slot

	calm         *store.Table[calmRow] // by entity slot
	rousing      *store.List[uint32]   // rows of shapes, for the next step
	resting      *store.List[restingRow]
	firstResting *store.Table[end] // by row of shapes

	// These are derived: no result depends on what they hold.
	tree  *boxtree.Tree        // a fat box for each row of shapes
	pairs *store.List[pair]    // sorted; those with a lively shape whose fat boxes overlap
	moved *store.List[uint32]  // shapes whose pairs are out of date
	awake *store.Table[uint64] // a bit for each entity slot
	stamp *store.Cell[uint64]  // the cache's count of steps, as the last one left it

	teleports *store.Table[uint32] // by entity slot, the calls of SetPosition; only a renderer reads it

	verbs verbs
	cache
	scratch
}

type ledger struct {
	// Serial counts the bodies ever added.
	Serial uint32
	// A removed shape keeps its row until the next step has ended its contacts.
	// It then moves from the Removed list to the Vacant one.
	Removed, Vacant link
	// Joints counts those that exist.
	Joints uint32
	// Idle counts, by type, the bodies that are asleep or parked.
	Idle [Static]uint32
	// VacantResting starts the list of resting rows that are free.
	VacantResting end
}

type verbs struct {
	addBody     *state.Verb[BodyDef]
	removeBody  *state.Verb[struct{}]
	addShape    *state.Verb[ShapeDef]
	setShape    *state.Verb[numberedShape]
	removeShape *state.Verb[ShapeNumber]
	addJoint    *state.Verb[JointDef]
	removeJoint *state.Verb[struct{}]
	setMotor    *state.Verb[motor]
	inputVerbs
}

// newWorld adds physics to a world that is being built.
func newWorld(shared *state.World, c Config) (*world, error) {
	solver, ours := c.Solver.(solve.Solver)
	if !ours {
		return nil, fmt.Errorf("physics: Solver is %T: set portable.Solver() or chipmunk.Solver(), with no wrapper", c.Solver)
	}
	// Space.Changes reads one tick back, whatever the lookback.
	err := cmp.Or(checkVec("gravity", c.Gravity, MaxGravity), shared.DeclareLookback(c.Lookback), shared.DeclareLookback(1))
	if err != nil {
		return nil, fmt.Errorf("physics: %w", err)
	}
	w := &world{shared: shared, gravity: c.Gravity, lookback: c.Lookback, noSleep: c.NoSleep, overlap: solve.Contact{Touching: 1}}
	w.frame.Dt, w.frame.Rate = fixed.Ratio(1, int64(shared.Rate)), shared.Rate
	w.stepper, err = solver.NewStepper()
	if err = cmp.Or(err, w.addColumns(shared.Store), w.addVerbs(shared)); err != nil {
		return nil, fmt.Errorf("physics: %w", err)
	}
	shared.Physics = w
	shared.OnDespawn(func(id entity.ID) {
		w.removeJoint(nil, id, struct{}{})
		w.removeBody(nil, id, struct{}{})
	})
	return w, nil
}

func (w *world) addColumns(s *store.Store) error {
	var problems [21]error
	w.bodies, problems[0] = store.NewTable[bodyRow](s, store.Spec{Name: "physics/bodies"})
	w.positions, problems[1] = store.NewTable[fixed.Vec](s, store.Spec{Name: "physics/positions"})
	w.shapes, problems[2] = store.NewList[shapeRow](s, store.Spec{Name: "physics/shapes"})
	w.ledger, problems[3] = store.NewCell[ledger](s, store.Spec{Name: "physics/ledger"})
	w.inputs, problems[4] = store.NewList[inputRow](s, store.Spec{Name: "physics/inputs"})
	w.contacts, problems[5] = store.NewList[contactRow](s, store.Spec{Name: "physics/contacts"})
	w.events, problems[6] = store.NewList[Event](s, store.Spec{Name: "physics/events"})
	w.tree, problems[7] = boxtree.New(s, "physics/tree")
	w.pairs, problems[8] = store.NewList[pair](s, store.Spec{Name: "physics/pairs", Derived: true})
	w.moved, problems[9] = store.NewList[uint32](s, store.Spec{Name: "physics/moved", Derived: true})
	w.awake, problems[10] = store.NewTable[uint64](s, store.Spec{Name: "physics/awake", Derived: true})
	w.joints, problems[11] = store.NewTable[jointRow](s, store.Spec{Name: "physics/joints"})
	w.strains, problems[12] = store.NewTable[strain](s, store.Spec{Name: "physics/strains"})
	w.calm, problems[13] = store.NewTable[calmRow](s, store.Spec{Name: "physics/calm"})
	w.rousing, problems[14] = store.NewList[uint32](s, store.Spec{Name: "physics/rousing"})
	w.resting, problems[15] = store.NewList[restingRow](s, store.Spec{Name: "physics/resting"})
	w.firstResting, problems[16] = store.NewTable[end](s, store.Spec{Name: "physics/first-resting"})
	w.velocities, problems[17] = store.NewTable[fixed.Vec](s, store.Spec{Name: "physics/velocities"})
	w.turning, problems[18] = store.NewTable[turningRow](s, store.Spec{Name: "physics/turning"})
	w.stamp, problems[19] = store.NewCell[uint64](s, store.Spec{Name: "physics/stamp", Derived: true})
	w.teleports, problems[20] = store.NewTable[uint32](s, store.Spec{Name: "physics/teleports", Derived: true})
	return errors.Join(problems[:]...)
}

func (w *world) addVerbs(s *state.World) error {
	var problems [9]error
	v := &w.verbs
	v.addBody, problems[0] = state.NewVerb(s, state.Verb[BodyDef]{Name: "physics.AddBody", Check: BodyDef.Check, Apply: w.addBody})
	v.removeBody, problems[1] = state.NewVerb(s, state.Verb[struct{}]{Name: "physics.RemoveBody", Apply: w.removeBody})
	v.addShape, problems[2] = state.NewVerb(s, state.Verb[ShapeDef]{Name: "physics.AddShape", Check: ShapeDef.Check, Apply: w.addShape})
	v.setShape, problems[3] = state.NewVerb(s, state.Verb[numberedShape]{Name: "physics.SetShape", Check: numberedShape.check, Apply: w.setShape})
	v.removeShape, problems[4] = state.NewVerb(s, state.Verb[ShapeNumber]{Name: "physics.RemoveShape", Check: ShapeNumber.check, Apply: w.removeShape})
	problems[5] = w.addInputVerbs(s)
	v.addJoint, problems[6] = state.NewVerb(s, state.Verb[JointDef]{Name: "physics.AddJoint", Check: JointDef.Check, Apply: w.addJoint})
	v.removeJoint, problems[7] = state.NewVerb(s, state.Verb[struct{}]{Name: "physics.RemoveJoint", Apply: w.removeJoint})
	v.setMotor, problems[8] = state.NewVerb(s, state.Verb[motor]{Name: "physics.SetMotor", Check: motor.check, Apply: w.setMotor})
	return errors.Join(problems[:]...)
}

func writing(w Writer) (*state.Access, *world) {
	a := state.Writing(w)
	return a, a.World.Physics.(*world)
}

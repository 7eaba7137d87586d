package physics

import (
	"slices"

	"github.com/shadowtick/shadowtick/internal/solve"
	"github.com/shadowtick/shadowtick/internal/store"
)

// scratch is memory that each step fills afresh.
type scratch struct {
	frame solve.Frame
	// slots numbers frame.Bodies, and rows numbers frame.Shapes.
	slots      indexSet
	rows       rowSet
	figures    []figure // follows frame.Bodies
	runs       []run
	firstWoken int   // in runs
	jointSlots []int // of frame.Joints

	phase phase
	hands []hand // the first is the caller's

	stale         rowSet
	found, merged []pair
	sheets        []sheet
	meetings      int // the pairs that are solid or sensed

	contactPages        []*[store.PageRows]contactRow
	newContacts, thawed []contactRow

	roused  indexSet // rows of shapes
	woken   []int    // slots
	islands []island
	dozed   bool // a body fell idle

	bullets []int // in frame.Bodies
}

func (w *world) reset() {
	w.frame.Crew, w.frame.Bodies, w.runs, w.woken, w.dozed = w.shared.Crew, w.frame.Bodies[:0], w.runs[:0], w.woken[:0], false
	w.hands = solve.Resize(w.hands, w.frame.Crew.Size())
	for i := range w.hands {
		w.hands[i].clear()
	}
	w.figures = w.figures[:0]
	w.slots.clear()
	w.roused.clear()
}

// Step advances the live state by one tick. It panics with an error at a limit,
// after which the caller must restore the store.
func (w *world) Step() {
	for stage := range solve.Stages {
		w.StepStage(stage)
	}
}

// StepStage takes one part of Step. They must come in order with no other write
// between them, but restoring the store gives the step up after any.
func (w *world) StepStage(stage int) {
	switch stage {
	case 0:
		w.gather()
	case 1:
		w.stepper.Step(&w.frame)
	case 2:
		w.reviewAll()
	case 3:
		w.scatter()
	case 4:
		w.updatePairs() // while the tree is in the CPU's cache
		w.scatterEvents()
	}
}

func (w *world) gather() {
	w.reset()
	w.checkCache()
	w.gatherAwake()
	w.applyInputs()
	w.checkStatics()
	w.wakeIslands()
	awake := len(w.frame.Bodies)
	w.gatherPairs()
	w.gatherJoints(awake)
	w.frame.Link()
	w.islands = solve.Resize(w.islands, awake)
}

func (w *world) reviewAll() {
	w.spread(len(w.runs), runGrain, (*world).reviewRun)
	w.sweepBullets()
	w.rest()
}

func (w *world) scatter() {
	w.scatterContacts()
	w.scatterJoints()
	w.scatterBodies()
	w.dropRoused()
	w.vacateRemoved()
}

// Settle pairs up the shapes that setup added, so that state 0 holds the result
// and a rollback to it does not repeat the work. It changes no hash, and panics
// as Step does.
func (w *world) Settle() {
	w.reset()
	w.updatePairs()
}

func (w *world) scatterEvents() {
	first := &w.hands[0]
	for i := 1; i < len(w.hands); i++ {
		first.events = append(first.events, w.hands[i].events...)
	}
	slices.SortFunc(first.events, compareEvents)
	w.events.Replace(slices.Compact(first.events))
}

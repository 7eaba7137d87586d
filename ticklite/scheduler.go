package ticklite

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

const (
	// minParallel is the fewest due ticklites that are worth waking a helper for.
	minParallel = 32
	// partsPerWorker evens out the load when some ticklites are slow.
	partsPerWorker = 8
)

// scheduler runs the ticklites of one simulation. Package sim makes and drives
// it.
type scheduler struct {
	world  *state.World
	kinds  []*kind // by phase, then name
	lastID *store.Cell[ID]
	owners owners
	inputs inputs
	cues   emissions

	making      cadence.Tick // the state that the step under way makes
	calculating bool
	calculation calculation
	ending      []ending
	planned     []task // of a step that is taken in pieces

	reading, writing state.Access
	writer           Writer
	shortcuts        state.Shortcuts
}

// newScheduler installs a scheduler in a world, before any definition.
func newScheduler(w *state.World, inputLookback int) (*scheduler, error) {
	s := &scheduler{world: w}
	w.Ticklites = s
	w.OnDespawn(s.orphan)
	s.reading.World, s.reading.WhyClosed = w, errors.New("a ticklite.View was used after Calculate returned: do not keep it")
	s.writing.World, s.writing.WhyClosed = w, errors.New("a ticklite.Writer was used after Apply returned: do not keep it; an outside system writes through a harvester")
	s.writer = Writer{View: View{reads: s.writing.Reads(), scheduler: s}, writes: s.writing.WritesWith(&s.shortcuts)}
	s.calculation.workers = make([]worker, w.Crew.Size())
	for i := range s.calculation.workers {
		s.calculation.workers[i].view = View{reads: s.reading.Reads(), scheduler: s}
	}
	var err error
	s.lastID, err = store.NewCell[ID](w.Store, store.Spec{Name: "last ticklite"})
	return s, errors.Join(err, s.owners.install(w.Store), s.inputs.install(w, inputLookback))
}

func (s *scheduler) register(k *kind) {
	s.kinds = append(s.kinds, k)
	slices.SortFunc(s.kinds, func(a, b *kind) int {
		return cmp.Or(cmp.Compare(a.defaults.phase, b.defaults.phase), cmp.Compare(a.name, b.name))
	})
}

// readable returns the version of the ticklites' own tables that a may read.
// During Calculate other goroutines are writing the live one.
func (s *scheduler) readable(a *state.Access) *store.Snapshot {
	if a.At == nil && s.calculating {
		return s.world.Store.Newest()
	}
	return a.At
}

// Setup runs a function that helps to make the first state: state 0, or one that
// is being loaded.
func (s *scheduler) Setup(tick cadence.Tick, setup func(*Writer)) (err error) {
	defer s.finishWriting(&err)
	s.making, s.writing.Tick = tick, tick
	s.writer.enter(hiddenKind{}, inSetup)
	setup(&s.writer)
	s.writer.settle(false)
	return nil
}

// Calculate starts the step from a tick: it stores the players' inputs, and runs
// the Calculate of every due ticklite. After an error, restore the store.
func (s *scheduler) Calculate(tick cadence.Tick, inputs []Input) error {
	if err := s.prepare(tick, inputs); err != nil {
		return err
	}
	return s.calculate()
}

func (s *scheduler) prepare(tick cadence.Tick, inputs []Input) error {
	s.making, s.reading.Tick, s.writing.Tick = tick+1, tick, tick
	s.cues.clear()
	if err := s.inputs.receive(inputs); err != nil {
		return err
	}
	c := &s.calculation
	c.tasks = c.tasks[:0]
	for _, k := range s.kinds {
		k.work = k.collect(k.work[:0], s.making)
		c.tasks = k.plan(c.tasks)
	}
	if j := s.world.Journal; j != nil {
		s.noteDue(j)
	}
	return nil
}

func (s *scheduler) calculate() error {
	c, parts := &s.calculation, 1
	if len(c.workers) > 1 && c.dueAtLeast(minParallel) {
		parts = len(c.workers) * partsPerWorker
	}
	s.calculating = true
	s.reading.Closed.Store(false)
	var err error
	switch j := s.world.Journal; {
	case j != nil && (j.Reversed || j.Guarded):
		err = s.audit(j)
	case c.onCaller && parts > 1:
		err = s.calculateApart(parts)
	default:
		err = c.run(s.world.Crew, parts)
	}
	s.reading.Closed.Store(true)
	s.calculating = false
	return err
}

// Apply runs the Apply of every due ticklite in order, and ends those whose time
// has come. After an error, restore the store.
func (s *scheduler) Apply() error {
	if err := s.ApplyPages(0, math.MaxInt); err != nil {
		return err
	}
	s.Compact()
	return nil
}

func (s *scheduler) startWriting() {
	s.writing.Closed.Store(false)
	if j := s.world.Journal; j != nil {
		s.introduce(j)
	}
}

func (s *scheduler) finishWriting(err *error) {
	if value := recover(); value != nil {
		*err = s.writer.failure(value)
	}
	s.ending, s.writer.unsettled = s.ending[:0], 0
	s.writing.Closed.Store(true)
	s.shortcuts = state.Shortcuts{}
}

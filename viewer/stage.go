package viewer

import (
	"sort"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/viewer/internal/trace"
)

// A stage is one simulation as the page sees it.
type stage struct {
	name  string
	sim   *sim.Sim
	trace *trace.Trace
	// held, if set, is the tick to show in place of the current one.
	held atomic.Pointer[cadence.Tick]
}

func newStage(name string, s *sim.Sim) *stage {
	return &stage{name: name, sim: s, trace: trace.New(s)}
}

func (st *stage) pin() (*shadow.View, error) {
	if tick := st.held.Load(); tick != nil {
		return st.sim.PinAt(*tick)
	}
	return st.sim.Pin()
}

// reach returns how many ticks before one, up to most, can be pinned now.
func (st *stage) reach(tick cadence.Tick, most int) int {
	return sort.Search(most, func(lag int) bool {
		view, err := st.sim.PinAt(tick - cadence.Tick(lag) - 1)
		if err == nil {
			view.Release()
		}
		return err != nil
	})
}

// ghostOf pins the view lag ticks behind another, or the earliest that can be had.
// It is nil if none can. A realm would do, but would lengthen the game's saves.
func (st *stage) ghostOf(present *shadow.View, lag int) *shadow.View {
	// The game may step between finding the earliest tick and pinning it.
	for tries := 0; lag > 0 && tries < 4; tries++ {
		if view, err := st.sim.PinAt(present.Tick() - cadence.Tick(lag)); err == nil {
			return view
		}
		lag = st.reach(present.Tick(), lag-1)
	}
	return nil
}

// read calls answer with the present and its ghost, and then releases them.
func (st *stage) read(lag int, answer func(present, ghost *shadow.View) (any, error)) (any, error) {
	present, err := st.pin()
	if err != nil {
		return nil, err
	}
	defer present.Release()
	ghost := st.ghostOf(present, lag)
	if ghost == nil {
		return answer(present, present)
	}
	defer ghost.Release()
	return answer(present, ghost)
}

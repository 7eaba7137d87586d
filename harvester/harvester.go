package harvester

import (
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// harvester is the ticklite of one window. Each system has a kind of its own, so
// the order of kinds issues blocks by system name.
type harvester struct {
	System string
	Start  cadence.Tick
}

func (h *harvester) lane(r state.Reader) *lane {
	return state.Reading(r).World.Harvesters.(*Runner).byName[h.System]
}

func (h *harvester) Calculate(v *ticklite.View) {
	if r := h.lane(v).runAt(h.Start); r != nil {
		r.drain()
	}
}

func (h *harvester) Apply(w *ticklite.Writer) {
	if r := h.lane(w).runAt(h.Start); r != nil {
		r.merge()
	}
}

// Expire issues the block. The gate has made sure that the run is over, so this
// step's Calculate and Apply gathered the last of it.
func (h *harvester) Expire(w *ticklite.Writer, why ticklite.Ending) {
	l := h.lane(w)
	if why != ticklite.Elapsed {
		panic("a harvester cannot be cancelled: pass Cancel only ids that Add returned")
	}
	out := &l.runner.outcome
	*out = state.Outcome{Spawned: out.Spawned[:0]}
	l.runner.issued = l.runAt(h.Start).block.issue(l.runner.issued[:0], state.Writing(w), out)
	l.issued.Truncate(0)
	for piece := range slices.Chunk(l.runner.issued, codec.MaxString) {
		*l.issued.Append() = string(piece)
	}

	record := l.record.Edit()
	record.Windows++
	record.Requests += int64(out.Done + out.Skipped)
	record.Skipped += int64(out.Skipped)
	l.harvester.Add(w, harvester{h.System, h.Start + l.width()}, ticklite.For(l.windows.Width))
}

package harvester

import (
	"slices"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// harvester is the ticklite of one window. Each system has a kind of its own, so
// the order of kinds issues blocks by system name.
type harvester struct {
	System string
	Start  cadence.Tick
}

func (h *harvester) lane(r access.Reader) *lane {
	return state.Reading(r).World.Harvesters.(*runner).byName[h.System]
}

func (h *harvester) Calculate(v *ticklite.View) {
	if r := h.lane(v).runFor(h.Start); r != nil {
		r.drain()
	}
}

func (h *harvester) Apply(w *ticklite.Writer) {
	if r := h.lane(w).runFor(h.Start); r != nil {
		r.merge()
	}
}

// Expire issues the block that the gate sealed, or the owner's verdict.
func (h *harvester) Expire(w *ticklite.Writer, why ticklite.Ending) {
	l := h.lane(w)
	if why != ticklite.Elapsed {
		panic("a harvester cannot be cancelled: pass Cancel only ids that Add returned")
	}
	due := h.Start + l.width()
	if l.Mode == Mirrored {
		r := l.runFor(h.Start)
		l.issue(state.Writing(w), r, h.Start, r.sealed)
	} else if v := l.verdictAt(due); v != nil && v.Block != nil {
		l.issue(state.Writing(w), nil, v.Start, slices.Clone(v.Block)) // the host sees verdicts
	}
	l.harvester.Add(w, harvester{h.System, due}, ticklite.For(l.windows.Width))
}

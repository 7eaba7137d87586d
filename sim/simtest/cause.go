package simtest

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	causeMap          = "taken again and again, the step picks among a few results, as a range over a map or an unkeyed random number would; sort the keys first, and take random numbers from v.Rand()"
	causeClock        = "taken again and again, the step keeps giving new results, as a clock, a counter in a package variable or an unkeyed random number would; use v.Tick(), an attribute or v.Rand()"
	causeVariable     = "it reads something that the state does not hold, such as a package variable; keep that in its own fields or in an attribute"
	causeOrder        = "it depends on the order of the Calculates, which must share no package variable; keep scratch in its own fields, and change shared things in Apply"
	causeTrespass     = "a pointer to a ticklite was kept in a package variable; write only your own fields in Calculate, and reach others through attributes in Apply"
	causeScribble     = "a committed state was changed through a pointer kept from an earlier step, or holds a value past a limit; keep no pointer to a ticklite, and name it by its ID"
	causeTiming       = "it depends on when a system runs, or on the order of FanOut; share no variable between agents, or between a system and a ticklite"
	causeMemory       = "the system has private memory, which a rollback or a load does not restore; keep it in attributes, and read only the window"
	causeFickleSystem = "the system makes other requests for the same view, as with a range over a map, a clock, or memory in a package variable; read only the window, and take random numbers from w.Rand"
	causeSetup        = "Setup does not make the same state each time, as with a range over a map, a clock or a package variable; take random numbers from w.Rand(), and sort keys first"
	causeRules        = "the game's function does not return the same rules each time; take no Version, definition or setting from a clock or a counter"
	causeInputs       = "Options.Inputs answers differently for the same tick; keep no memory in it, and take random numbers only from r"
	causeSporadic     = "the step fails in only some runs, so it reads something outside the state; look for a package variable, a clock or a range over a map"
	causeBug          = "an ordinary bug, since the step fails in a second run too; mend that, or give the game Options.Inputs that it accepts, and check again"
	causeOwned        = "an ordinary bug in an owned system, which only one run calls; mend that, and check again"
	causeUnknown      = "no ticklite or system wrote differently, so look for a pointer that was kept from an earlier step; if there is none, report this as a bug in Shadowtick"
)

var errReload = errors.New("a save did not load")

// failure is an error in making a tick, or in going back from it.
type failure struct {
	tick cadence.Tick
	error
}

func (f *failure) explain(cause string) *Finding {
	finding := &Finding{Tick: f.tick, What: f.Error(), Cause: cause}
	if e, ok := errors.AsType[*ticklite.Error](f.error); ok {
		finding.Ticklite, finding.ID = e.Kind, uint64(e.ID)
	} else if e, ok := errors.AsType[*harvester.Error](f.error); ok {
		finding.System = e.System
	}
	return finding
}

// causeOf explains an error that the reference did not meet.
func (t trial) causeOf(f *failure) string {
	const only = "the reference took this step, so "
	switch e := f.explain(""); {
	case errors.Is(f.error, errReload):
		return causeScribble
	case e.System != "":
		return only + t.system
	case e.Ticklite != "":
		return only + t.ticklite
	}
	return causeSporadic
}

// retakes is enough for a range over a map of two keys to show both orders.
const retakes = 64

// retake takes the step to a finding again and again, and tells from how the
// ticklite's results vary what it reads. It gives nothing if they settle.
func (r *run) retake(ctx context.Context, f *Finding) (cause string) {
	var results []uint64
	for range retakes {
		if cmp.Or(r.sim.Rollback(f.Tick-1), r.step(ctx, r.checker.options.inputs(f.Tick-1))) != nil {
			return ""
		}
		result := r.journal.Fields(f.Ticklite, f.ID)
		for _, write := range r.journal.Entries {
			if write.ID == f.ID {
				result = append(result, write.Request...)
			}
		}
		results = append(results, xxh3.Hash(result))
	}
	results = slices.Compact(results)
	switch distinct := slices.Compact(slices.Sorted(slices.Values(results))); {
	case len(distinct) < len(results):
		return causeMap
	case len(results) > 2:
		return causeClock
	}
	return ""
}

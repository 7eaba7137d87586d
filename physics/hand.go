package physics

import (
	"github.com/shadowtick/shadowtick/fixed"
)

// The parallel phases of a step only read the store, and write to scratch or to
// pages that were edited for them. What else they find waits in a hand or a run.

// hand is the scratch of one worker. Which hand holds what is chance, so each list
// is sorted before use, or its order makes no difference.
type hand struct {
	events    []Event
	found     []pair
	crossed   []pair
	calms     []calmChange
	windings  []winding
	obstacles []obstacle
	// nextContact is where the worker's last sheet ended in the old contacts.
	nextContact int
	_           [64]byte // keeps two workers off one cache line
}

type winding struct {
	slot  int
	whole fixed.Q32
}

func (h *hand) clear() {
	h.events, h.crossed, h.calms, h.windings = h.events[:0], h.crossed[:0], h.calms[:0], h.windings[:0]
}

// note reports an event of a single body.
func (h *hand) note(kind EventKind, body *bodyRow) {
	h.events = append(h.events, Event{Kind: kind, A: body.ID})
}

// phase is the job that the crew is on.
type phase struct {
	world        *world
	do           func(w *world, h *hand, item int)
	items, grain int
}

// spread calls do for every item, and gives a worker grain of them at a time: a
// few microseconds' worth.
func (w *world) spread(items, grain int, do func(w *world, h *hand, item int)) {
	w.phase = phase{w, do, items, grain}
	w.frame.Crew.Run(&w.phase, (items+grain-1)/grain)
}

// Do implements crew.Job.
func (p *phase) Do(worker, part int) {
	for item := part * p.grain; item < min((part+1)*p.grain, p.items); item++ {
		p.do(p.world, &p.world.hands[worker], item)
	}
}

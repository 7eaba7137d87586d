package stock

import (
	"errors"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
	"github.com/shadowtick/shadowtick/ticklite"
)

// services installs the tables and verbs that are neither attributes nor ticklites.
var services = state.NewDef("service", "stock", func(w *state.World) (any, error) {
	s := &service{handlers: map[string]handler{}}
	var problems [5]error
	s.events[0], problems[0] = store.NewList[record](w.Store, store.Spec{Name: "stock/even events"})
	s.events[1], problems[1] = store.NewList[record](w.Store, store.Spec{Name: "stock/odd events"})
	s.proposals, problems[2] = store.NewList[proposal](w.Store, store.Spec{Name: "stock/proposals"})
	s.hurt, problems[3] = state.NewVerb(w, state.Verb[Damage]{Name: "stock.hurt", Check: Damage.check, Apply: s.propose})
	problems[4] = s.installWeapons(w)
	return s, errors.Join(problems[:]...)
})

type service struct {
	// events has a list for even ticks and one for odd, so that a step can read the
	// last one's as it adds its own, and nothing need run to clear them.
	events    [2]*store.List[record]
	proposals *store.List[proposal]
	handlers  map[string]handler

	hurt                   *state.Verb[Damage]
	fire, reload, mustFire *state.Verb[struct{}]

	// These are for Apply only.
	scratch []byte
	access  *state.Access
	boxed   state.Writer
}

type handler = func(*ticklite.Writer, Event)

func serviceOf(a *state.Access) *service { return a.World.Part(services).(*service) }

// writer keeps the Writer that it makes, since making one allocates.
func (s *service) writer(a *state.Access) state.Writer {
	if s.access != a {
		s.access, s.boxed = a, a.Writes()
	}
	return s.boxed
}

// scheduler is of package ticklite, where its methods are described.
type scheduler interface {
	Standby(name string) (hasten func(ticklite.ID))
	OnAdd(name string, f func(value any, t state.Timing))
	Beat(v *ticklite.View) (period, last cadence.Tick)
}

func schedulerOf(w *state.World) scheduler { return w.Ticklites.(scheduler) }

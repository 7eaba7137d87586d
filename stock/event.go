package stock

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// MaxEvents is the most events in one step. Passing it fails the step.
const MaxEvents = 1 << 20

// The names of stock events. An [Action] can give any other; leave those that start
// with "stock." to this package.
const (
	// Hit tells that the projectile Subject, from Source, struck Target.
	Hit = "stock.hit"
	// Missed tells that the lifetime of the projectile Subject ran out at Point.
	Missed = "stock.missed"
	// Damaged tells that Source took Amount from the shield and health of Subject.
	Damaged = "stock.damaged"
	// Died follows the Damaged that took the last of Subject's health.
	Died = "stock.died"
	// Reloaded tells that the weapon of Subject took in Amount rounds.
	Reloaded = "stock.reloaded"
)

// Event is something that a stock ticklite did. It is plain data. Fields that do
// not apply are zero.
type Event struct {
	Name string
	// Subject is the entity that it happened to. It may since have been
	// despawned, as may Source and Target.
	Subject, Source, Target entity.ID
	Amount                  fixed.Q32
	// Point is where a projectile ended, and Normal points out of what it struck.
	Point, Normal fixed.Vec
}

type record struct {
	Tick  cadence.Tick
	Event Event
}

// On returns the handler of the events of one name, to be listed among the
// definitions. It runs at once, within the Apply of the ticklite that made the
// event, and is bound by the same rules. A name has at most one handler.
// sim.New refuses one with a space at either end, or that starts with "stock." and is
// no stock event.
func On(name string, handle func(w *ticklite.Writer, e Event)) sim.Definition {
	return state.NewDef("stock handler", name, func(w *state.World) (any, error) {
		if handle == nil {
			return nil, errors.New("its function is nil: pass one to On")
		}
		if err := checkEventName(name); err != nil {
			return nil, err
		}
		if err := w.Install([]state.Definition{services}); err != nil {
			return nil, err
		}
		s := w.Part(services).(*service)
		if s.handlers[name] != nil {
			return nil, errors.New("the event has two handlers: call both functions from one")
		}
		s.handlers[name] = handle
		w.Declare("stock handler "+name, "defined")
		return s, nil
	})
}

func checkEventName(name string) error {
	own := []string{Hit, Missed, Damaged, Died, Reloaded}
	switch {
	case name != strings.TrimSpace(name):
		return errors.New("the name starts or ends with a space: remove it")
	case strings.HasPrefix(name, "stock.") && !slices.Contains(own, name):
		return fmt.Errorf(`there is no such stock event: use one of %s, or a name that does not start with "stock."`, strings.Join(own, ", "))
	}
	return nil
}

// Events yields, in order, the events of the step that made the reader's tick. A
// ticklite therefore sees each once, in the step after.
func Events(r access.Reader) iter.Seq[Event] {
	return func(yield func(Event) bool) { eachEvent(state.Reading(r), state.Reading(r).Tick, yield) }
}

// EventsAt is Events for any tick of a system's window. It panics for another.
func EventsAt(r access.Reader, tick cadence.Tick) iter.Seq[Event] {
	return func(yield func(Event) bool) { eachEvent(state.Reading(r), tick, yield) }
}

func eachEvent(a *state.Access, tick cadence.Tick, yield func(Event) bool) {
	at := a.At
	if tick != a.Tick {
		at = a.Past(tick, a.Recent, "the reach of stock events, a system's Width less 1,")
	}
	list := serviceOf(a).events[tick&1]
	for i := range list.In(at).Len() {
		a.Open()
		if r := list.In(at).At(i); r.Tick != tick || !yield(r.Event) {
			return
		}
	}
}

func emit(w *ticklite.Writer, e Event) {
	s, making := serviceOf(state.Writing(w)), w.Tick()+1
	list := s.events[making&1]
	if list.Len() > 0 && list.At(0).Tick != making {
		list.Truncate(0)
	}
	if list.Len() >= MaxEvents {
		panic(fmt.Errorf("cannot add event %q: the limit is %d in a step; spread the work over more ticks", e.Name, MaxEvents))
	}
	*list.Append() = record{making, e}
	if handle := s.handlers[e.Name]; handle != nil {
		handle(w, e)
	}
}

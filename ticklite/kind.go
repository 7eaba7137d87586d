// Package ticklite runs a game's rules as many small objects, in two phases.
//
// A ticklite is a struct of plain data with two methods. Calculate reads the
// world through a [View] and writes only the ticklite's own fields, so all that
// are due run in parallel. Apply changes the world through a [Writer], one at a
// time, ordered by phase, kind name and creation.
//
// Make a [Kind] once with [Define], list it in sim.Config.Definitions, and start
// instances with [Kind.Add]. Players act through [Input].
package ticklite

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Ticklite is what a pointer to a kind's struct implements.
type Ticklite interface {
	Calculate(v *View)
	Apply(w *Writer)
}

// Expirer is a Ticklite that acts when it ends, for whatever reason.
type Expirer interface {
	Expire(w *Writer, why Ending)
}

// Ending is why a ticklite ended.
type Ending uint8

// A ticklite that ends by Elapsed does so in its ordered slot, after its Apply
// if it is due. The others end as soon as the Apply that caused it returns.
const (
	Elapsed   Ending = iota // its lifetime ran out
	Finished                // it called Writer.End
	Cancelled               // Writer.Cancel named it
	Orphaned                // its owner was despawned
)

// ID names one ticklite. IDs count up from 1 in order of creation and are not
// reused. The zero ID is no ticklite.
type ID uint64

// Kind is the handle of a type of ticklite. It holds no state, so simulations
// can share it.
type Kind[T any] struct{ *definition }

type definition = state.Def

// Define returns the handle of a kind whose instances are of type T, which must
// be plain data. Unexported fields are state too. The options are the defaults
// for Add. T may have a Check method: see [Site].
func Define[T any, P interface {
	*T
	Ticklite
}](name string, options ...Option) Kind[T] {
	install := func(w *state.World) (any, error) {
		k := new(caller[T, P])
		k.typed = k
		if _, ok := any(P(nil)).(Expirer); !ok {
			if _, named := reflect.TypeFor[P]().MethodByName("Expire"); named {
				return nil, fmt.Errorf("%v has an Expire method that would never run: declare it as Expire(w *ticklite.Writer, why ticklite.Ending)", reflect.TypeFor[T]())
			}
		}
		return &k.instances, k.install(w, name, options)
	}
	return Kind[T]{state.NewDef("ticklite", name, install)}
}

func (x Kind[T]) in(a *state.Access) *instances[T] { return a.World.Part(x.definition).(*instances[T]) }

// Add starts a ticklite, which first runs in the next step, or Offset steps
// after that. w is a *Writer or a *harvester.Batch. The result is zero if the
// owner is dead, and in a batch, where the ticklite does not exist yet.
func (x Kind[T]) Add(w state.Writer, value T, options ...Option) ID {
	a := state.Writing(w)
	k := x.in(a)
	s, err := k.defaults.with(options)
	if err == nil && s.phase != k.defaults.phase {
		err = errPhaseOnAdd
	}
	if err != nil {
		a.Fail(fmt.Errorf("adding %s: %w", x.definition, err))
		return 0
	}
	if s.owned && s.owner == 0 {
		return 0
	}
	r := request[T]{s.timing(), value}
	if a.Batch != nil {
		k.start.Do(a, s.owner, r)
		return 0
	}
	if check := k.start.CheckOn; check != nil {
		if err := check(s.owner, r); err != nil {
			a.Fail(fmt.Errorf("adding %s: %w", x.definition, err))
		}
	}
	k.start.Note(a, s.owner, r)
	return k.add(a, s.owner, r.Timing, value)
}

// Get returns the fields of a running ticklite. Calculate sees them as they were
// before this step.
func (x Kind[T]) Get(r state.Reader, id ID) (value T, running bool) {
	a := state.Reading(r)
	k := x.in(a)
	at := k.scheduler.readable(a)
	if row, ok := k.find(at, id); ok {
		return *k.values.In(at).At(row), true
	}
	return value, false
}

// Expiry returns the state in whose making a running ticklite's lifetime will
// elapse, or 0 if it has none or is not running.
func (x Kind[T]) Expiry(r state.Reader, id ID) cadence.Tick {
	a := state.Reading(r)
	k := x.in(a)
	if row, ok := k.find(a.At, id); ok {
		return k.entries.In(a.At).At(row).Last
	}
	return 0
}

// All yields the running ticklites of this kind in order of creation.
func (x Kind[T]) All(r state.Reader) iter.Seq2[ID, T] {
	return func(yield func(ID, T) bool) { x.each(state.Reading(r), yield) }
}

func (x Kind[T]) each(a *state.Access, yield func(ID, T) bool) {
	k := x.in(a)
	at := k.scheduler.readable(a)
	for row := range k.entries.In(at).Len() {
		a.Open()
		if e := k.entries.In(at).At(row); e.running() && !yield(e.ID, *k.values.In(at).At(row)) {
			return
		}
	}
}

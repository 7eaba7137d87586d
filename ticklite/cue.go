package ticklite

import (
	"cmp"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Limits on the cues of one step. A step that goes over either fails.
const (
	MaxCues     = 1 << 20
	MaxCueBytes = 16 << 20 // of all their values together
)

// Cue is the handle of something to be heard or seen, such as a shot or a hit.
// A cue is not state: no rule can read it, and it is in no hash or save. Package
// present hands it to a renderer once, however often its tick is simulated.
type Cue[T any] struct {
	*definition
	codec *codec.Raw // nil if T is not plain data
}

// Emission is one use of a Cue, with its value in canonical bytes.
type Emission struct {
	Cue     string
	Subject entity.ID
	Data    []byte
}

// DefineCue returns the handle of a cue that carries a T, which must be plain
// data. List it in sim.Config.Definitions. T may have a Check method: see [Site].
func DefineCue[T any](name string) Cue[T] {
	c, notPlain := codec.RawFor(reflect.TypeFor[T]())
	install := func(w *state.World) (any, error) {
		if err := cmp.Or(notPlain, state.IdleCheck(reflect.TypeFor[T]())); err != nil {
			return nil, err
		}
		w.Declare("cue "+name, "%v", c.Schema())
		verb := state.Verb[T]{
			Name: "emit " + name,
			Apply: func(_ *state.Access, subject entity.ID, value T) bool {
				emit(w, name, subject, c, unsafe.Pointer(&value))
				return true
			},
		}
		if check := state.CheckOf[T](); check != nil {
			verb.CheckOn = func(subject entity.ID, value T) error { return check(value, state.NewSite(w, subject != 0)) }
		}
		return state.NewVerb(w, verb)
	}
	return Cue[T]{state.NewDef("cue", name, install), c}
}

func emit(w *state.World, name string, subject entity.ID, c *codec.Raw, value unsafe.Pointer) {
	if err := c.Check(value); err != nil {
		panic(fmt.Errorf("cannot emit cue %q: %w", name, err))
	}
	out := &w.Ticklites.(*scheduler).cues
	out.add(name, subject, c.Append(out.bytes, value))
}

// Emit gives the cue out with the state that this step makes. w is a *Writer or
// a *harvester.Batch. In setup, which is no step, it does nothing.
//
// The subject is what the cue is about, and may be dead or zero. It identifies the
// cue when the tick is simulated again, so prefer a long-lived entity: the shooter
// or the victim, not a bullet whose id a corrected input may change.
func (x Cue[T]) Emit(w access.Writer, subject entity.ID, value T) {
	a := state.Writing(w)
	a.World.Part(x.definition).(*state.Verb[T]).Do(a, subject, value)
}

// Value decodes an emission, and reports whether it is one of this cue.
func (x Cue[T]) Value(e Emission) (value T, ok bool) {
	if x.codec == nil || e.Cue != x.Name() {
		return value, false
	}
	rest, err := x.codec.Decode(e.Data, unsafe.Pointer(&value))
	return value, err == nil && len(rest) == 0
}

// emissions is the cues of the step under way, or of the last one.
type emissions struct {
	list  []Emission
	bytes []byte
}

func (e *emissions) clear() { e.list, e.bytes = e.list[:0], e.bytes[:0] }

// add takes e.bytes with the value appended.
func (e *emissions) add(name string, subject entity.ID, bytes []byte) {
	if len(e.list) == MaxCues || len(bytes) > MaxCueBytes {
		panic(fmt.Errorf("cannot emit cue %q: the limit is %d cues and %d bytes a step; let one cue stand for many", name, MaxCues, MaxCueBytes))
	}
	e.list = append(e.list, Emission{name, subject, bytes[len(e.bytes):len(bytes):len(bytes)]})
	e.bytes = bytes
}

// Cues returns what the last step emitted, in order. The next reuses the memory.
func (s *scheduler) Cues() []Emission { return s.cues.list }

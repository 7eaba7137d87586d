package ticklite

import (
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Starting returns the type of a kind's fields, and the timing
// that Add would give one with an option for each part of t that is not zero. The type
// is nil if there is no such kind, or it is a service.
func (s *scheduler) Starting(name string, t state.Timing) (*codec.Type, state.Timing, error) {
	i := slices.IndexFunc(s.kinds, func(k *kind) bool { return k.name == name })
	if i < 0 {
		return nil, t, nil
	}
	k := s.kinds[i]
	if k.standby {
		return nil, t, nil
	}
	options := [...]Option{{setPeriod, t.Every}, {setOffset, t.Offset}, {setLife, t.For}}
	full, err := face{k}.TimingWith(slices.DeleteFunc(options[:], func(o Option) bool { return o.value == 0 }))
	return k.codec.Schema(), full, err
}

// ago returns the state that holds the inputs of so many steps before the reader's
// own, which inside a step is that one.
func (s *scheduler) ago(a *state.Access, steps cadence.Tick) (*store.Snapshot, cadence.Tick) {
	tick := a.Tick
	if a.At == nil {
		tick = s.making
	}
	if steps == 0 {
		return a.At, tick
	}
	return s.inputs.past(a, tick-steps), tick - steps
}

// HeldAgo is Held and Present, so many steps before the reader's own.
func (s *scheduler) HeldAgo(a *state.Access, player int, steps cadence.Tick) (_ Held, present bool) {
	at, tick := s.ago(a, steps)
	return s.inputs.heldIn(at, player), tick > 0 && !s.inputs.absent.In(at).Now.has(player)
}

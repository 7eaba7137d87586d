package abi

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Start is st_start.
func Start(h Writer, kind string, owner entity.ID, timing *Timing, fields []byte, id *uint64) error {
	return writing(h, func(_ state.Writer, a *state.Access) error {
		return startKind(a, kind, owner, timing, id, func(*codec.Type) ([]byte, error) { return fields, nil })
	})
}

// StartJSON is st_start_json.
func StartJSON(h Writer, kind string, owner entity.ID, timing *Timing, json string, id *uint64) error {
	return writing(h, func(_ state.Writer, a *state.Access) error {
		return startKind(a, kind, owner, timing, id, func(t *codec.Type) ([]byte, error) { return codec.FromJSON(t, []byte(json)) })
	})
}

// runtimeKind reports whether only the runtime may start a kind.
func runtimeKind(name string) bool {
	return strings.HasPrefix(name, "harvester/") || strings.HasPrefix(name, "job/")
}

// fullTiming returns the type of a kind's fields, and its timing as far as the host left that open.
func fullTiming(a *state.Access, kind string, timing *Timing) (*codec.Type, state.Timing, error) {
	var t state.Timing
	if timing != nil {
		t = state.Timing{Every: timing.Every, Offset: timing.Offset, For: timing.Lifetime}
	}
	fields, t, err := schedulerOf(a).Starting(kind, t)
	if fields != nil && !runtimeKind(kind) {
		return fields, t, err
	}
	var names []string
	for _, k := range a.World.Kinds() {
		if !k.Service && !runtimeKind(k.Name) {
			names = append(names, k.Name)
		}
	}
	return nil, t, unknownName("kind of ticklite", kind, names)
}

func startKind(a *state.Access, kind string, owner entity.ID, timing *Timing, id *uint64, encode func(*codec.Type) ([]byte, error)) error {
	s := takeScratch()
	defer s.release()
	verb := s.spell("start", kind)
	schema, t, err := fullTiming(a, kind, timing)
	if err != nil {
		return fmt.Errorf("cannot start %.128q: %w", kind, err)
	}
	fields, err := encode(schema)
	if err != nil {
		return refusalOf(verb, err)
	}
	s.value = s.value[:0]
	for _, ticks := range [...]int64{t.Every, t.Offset, t.For} {
		s.value = binary.LittleEndian.AppendUint64(s.value, uint64(ticks))
	}
	s.value = append(s.value, fields...)
	before := lastTicklite(a)
	if err := a.Perform(state.Request{Verb: verb, Target: owner, Arg: s.value}); err != nil {
		return refusalOf(verb, err)
	}
	if id != nil {
		if *id = lastTicklite(a); *id == before {
			*id = 0
		}
	}
	return nil
}

// lastTicklite is 0 for a batch, which must not read the state.
func lastTicklite(a *state.Access) (id uint64) {
	if a.Batch == nil {
		_, id = a.Now()
	}
	return id
}

// Cancel is st_cancel.
func Cancel(h Writer, id uint64) error {
	return writing(h, func(w state.Writer, _ *state.Access) error {
		live, ok := w.(*ticklite.Writer)
		if !ok {
			return errors.New("a batch cannot cancel a ticklite: give it a lifetime, or an owner to despawn")
		}
		return nothingUnless(live.Cancel(ticklite.ID(id)))
	})
}

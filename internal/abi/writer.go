package abi

import (
	"errors"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/hosted"
	"github.com/shadowtick/shadowtick/internal/state"
)

// writeTo makes a Go call that takes only an entity.
func writeTo(h Writer, id entity.ID, write func(state.Writer, entity.ID)) error {
	return writing(h, func(w state.Writer, _ *state.Access) error {
		write(w, id)
		return nil
	})
}

// Spawn is st_spawn.
func Spawn(h Writer, id *entity.ID) error {
	return writing(h, func(_ state.Writer, a *state.Access) error {
		*id = a.Spawn()
		return nil
	})
}

// Despawn is st_despawn.
func Despawn(h Writer, id entity.ID) error {
	return writeTo(h, id, func(w state.Writer, id entity.ID) { state.Writing(w).Despawn(id) })
}

var errLiveRequire = errors.New("only a batch can require: a callback acts at once, so read the value and then decide")

// RequireAlive is st_require_alive.
func RequireAlive(h Writer, id entity.ID) error {
	return writing(h, func(_ state.Writer, a *state.Access) error {
		if a.Batch == nil {
			return errLiveRequire
		}
		a.RequireAlive(id)
		return nil
	})
}

// spell returns the name of a verb, which is good until the next call.
func (s *scratch) spell(verb, name string) []byte {
	s.verb = append(append(append(s.verb[:0], verb...), ' '), name...)
	return s.verb
}

// Emit is st_emit.
func Emit(h Writer, cue string, subject entity.ID, value []byte) error {
	return writing(h, func(_ state.Writer, a *state.Access) error { return hosted.Emit(a, cue, subject, value) })
}

func refusalOf(verb []byte, err error) error {
	if err == nil {
		return nil
	}
	return Invalid.Errorf("%s: %w", string(verb), err)
}

package ticklite

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Site is where a value is about to be put. The type of a kind, an attribute or a
// global may refuse bad values with a method of either form:
//
//	Check() error
//	Check(at ticklite.Site) error
//
// Add, Set, request batches, scenes and documents all call it, on any goroutine, so
// it must depend on nothing else. at.Owned tells whether the value belongs to an
// entity, and at.HasTag(name) and at.HasNumber(name) whether the game defines such a
// tag, or an attribute of type fixed.Q32.
type Site = state.Site

// startCheck returns the check of a request to add a T, or nil if T has none.
func startCheck[T any](w *state.World) func(entity.ID, request[T]) error {
	check := state.CheckOf[T]()
	if check == nil {
		return nil
	}
	return func(owner entity.ID, r request[T]) error { return check(r.Value, Site{Names: w, Owned: owner != 0}) }
}

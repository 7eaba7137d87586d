package ticklite

import "github.com/shadowtick/shadowtick/internal/state"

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

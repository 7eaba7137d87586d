package ticklite

import "github.com/shadowtick/shadowtick/internal/state"

// Site is where a value is about to be put. The type of a kind, an attribute, a
// global, a command, a cue or a job's arguments may refuse bad values with a method of either
// form:
//
//	Check() error
//	Check(at ticklite.Site) error
//
// Add, Set, Start, Emit, request batches, scenes and documents all call it, as do Step and
// CheckInput for an order. They do so on any goroutine, so it must depend on nothing
// else. at.Owned tells whether the value belongs to an entity, as an order never does,
// and at.HasTag(name) and at.HasNumber(name) whether the game defines such a tag, or
// an attribute of type fixed.Q32. Those three are all that a Site has, and only the runtime
// makes one: the zero Site has no tags and no numbers.
//
// A table's rows are checked before there is a game, so they have only the first form.
type Site = state.Site

package state

import (
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// Journal records who wrote what in a step, so that a checker can blame a
// difference on a ticklite. Set World.Journal between steps to keep one.
type Journal struct {
	// Reversed runs the Calculates on one goroutine, from last to first.
	Reversed bool
	// Guarded runs them on one goroutine, and sets Trespass if one changes any
	// ticklite's fields but its own. That finds only the page: to find the writer,
	// take the same step in another run, with the page as Watch.
	Guarded  bool
	Watch    *Page
	Trespass *Trespass

	// Entries is added to by every step, also by one that fails.
	Entries []Entry
	// Due names the kinds that had a ticklite due in the last step.
	Due []string

	// The scheduler sets these. Running returns the ticklite that is being applied,
	// and Fields the bytes of a live one, or nil.
	Running func() Author
	Fields  func(kind string, id uint64) []byte
}

// Author is one ticklite.
type Author struct {
	Kind string
	ID   uint64
	// Rank is the kind's place in the order of Apply.
	Rank int
}

// Entry is one write.
type Entry struct {
	Author
	// Request is the write as a batch would hold it.
	Request []byte
}

// Page holds the fields of some ticklites of a kind, in a committed state or the
// one that is being made.
type Page struct {
	Kind  string
	Tick  cadence.Tick
	Index int
}

// Trespass is a write by Calculate outside its own fields.
type Trespass struct {
	Page
	// These are known only if the page was watched.
	Writer Author
	Victim uint64
	Fields []codec.Difference
}

// Note adds a write that is about to be done directly to the journal, if there is one.
func Note[T any](v *Verb[T], a *Access, target entity.ID, arg T) {
	v.Raw.Record(a, target, unsafe.Pointer(&arg))
}

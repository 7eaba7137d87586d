package state

import "github.com/shadowtick/shadowtick/internal/store"

const shortcuts = 32

// Shortcuts remembers the tables that a step's writer has lately edited, so that
// the next write to one can skip its verb. Whoever closes the writer must zero them.
type Shortcuts [shortcuts]Shortcut

// Shortcut leads to the table of Def, which is nil if there is none.
type Shortcut struct {
	Def *Def
	store.Draft
}

// WritesWith returns a Writer over a that has shortcuts.
func (a *Access) WritesWith(s *Shortcuts) Writes { return Writes{a, s} }

func (w Writes) shortcut(d *Def) *Shortcut { return &w.shortcuts[d.quick%shortcuts] }

// ShortcutOf returns the place for a definition's shortcut, which may hold that of
// another. The Writer must have come from WritesWith.
func ShortcutOf(w Writer, d *Def) *Shortcut { return w.shortcut(d) }

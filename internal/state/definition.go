package state

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

const (
	// MaxDefinitions bounds the attributes, ticklites and commands of a game.
	MaxDefinitions = 4096
	// MaxName bounds a name, in bytes.
	MaxName = 128

	quickParts = 512
	quickTries = 4
)

// Definition is an attribute, ticklite kind or command. Only this module makes
// them, by embedding a *Def.
type Definition interface {
	def() *Def
}

// Def is the immutable identity of a definition. Many simulations can share
// one, each installing a part of its own for it.
type Def struct {
	kind, name string
	remedy     string // for one that is used but was not listed
	quick      uint16
	install    func(*World) (any, error)
}

type part struct {
	def   *Def
	value any
}

// NewDef returns a definition. kind is a noun for messages, such as "attribute".
func NewDef(kind, name string, install func(*World) (any, error)) *Def {
	return &Def{kind: kind, name: name, remedy: "add it to Config.Definitions", quick: uint16(xxh3.HashString(kind + name)), install: install}
}

// SetRemedy says how to list a definition that a game does not list by itself. Call it
// before the definition is shared.
func SetRemedy(d Definition, remedy string) { d.def().remedy = remedy }

func (d *Def) def() *Def { return d }

// Name returns the name that the definition was given.
func (d *Def) Name() string { return d.name }

// String returns the kind and the name, as messages give them.
func (d *Def) String() string { return fmt.Sprintf("%s %q", d.kind, d.name) }

// Install adds definitions in name order, and reports every bad one. Listing
// the same definition twice is harmless.
func (w *World) Install(definitions []Definition) error {
	if len(definitions) > MaxDefinitions {
		return fmt.Errorf("there are %d definitions: the limit is %d", len(definitions), MaxDefinitions)
	}
	defs := make([]*Def, len(definitions))
	for i, d := range definitions {
		if d == nil || d.def() == nil {
			return fmt.Errorf("definition %d is nil: make it with a Define function", i)
		}
		defs[i] = d.def()
	}
	slices.SortStableFunc(defs, func(a, b *Def) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.name, b.name)) })
	var problems []error
	for _, d := range defs {
		if err := w.installOnce(d); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", d, err))
		}
	}
	return errors.Join(problems...)
}

func (w *World) installOnce(d *Def) error {
	if _, done := w.parts[d]; done {
		return nil
	}
	if err := CheckName(d.name); err != nil {
		return err
	}
	value, err := d.install(w)
	w.parts[d] = value
	for i := range uint16(quickTries) {
		if p := &w.quick[(d.quick+i)%quickParts]; p.def == nil {
			*p = part{d, value}
			break
		}
	}
	return err
}

// CheckName refuses a name that would be unclear in a message or a file.
func CheckName(name string) error {
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) }
	if name == "" || len(name) > MaxName || !utf8.ValidString(name) || strings.ContainsFunc(name, unprintable) {
		return fmt.Errorf("the name must be 1 to %d bytes of printable text", MaxName)
	}
	return nil
}

// Quick is Part without the cost of a call. It returns nil for the few definitions
// that it does not find at the first try.
func (w *World) Quick(d *Def) any {
	if p := &w.quick[d.quick%quickParts]; p.def == d {
		return p.value
	}
	return nil
}

// Part returns what a definition installed. It panics if it was not installed.
func (w *World) Part(d *Def) any {
	for i := range uint16(quickTries) {
		if p := &w.quick[(d.quick+i)%quickParts]; p.def == d {
			return p.value
		}
	}
	return w.slowPart(d)
}

func (w *World) slowPart(d *Def) any {
	value, ok := w.parts[d]
	if !ok {
		panic(fmt.Errorf("%s is not part of this simulation: %s", d, d.remedy))
	}
	return value
}

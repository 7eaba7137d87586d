package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/sheet"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// Registry lists a game's definitions and systems, in any order. A scene file
// calls each by the name that it was defined with.
type Registry []Entry

// Entry is one item of a Registry. Make it with [Attribute], [Global],
// [Tags], [Link], [Parent], [Ticklite], [Table], [System] or [Hidden].
type Entry struct {
	role       role
	name       string
	definition sim.Definition
	system     harvester.System
	table      *sheet.Table
	schema     *codec.Type
	types      sheet.Types
	err        error
	refusal    func(data []byte, at state.Site) error // nil if the type has no Check
	write      func(w *ticklite.Writer, p placement)
}

// role is the noun for an entry in messages.
type role string

const (
	roleAttribute role = "attribute"
	roleGlobal    role = "global"
	roleTicklite  role = "ticklite kind"
	roleSystem    role = "system"
	roleTags      role = "set of tags"
	roleLink      role = "link"
	roleParent    role = "parent"
	roleTable     role = "table"
	roleHidden    role = "hidden"
)

// isData reports whether the role is one of those that share a set of names.
func (r role) isData() bool {
	return r == roleAttribute || r == roleGlobal || r == roleTags || r == roleLink || r == roleParent
}

// remedy is what a file can do by itself about an entry that is missing.
func (r role) remedy() string {
	switch r {
	case roleAttribute, roleGlobal, roleTags, roleLink:
		return `remove or "define"`
	case roleSystem:
		return `add a "command" to`
	}
	return "remove"
}

// placement is a value of a scene on its way into one simulation.
type placement struct {
	data    []byte // canonical, with an entity's index in the scene as the slot of its id
	ids     []entity.ID
	target  entity.ID
	options []ticklite.Option
}

// Attribute lets an entity's "attributes" set x.
func Attribute[T any](x attributes.Attribute[T]) Entry {
	return typed(roleAttribute, x.Name(), x, func(w *ticklite.Writer, p placement, value T) { x.Set(w, p.target, value) })
}

// Global lets a scene's "globals" set x.
func Global[T any](x attributes.Global[T]) Entry {
	return typed(roleGlobal, x.Name(), x, func(w *ticklite.Writer, _ placement, value T) { x.Set(w, value) })
}

// Ticklite lets the "ticklites" of an entity or a scene start instances of kind.
func Ticklite[T any](kind ticklite.Kind[T]) Entry {
	return typed(roleTicklite, kind.Name(), kind, func(w *ticklite.Writer, p placement, value T) { kind.Add(w, value, p.options...) })
}

// System lets a scene's "systems" run s, and replace its settings.
func System(s harvester.System) Entry { return Entry{role: roleSystem, name: s.Name, system: s} }

// Hidden adds a definition that files cannot name, such as a command, an attribute
// that only the game's code may write, or the result of tables.Load.
func Hidden(d sim.Definition) Entry { return Entry{role: roleHidden, definition: d} }

func typed[T any](role role, name string, d sim.Definition, use func(*ticklite.Writer, placement, T)) Entry {
	values, err := codec.RawFor(reflect.TypeFor[T]())
	if err != nil {
		return Entry{role: role, name: name, err: err}
	}
	write := func(w *ticklite.Writer, p placement) {
		var value T
		if _, err := values.Decode(p.data, unsafe.Pointer(&value)); err != nil {
			panic(fmt.Errorf("%s %q: %w", role, name, err))
		}
		values.MapIDs(unsafe.Pointer(&value), func(id entity.ID) entity.ID { return p.ids[id.Slot()] })
		use(w, p, value)
	}
	e := Entry{role: role, name: name, definition: d, schema: values.Schema(), types: sheet.TypesOf(values.Schema(), reflect.TypeFor[T]()), write: write}
	if check := state.CheckOf[T](); check != nil {
		e.refusal = func(data []byte, at state.Site) error {
			var value T
			if _, err := values.Decode(data, unsafe.Pointer(&value)); err != nil {
				return err
			}
			return check(value, at)
		}
	}
	return e
}

func (r Registry) check() error {
	type key struct {
		role role
		name string
	}
	var problems []error
	seen := map[key]bool{}
	for i, e := range r {
		switch {
		case e.role == "":
			problems = append(problems, fmt.Errorf("registry entry %d is empty: make it with a function such as Attribute, Ticklite or Hidden", i))
		case e.err != nil:
			problems = append(problems, fmt.Errorf("registry: %s %q: %w", e.role, e.name, e.err))
		case e.role == roleParent && slices.ContainsFunc(r[:i], func(other Entry) bool { return other.role == roleParent }):
			problems = append(problems, fmt.Errorf("registry: parent %q is the second, and a file can set only one: list it with Hidden", e.name))
		case e.role != roleHidden && seen[key{e.role, e.name}]:
			problems = append(problems, fmt.Errorf("registry: %s %q is listed twice: keep one, or rename the other", e.role, e.name))
		}
		seen[key{e.role, e.name}] = true
	}
	return errors.Join(problems...)
}

func (r Registry) definitions() []sim.Definition {
	definitions := []sim.Definition{Name}
	for _, e := range r {
		if e.role != roleSystem && e.role != roleTable {
			definitions = append(definitions, e.definition)
		}
	}
	return definitions
}

// find returns an entry, or records a problem at v and returns nil.
func (r Registry) find(role role, name string, v *jsonfile.Value) *Entry {
	var names []string
	for i, e := range r {
		if e.role != role {
			continue
		}
		if e.name == name {
			return &r[i]
		}
		names = append(names, e.name)
	}
	if names == nil {
		v.Failf("this program has no %s to call %.40q: %s it, or load the scene from a game that lists it in a scene.Registry", role, name, role.remedy())
	}
	v.Unknown(string(role), name, names)
	return nil
}

// named is find for a key whose text is the name.
func (r Registry) named(role role, v *jsonfile.Value) *Entry {
	if name := v.Need(`"..."`).Text(); v.Kind() == jsonfile.String {
		return r.find(role, name, v)
	}
	return nil
}

package state

import (
	"fmt"
	"reflect"

	"github.com/shadowtick/shadowtick/internal/codec"
)

// Names tells what a game defines.
type Names interface {
	// HasTag reports whether there is a tag of a name, such as "status/wet".
	HasTag(name string) bool
	// HasNumber reports whether there is an attribute of type fixed.Q32 of a name.
	HasNumber(name string) bool
}

// Site is where a value is about to be put.
type Site struct {
	names Names
	// Owned is false for a global, and for a ticklite with no owner.
	Owned bool
}

// NewSite returns a Site in the game that has these names.
func NewSite(names Names, owned bool) Site { return Site{names, owned} }

// HasTag reports whether the game has a tag of a name, such as "status/wet".
func (s Site) HasTag(name string) bool { return s.names != nil && s.names.HasTag(name) }

// HasNumber reports whether the game has an attribute of type fixed.Q32 of a name.
func (s Site) HasNumber(name string) bool { return s.names != nil && s.names.HasNumber(name) }

// HasTag implements Names.
func (w *World) HasTag(name string) bool {
	f := w.Face(name)
	return f != nil && f.Sort == SortTag
}

// HasNumber implements Names.
func (w *World) HasNumber(name string) bool {
	f := w.Face(name)
	return f != nil && f.Sort == SortAttribute && f.Schema.Kind() == codec.KindQ32
}

// CheckOf returns the Check method of T or *T, or nil if neither has one of the two
// forms. Unlike a call through an interface, that of a T allocates nothing.
func CheckOf[T any]() func(T, Site) error {
	if w, ok := any((*T)(nil)).(wrapper[T]); ok {
		return w.WrappedCheck(Wrapped{})
	}
	switch check := checkMethod((*T)(nil)).(type) {
	case func(T, Site) error:
		return check
	case func(T) error:
		return func(value T, _ Site) error { return check(value) }
	case func(*T, Site) error:
		return func(value T, at Site) error { return check(&value, at) }
	case func(*T) error:
		return func(value T, _ Site) error { return check(&value) }
	}
	return nil
}

// wrapper is a type of the runtime's that holds a game's value, and has that value's
// Check. The method is called on a nil pointer.
type wrapper[T any] interface {
	WrappedCheck(Wrapped) func(T, Site) error
}

// Wrapped keeps a game's types from being wrappers.
type Wrapped struct{}

// CatchCheck turns a panic in a Check into its error. Defer it.
func CatchCheck(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("its Check panicked: %w", Recovered(value))
	}
}

// checkMethod returns the Check method of what a pointer points to, or of the pointer.
func checkMethod(pointer any) any {
	t := reflect.TypeOf(pointer)
	method, ok := t.Elem().MethodByName("Check")
	if !ok {
		method, ok = t.MethodByName("Check")
	}
	if !ok || !method.Func.IsValid() {
		return nil
	}
	return method.Func.Interface()
}

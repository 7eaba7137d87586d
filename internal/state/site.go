package state

import (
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
	Names
	// Owned is false for a global, and for a ticklite with no owner.
	Owned bool
}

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

package state

import (
	"fmt"
	"reflect"
)

// LostMethod returns an error if a struct's embedded fields have a method that it does not,
// as when two have it: Go then promotes neither, and says nothing.
func LostMethod(t reflect.Type, name string) error {
	if _, has := reflect.PointerTo(t).MethodByName(name); has || t.Kind() != reflect.Struct {
		return nil
	}
	for f := range t.Fields() {
		if !f.Anonymous {
			continue
		}
		if _, has := reflect.PointerTo(f.Type).MethodByName(name); has || LostMethod(f.Type, name) != nil {
			return fmt.Errorf("the %s method of %v would never run, as %v does not get it by embedding: give that a %s of its own", name, f.Type, t, name)
		}
	}
	return nil
}

// IdleCheck returns an error if a type has a Check that [CheckOf] would pass over. One
// that returns no error is taken for something else.
func IdleCheck(t reflect.Type) error {
	method, has := reflect.PointerTo(t).MethodByName("Check")
	if !has {
		return LostMethod(t, "Check")
	}
	f := method.Type
	if f.NumOut() == 0 || f.Out(f.NumOut()-1) != reflect.TypeFor[error]() {
		return nil
	}
	if f.NumOut() == 1 && (f.NumIn() == 1 || f.NumIn() == 2 && f.In(1) == reflect.TypeFor[Site]()) {
		return nil
	}
	return fmt.Errorf("%v has a Check method that would never run: declare it as Check() error or Check(at ticklite.Site) error", t)
}

package store

import (
	"reflect"
	"unsafe"
)

// RowTypeFor is RowTypeOf for a type that was made at run time.
func RowTypeFor(t reflect.Type) RowType {
	assign := func(t reflect.Type, to, from unsafe.Pointer) {
		reflect.NewAt(t, to).Elem().Set(reflect.NewAt(t, from).Elem())
	}
	wholePage := reflect.ArrayOf(PageRows, t)
	return RowType{t, func(to, from unsafe.Pointer, n int) {
		if n == PageRows {
			assign(wholePage, to, from)
			return
		}
		for i := range uintptr(n) {
			assign(t, unsafe.Add(to, i*t.Size()), unsafe.Add(from, i*t.Size()))
		}
	}}
}

package store

import (
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/codec"
)

// Records is a List whose type of row was made at run time. It hashes and saves as a
// List of that type would.
type Records struct {
	*Raw
	Codec codec.Described
}

// NewRecords adds an empty list to the store. It cannot be derived.
func NewRecords(s *Store, spec Spec, row reflect.Type) (*Records, error) {
	c, err := codec.Describe(row)
	if err != nil {
		return nil, err
	}
	page := reflect.ArrayOf(PageRows, row)
	raw, err := NewRaw(s, spec, FormList, RowType{row, func(to, from unsafe.Pointer, n int) {
		if n == PageRows {
			reflect.NewAt(page, to).Elem().Set(reflect.NewAt(page, from).Elem())
			return
		}
		for i := range n {
			offset := uintptr(i) * row.Size()
			reflect.NewAt(row, unsafe.Add(to, offset)).Elem().Set(reflect.NewAt(row, unsafe.Add(from, offset)).Elem())
		}
	}})
	return &Records{raw, c}, err
}

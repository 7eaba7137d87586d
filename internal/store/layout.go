package store

import (
	"reflect"
	"unsafe"
)

// RowType is all that a column needs of the type of its rows.
type RowType struct {
	Type     reflect.Type
	copyRows func(to, from unsafe.Pointer, n int)
}

// RowTypeOf describes a T.
func RowTypeOf[T any]() RowType {
	return RowType{reflect.TypeFor[T](), func(to, from unsafe.Pointer, n int) {
		copy(unsafe.Slice((*T)(to), n), unsafe.Slice((*T)(from), n))
	}}
}

// layout is what a column knows of its pages.
type layout struct {
	rows         int
	stride, size uintptr // of a row, and of all in a page
	allocate     func() *page
	copyRows     func(to, from unsafe.Pointer, n int)
}

func layoutOf(row RowType, form Form) layout {
	// The collector must know where the rows hold pointers.
	whole := reflect.StructOf([]reflect.StructField{
		{Name: "Head", Type: reflect.TypeFor[page]()},
		{Name: "Rows", Type: reflect.ArrayOf(form.Rows(), row.Type)},
	})
	return layout{
		rows: form.Rows(), stride: row.Type.Size(), size: row.Type.Size() * uintptr(form.Rows()),
		allocate: func() *page { return (*page)(reflect.New(whole).UnsafePointer()) },
		copyRows: row.copyRows,
	}
}

func (l *layout) copy(to, from *page) { l.copyRows(to.rows(), from.rows(), l.rows) }

// row returns row i of a column, given the rows of its page.
func (l *layout) row(rows unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(rows, uintptr(i&(PageRows-1))*l.stride)
}

package store

import (
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/internal/codec"
)

// Records is a List whose type of row was made at run time. It hashes and saves as a
// List of that type would.
type Records struct {
	pages pages
	Codec codec.Described
	row   reflect.Type
	size  int
}

// NewRecords adds an empty list to the store. It cannot be derived.
func NewRecords(s *Store, spec Spec, row reflect.Type) (*Records, error) {
	c, err := codec.Describe(row)
	if err != nil {
		return nil, err
	}
	rows := reflect.ArrayOf(PageRows, row)
	whole := reflect.StructOf([]reflect.StructField{{Name: "Head", Type: reflect.TypeFor[page]()}, {Name: "Rows", Type: rows}})
	l := layout{
		size:     rows.Size(),
		allocate: func() *page { return (*page)(reflect.New(whole).UnsafePointer()) },
		copy: func(to, from *page) {
			reflect.NewAt(rows, to.rows()).Elem().Set(reflect.NewAt(rows, from.rows()).Elem())
		},
	}
	r := &Records{Codec: c, row: row, size: int(row.Size())}
	return r, r.pages.init(s, spec, l, &coding{
		column: Column{spec.Name, FormList, c.Schema()},
		hash:   func(p *page, scratch *[]byte) uint64 { return c.Hash(p.rows(), PageRows, scratch) },
		encode: func(p *page) ([]byte, error) { return c.Append([]byte{}, p.rows(), PageRows), nil },
		decode: func(data []byte, p *page) error {
			err := c.Check(data, PageRows)
			if err == nil {
				c.Decode(data, p.rows(), PageRows)
			}
			return err
		},
	})
}

func (r *Records) within(rows unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(rows, i&(PageRows-1)*r.size)
}

// Len returns the length in a snapshot, or the live one for nil.
func (r *Records) Len(at *Snapshot) int { return r.pages.in(at).length }

// At returns a row to read. The rest of its page follows it.
func (r *Records) At(at *Snapshot, i int) unsafe.Pointer {
	return r.within(r.pages.in(at).page(i>>pageShift).rows(), i)
}

// Edit returns a live row to write. Any goroutine may call it for a page that has
// been reserved and filled.
func (r *Records) Edit(i int) unsafe.Pointer { return r.within(r.pages.edit(i>>pageShift), i) }

// Reserve is that of a Table.
func (r *Records) Reserve(index int) (unfilled bool) { return r.pages.reserve(index) }

// Fill is that of a Table.
func (r *Records) Fill(index int) { r.pages.fill(index) }

// Append adds a zero row and returns it, as Edit does.
func (r *Records) Append() unsafe.Pointer {
	root := r.pages.editRoot()
	root.length++
	return r.Edit(root.length - 1)
}

// Clear makes a live row zero.
func (r *Records) Clear(i int) { reflect.NewAt(r.row, r.Edit(i)).Elem().SetZero() }

// Move copies one live row over another.
func (r *Records) Move(from, to int) {
	reflect.NewAt(r.row, r.Edit(to)).Elem().Set(reflect.NewAt(r.row, r.At(nil, from)).Elem())
}

// Truncate drops the rows from n on, if there are any.
func (r *Records) Truncate(n int) {
	if length := r.Len(nil); n < length {
		for i := n; i < length; i++ {
			r.Clear(i)
		}
		r.pages.editRoot().length = n
	}
}

// Changed is that of Rows.
func (r *Records) Changed(a, b *Snapshot, visit func(index int) bool) bool {
	return EachChanged(visit, Difference{r.pages.in(a), r.pages.in(b)})
}

package store

import "unsafe"

// Raw is a Table, a List or a Cell without its type, and its methods do as theirs. A
// Cell's value is row 0. It is for columns of a game's own types: Go compiles some
// forty functions for a List[T], again in each package that can reach one.
type Raw struct {
	pages pages
}

// NewRaw adds a column to the store.
func NewRaw(s *Store, spec Spec, form Form, row RowType) (*Raw, error) {
	r := new(Raw)
	return r, r.pages.init(s, spec, form, row)
}

// At returns a row in a snapshot, or the live one for nil.
func (r *Raw) At(at *Snapshot, i int) unsafe.Pointer { return r.pages.row(r.Rows(at, i), i) }

// Rows returns the rows of the page that holds row i, for a caller that knows their size.
func (r *Raw) Rows(at *Snapshot, i int) unsafe.Pointer {
	return r.pages.in(at).page(i >> pageShift).rows()
}

// Page is [Rows.Page].
func (r *Raw) Page(at *Snapshot, index int) unsafe.Pointer {
	root := r.pages.in(at)
	if p := root.page(index); p != root.blank {
		return p.rows()
	}
	return nil
}

// Zero returns a zero row to read.
func (r *Raw) Zero() unsafe.Pointer { return r.pages.live.blank.rows() }

// Len is [Rows.Len].
func (r *Raw) Len(at *Snapshot) int { return r.pages.in(at).length }

// Between pairs the rows of two snapshots.
func (r *Raw) Between(a, b *Snapshot) Difference { return Difference{r.pages.in(a), r.pages.in(b)} }

// Edit is [Table.Edit].
func (r *Raw) Edit(i int) unsafe.Pointer { return r.pages.row(r.pages.edit(i>>pageShift), i) }

// EditedPage is [Table.EditPage], without the cost of a call, for a page that has been
// edited or reserved since the last commit.
func (r *Raw) EditedPage(index int) unsafe.Pointer { return r.pages.open[index].rows() }

// Reserve is [Table.Reserve].
func (r *Raw) Reserve(index int) (unfilled bool) { return r.pages.reserve(index) }

// Fill is [Table.Fill].
func (r *Raw) Fill(index int) { r.pages.fill(index) }

// Copy sets one live row to another.
func (r *Raw) Copy(to, from int) { r.pages.copyRows(r.Edit(to), r.At(nil, from), 1) }

// Clear sets a live row to zero.
func (r *Raw) Clear(i int) { r.pages.copyRows(r.Edit(i), r.Zero(), 1) }

// Append is [List.Append].
func (r *Raw) Append() unsafe.Pointer {
	root := r.pages.editRoot()
	root.length++
	return r.Edit(root.length - 1)
}

// Truncate is [List.Truncate].
func (r *Raw) Truncate(n int) { r.pages.truncate(n) }

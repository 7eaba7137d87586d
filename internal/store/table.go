package store

// Table is a sparse array of rows. A row that was never written is zero, and
// hashes the same as one that was set back to zero.
type Table[T any] struct {
	pages pages
}

// NewTable adds a table to the store. T must be plain data, unless the table is
// derived. Pages hash fastest when T has no padding.
func NewTable[T any](s *Store, spec Spec) (*Table[T], error) {
	t := new(Table[T])
	return t, t.pages.init(s, spec, FormTable, RowTypeOf[T]())
}

// At returns a live row to read. It goes stale if its page is edited.
func (t *Table[T]) At(i int) *T {
	return &(*[PageRows]T)(t.pages.live.page(i >> pageShift).rows())[i&(PageRows-1)]
}

// Edit returns a live row to write, good until the next commit or restore.
func (t *Table[T]) Edit(i int) *T {
	return &(*[PageRows]T)(t.pages.edit(i >> pageShift))[i&(PageRows-1)]
}

// Reserve is the half of EditPage that only the committing goroutine may do. If it
// returns true, the page holds rubbish until Fill or the next restore.
func (t *Table[T]) Reserve(index int) (unfilled bool) { return t.pages.reserve(index) }

// Fill copies the committed rows into a page that Reserve left unfilled. Several
// goroutines may each fill a page, while nothing else edits the table.
func (t *Table[T]) Fill(index int) { t.pages.fill(index) }

// EditPage is Edit for the rows from index*PageRows on. Only the committing
// goroutine may call it, but it can hand the page to another to fill.
func (t *Table[T]) EditPage(index int) *[PageRows]T { return (*[PageRows]T)(t.pages.edit(index)) }

// In returns the rows in a snapshot, or for nil the live rows as they are now.
// Live rows go stale when the table is edited.
func (t *Table[T]) In(at *Snapshot) Rows[T] { return Rows[T]{t.pages.in(at)} }

// Rows reads one version of a Table or List. Do not write through its pointers.
type Rows[T any] struct {
	root *root
}

// At returns a row.
func (r Rows[T]) At(i int) *T {
	return &(*[PageRows]T)(r.root.page(i >> pageShift).rows())[i&(PageRows-1)]
}

// Len returns the length of a List, and 0 for a Table.
func (r Rows[T]) Len() int { return r.root.length }

// Pages returns a bound on the index of every page ever written.
func (r Rows[T]) Pages() int { return len(r.root.dirs) << dirShift }

// Page returns the rows from index*PageRows on, or nil if none was ever
// written. Two versions return the same pointer if the page was not edited
// between them.
func (r Rows[T]) Page(index int) *[PageRows]T {
	if p := r.root.page(index); p != r.root.blank {
		return (*[PageRows]T)(p.rows())
	}
	return nil
}

package store

// Cell is a single value, zero at first.
type Cell[T any] struct {
	pages pages
}

// NewCell adds a cell to the store. T must be plain data, unless the cell is
// derived.
func NewCell[T any](s *Store, spec Spec) (*Cell[T], error) {
	cell := new(Cell[T])
	return cell, cell.pages.init(s, spec, FormCell, RowTypeOf[T]())
}

// In returns the value to read in a snapshot, or the live one for nil.
func (c *Cell[T]) In(at *Snapshot) *T { return (*T)(c.pages.in(at).page(0).rows()) }

// Edit returns the live value to write, good until the next commit or restore.
func (c *Cell[T]) Edit() *T { return (*T)(c.pages.edit(0)) }

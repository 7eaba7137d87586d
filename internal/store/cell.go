package store

// Cell is a single value, zero at first.
type Cell[T any] struct {
	pages pages[[1]T]
}

// NewCell adds a cell to the store. T must be plain data, unless the cell is
// derived.
func NewCell[T any](s *Store, spec Spec) (*Cell[T], error) {
	coding, err := codingOf(s, spec, FormCell, func(page *[1]T) []T { return page[:] })
	if err != nil {
		return nil, err
	}
	cell := new(Cell[T])
	return cell, cell.pages.init(s, spec, coding)
}

// In returns the value to read in a snapshot, or the live one for nil.
func (c *Cell[T]) In(at *Snapshot) *T { return &c.pages.in(at).page(0).rows[0] }

// Edit returns the live value to write, good until the next commit or restore.
func (c *Cell[T]) Edit() *T { return &c.pages.edit(0)[0] }

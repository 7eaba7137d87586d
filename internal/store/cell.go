package store

import "github.com/shadowtick/shadowtick/internal/codec"

// Cell is a single value, zero at first.
type Cell[T any] struct {
	pages pages[[1]T]
}

// NewCell adds a cell to the store. T must be plain data, unless the cell is
// derived.
func NewCell[T any](s *Store, spec Spec) (*Cell[T], error) {
	cell := new(Cell[T])
	if spec.Derived {
		return cell, cell.pages.init(s, spec, nil)
	}
	c, err := codec.For[T]()
	if err != nil {
		return nil, err
	}
	return cell, cell.pages.init(s, spec, func(row *[1]T) uint64 { return c.Hash(row[:], &s.scratch) })
}

// In returns the value to read in a snapshot, or the live one for nil.
func (c *Cell[T]) In(at *Snapshot) *T { return &c.pages.in(at).page(0).rows[0] }

// Edit returns the live value to write, good until the next commit or restore.
func (c *Cell[T]) Edit() *T { return &c.pages.edit(0)[0] }

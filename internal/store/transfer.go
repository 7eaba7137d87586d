package store

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/codec"
)

// MaxRows bounds the index of a row that can be imported.
const MaxRows = 1 << 24

// Form is the type of a column. Its text is stored in saves.
type Form string

// The forms of column.
const (
	FormTable Form = "table"
	FormList  Form = "list"
	FormCell  Form = "cell"
)

// Rows returns the rows in a page of this form.
func (f Form) Rows() int {
	if f == FormCell {
		return 1
	}
	return PageRows
}

// Column describes a column that is part of the hash.
type Column struct {
	Name string
	Form Form
	Row  *codec.Type
}

// Port moves a column to and from canonical bytes.
type Port interface {
	Column() Column
	// Export calls emit, in order, for each page whose contents in one snapshot
	// differ from those in an earlier one, or from blank for nil. A page that
	// became blank has no bytes. It returns the length in the later snapshot.
	Export(at, before *Snapshot, emit func(index int, rows []byte)) (length int, err error)
	// Import replaces a live page by what Export emitted.
	Import(index int, rows []byte) error
	// SetLen sets the live length of a List, and leaves the rows alone.
	SetLen(length int)
}

// Ports returns the columns that are part of the hash, in name order.
func (s *Store) Ports() []Port {
	ports := make([]Port, len(s.hashed))
	for i, c := range s.hashed {
		ports[i] = s.columns[c.index]
	}
	return ports
}

// Begin numbers the first commit, for a store that is being loaded.
func (s *Store) Begin(tick cadence.Tick) { s.oldest, s.newest = tick, tick-1 }

// coding is what a column that is not derived knows of its rows.
type coding struct {
	column Column
	hash   func(p *page, scratch *[]byte) uint64
	encode func(*page) ([]byte, error)
	decode func([]byte, *page) error
}

// codingOf returns nil for a derived column.
func codingOf(t reflect.Type, spec Spec, form Form) (*coding, error) {
	if spec.Derived {
		return nil, nil
	}
	c, err := codec.RawFor(t)
	if err != nil {
		return nil, err
	}
	rows, stride := form.Rows(), int(t.Size())
	row := func(p *page, i int) unsafe.Pointer { return unsafe.Add(p.rows(), i*stride) }
	return &coding{
		column: Column{spec.Name, form, c.Schema()},
		hash:   func(p *page, scratch *[]byte) uint64 { return c.Hash(p.rows(), rows, scratch) },
		encode: func(p *page) ([]byte, error) {
			data := make([]byte, 0, rows*c.Schema().Size())
			for i := range rows {
				if err := c.Check(row(p, i)); err != nil {
					return nil, err
				}
				data = c.Append(data, row(p, i))
			}
			return data, nil
		},
		decode: func(data []byte, p *page) (err error) {
			for i := 0; i < rows && err == nil; i++ {
				data, err = c.Decode(data, row(p, i))
			}
			if err == nil && len(data) > 0 {
				return errors.New("a page is longer than its rows")
			}
			return err
		},
	}, nil
}

func (c *pages) Column() Column { return c.coding.column }

// Export compares hashes, not pointers, so that its result depends on the state
// alone and not on which pages happened to be copied.
func (c *pages) Export(at, before *Snapshot, emit func(index int, rows []byte)) (length int, err error) {
	now := c.in(at)
	was := &root{blank: now.blank}
	if before != nil {
		was = c.in(before)
	}
	EachChanged(func(index int) bool {
		switch p := now.page(index); p.hash {
		case was.page(index).hash:
		case 0:
			emit(index, nil)
		default:
			var rows []byte
			if rows, err = c.coding.encode(p); err != nil {
				return false
			}
			emit(index, rows)
		}
		return true
	}, Difference{now, was})
	if err != nil {
		return 0, fmt.Errorf("%s: %w", c.about.Name, err)
	}
	return now.length, nil
}

func (c *pages) Import(index int, rows []byte) error {
	if len(rows) == 0 && c.live.page(index) == c.live.blank {
		return nil // or a few bytes of a file could each claim a page of memory
	}
	p := c.overwrite(index)
	if len(rows) == 0 {
		c.copy(p, c.live.blank)
		return nil
	}
	return c.coding.decode(rows, p)
}

func (c *pages) SetLen(length int) {
	if c.live.length != length {
		c.editRoot().length = length
	}
}

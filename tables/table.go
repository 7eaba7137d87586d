// Package tables loads designers' CSV and JSON files into typed rows that never change.
//
// [Define] makes the handle of a table. [Load] reads and checks the files of any
// number of them, and gives one definition to list in sim.Config.Definitions.
// Ticklites, windows and views then read rows by [Key], or in file order. The
// rows are part of the rules' fingerprint, and not of the state.
// docs/tables.md has the file formats.
package tables

import (
	"iter"
	"reflect"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/internal/sheet"
)

// MaxRows bounds the rows of one table.
const MaxRows = sheet.MaxRows

// Key names a row of type R, and the empty Key none. As a row's first field it is
// that row's own name. As any other it is a link, which Load checks. It is plain
// data, and in a save it means the same row however the file has been reordered.
type Key[R any] string

func (Key[R]) rowType() reflect.Type { return reflect.TypeFor[R]() }

type handle = sheet.Handle

// Table is the handle of a table with rows of type R. Its methods allocate nothing,
// and panic in a simulation that does not have the table.
type Table[R any] struct {
	handle
	description *sheet.Table
}

// Define returns the handle of a table. R is a struct of plain data whose first
// field is a Key[R], with no entity.ID or plain.Grid. If it has a method
// Check() error, Load calls that for every row.
func Define[R any](name string) Table[R] {
	h := sheet.Define[R](name)
	return Table[R]{h, sheet.Of(h)}
}

// Name returns the name that the table was given.
func (t Table[R]) Name() string { return t.description.Name() }

// Get returns the row with a key, or the zero R if there is none.
func (t Table[R]) Get(r access.Reader, key Key[R]) (row R) {
	rows := t.description.Rows(r)
	if i, ok := rows.Index[string(key)]; ok {
		return rows.Values.([]R)[i]
	}
	return row
}

// Has reports whether a row has the key.
func (t Table[R]) Has(r access.Reader, key Key[R]) bool {
	_, ok := t.description.Rows(r).Index[string(key)]
	return ok
}

// Len returns the number of rows.
func (t Table[R]) Len(r access.Reader) int { return len(t.description.Rows(r).Index) }

// At returns a row by its place in the file, from 0 to Len-1. Store its Key rather
// than its place, which moves when the file is edited.
func (t Table[R]) At(r access.Reader, i int) R { return t.description.Rows(r).Values.([]R)[i] }

// All yields the rows in file order.
func (t Table[R]) All(r access.Reader) iter.Seq[R] {
	return func(yield func(R) bool) {
		for _, row := range t.description.Rows(r).Values.([]R) {
			if !yield(row) {
				return
			}
		}
	}
}

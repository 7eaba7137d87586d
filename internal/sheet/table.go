// Package sheet reads tables of rows from CSV and JSON, whatever their Go type.
//
// A [Loader] takes the text of each [Table] and gives a [Set], which installs the
// rows in a simulation. Package tables is its typed face, and package scene feeds
// it the tables that a scene names.
package sheet

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Limits on tables.
const (
	MaxRows = 1 << 16
	// MaxBytes bounds the canonical bytes of one table's rows.
	MaxBytes = 64 << 20
	// MaxProblems is how many problems of one file are listed. The rest are only counted.
	MaxProblems = 10_000
	// MaxPreamble is how many lines may come before a header.
	MaxPreamble = 100
)

// Definition is a handle that has a Table.
type Definition interface {
	table() *Table
}

// Handle makes the type that embeds it a Definition.
type Handle struct{ t *Table }

func (h Handle) table() *Table { return h.t }

// Of returns the table of a definition, or nil if it has none.
func Of(d Definition) *Table {
	if d == nil {
		return nil
	}
	return d.table()
}

// Table is the immutable description of a table.
type Table struct {
	def    *state.Def
	row    reflect.Type
	schema *codec.Type
	types  Types
	decode func(data []byte, rows int) (any, error)
	// refusal calls the Check of a row's bytes, and is nil if its type has none.
	refusal func(data []byte) error
	err     error
}

type checker interface{ Check() error }

// Define describes a table whose rows are of type R.
func Define[R any](name string) Handle {
	t := &Table{row: reflect.TypeFor[R](), def: state.NewDef("table", name, func(*state.World) (any, error) { return new(Rows), nil })}
	state.SetRemedy(t.def, "pass it to tables.Load, and add the result to Config.Definitions")
	values, err := codec.For[R]()
	if t.err = err; err != nil {
		return Handle{t}
	}
	t.schema, t.types = values.Schema(), TypesOf(values.Schema(), t.row)
	t.decode = func(data []byte, n int) (_ any, err error) {
		rows := make([]R, n)
		for i := 0; i < n && err == nil; i++ {
			data, err = values.Decode(data, &rows[i])
		}
		return rows, err
	}
	if _, ok := any((*R)(nil)).(checker); ok {
		t.refusal = func(data []byte) (err error) {
			defer state.CatchCheck(&err)
			row := new(R)
			if _, err := values.Decode(data, row); err != nil {
				return err
			}
			return any(row).(checker).Check()
		}
	} else if state.CheckOf[R]() != nil {
		t.err = fmt.Errorf("%v has a Check that takes a ticklite.Site, but rows are checked before there is a game: give it a Check() error", t.row)
	} else if t.err == nil {
		t.err = state.IdleCheck(t.row)
	}
	return Handle{t}
}

// Name returns the name that the table was given.
func (t *Table) Name() string { return t.def.Name() }

// Rows returns the table's rows in a reader's simulation.
func (t *Table) Rows(r state.Reader) *Rows { return state.Reading(r).World.Part(t.def).(*Rows) }

// Check says why the table cannot be loaded from any file, or is nil.
func (t *Table) Check() error {
	if err := errors.Join(t.err, state.CheckName(t.Name())); err != nil {
		return err
	}
	if fields := t.schema.Fields(); len(fields) == 0 || t.types.Target(fields[0].Type) != t.row {
		return fmt.Errorf("a row has no key: make it a struct whose first field is a tables.Key[%s]", t.row.Name())
	}
	if err := checkType(t.schema, t.row.Name()); err != nil {
		return err
	}
	seen := map[string]string{}
	for _, c := range columnsOf(t.schema, "") {
		if other, clash := seen[fold(c.name)]; clash {
			return fmt.Errorf("%s and %s would have the same header: rename one", other, c.name)
		}
		seen[fold(c.name)] = c.name
	}
	return nil
}

func checkType(t *codec.Type, path string) error {
	switch t.Kind() {
	case codec.KindID:
		return fmt.Errorf("%s is an entity.ID, which a table cannot know: keep it in an attribute", path)
	case codec.KindGrid:
		return fmt.Errorf("%s is a plain.Grid, which a table cannot hold: use a plain.List", path)
	case codec.KindArray, codec.KindList:
		return checkType(t.Elem(), path+"[]")
	}
	for _, f := range t.Fields() {
		if err := checkType(f.Type, path+"."+f.Name); err != nil {
			return err
		}
	}
	return nil
}

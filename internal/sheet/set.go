package sheet

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Rows is the contents of a table. It does not change once it is in a Set.
type Rows struct {
	// Values is a slice of the table's row type, in file order.
	Values any
	Index  map[string]int

	table  *Table
	keys   []string
	data   []byte // canonical
	unread bool   // its keys are not all known, so links to it are not judged
}

// Set is checked tables, and the definition that installs them.
type Set struct {
	*state.Def
	tables []*Rows
}

func newSet(tables []*Rows) (*Set, error) {
	for _, rows := range tables {
		var err error
		if rows.Values, err = rows.table.decode(rows.data, len(rows.keys)); err != nil {
			return nil, fmt.Errorf("table %q: %w", rows.table.Name(), err)
		}
	}
	s := &Set{tables: tables}
	s.Def = state.NewDef("loaded", "tables", s.install)
	return s, nil
}

func (s *Set) install(w *state.World) (any, error) {
	var problems []error
	for _, rows := range s.tables {
		t, rule := rows.table, "table "+rows.table.Name()
		if slices.ContainsFunc(w.Rules(), func(r state.Rule) bool { return r.Name == rule }) {
			problems = append(problems, fmt.Errorf("table %q is loaded twice: list the result of one load", t.Name()))
			continue
		}
		problems = append(problems, w.Install([]state.Definition{t.def}))
		*w.Part(t.def).(*Rows) = *rows
		w.Declare(rule, "%d rows, digest %016x, %v", len(rows.keys), xxh3.Hash(rows.data), t.schema)
	}
	return s, errors.Join(problems...)
}

// JSON returns a table of the set as a list that loads to the same rows.
func (s *Set) JSON(t *Table) ([]byte, error) {
	rows := s.tables[slices.IndexFunc(s.tables, func(rows *Rows) bool { return rows.table == t })]
	list, data := make([]json.RawMessage, len(rows.keys)), rows.data
	for i := range list {
		rest, err := t.schema.Skip(data)
		if err != nil {
			return nil, err
		}
		if list[i], err = codec.ToJSON(t.schema, data[:len(data)-len(rest)]); err != nil {
			return nil, err
		}
		data = rest
	}
	return json.Marshal(list)
}

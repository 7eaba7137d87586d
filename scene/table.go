package scene

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/sheet"
	"github.com/shadowtick/shadowtick/tables"
)

// Table lets a scene's "tables" give the rows of t, which it then must.
func Table(t tables.AnyTable) Entry {
	table := sheet.Of(t)
	if table == nil {
		return Entry{}
	}
	return Entry{role: roleTable, name: table.Name(), table: table, err: table.Check()}
}

// opener reads a file that a scene names, and returns its path for messages.
type opener func(name string) (path string, data []byte, err error)

func nowhere(string) (string, []byte, error) {
	return "", nil, errors.New("this scene has no folder to find the file in: write the rows here, or use scene.Load")
}

func beside(scene string) opener {
	return func(name string) (string, []byte, error) {
		name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
		if filepath.IsAbs(name) {
			return "", nil, errors.New("the path is absolute: start it from the scene's folder")
		}
		path := filepath.Join(filepath.Dir(scene), name)
		data, err := jsonfile.Read(path)
		return path, data, err
	}
}

// readTables returns the tables that the scene gives rows for.
func (r *reader) readTables(v *jsonfile.Value, open opener) (named []*Entry) {
	o := v.Object()
	for _, e := range r.registry {
		if set, ok := e.definition.(*sheet.Set); ok {
			r.tables.Know(set)
		} else if e.role == roleTable && !o.Get(e.name).Present() {
			o.Get(e.name).Failf(`the game needs this table: give a file, as in "tables": {%q: "%[1]s.csv"}, or [] for no rows`, e.name)
			r.tables.Fail(e.table, nil)
		}
	}
	for _, m := range o.Members {
		e := r.registry.find(roleTable, m.Key(), m)
		if e == nil {
			continue
		}
		if named = append(named, e); m.Kind() != jsonfile.String {
			r.tables.Inline(e.table, m)
		} else if path, data, err := open(m.Text()); err != nil {
			m.Failf("%v", err)
			r.tables.Fail(e.table, nil)
		} else {
			r.tables.File(e.table, path, data)
		}
	}
	return named
}

// withRows returns the text of a scene in which every table is a list of its rows.
func withRows(scene jsonfile.Object, named []*Entry, set *sheet.Set) ([]byte, error) {
	var members, lists [][]byte
	for _, e := range named {
		rows, err := set.JSON(e.table)
		if err != nil {
			return nil, fmt.Errorf("table %q: %w", e.name, err)
		}
		lists = append(lists, slices.Concat(quote(e.name), []byte(":"), rows))
	}
	for _, m := range scene.Members {
		text := enclose("{%s}", lists)
		if m.Key() != "tables" {
			text = m.JSON()
		}
		members = append(members, slices.Concat(quote(m.Key()), []byte(":"), text))
	}
	source := enclose("{%s}", members)
	_, err := jsonfile.Parse("the scene with its tables", source) // which has the limits of one file
	return source, err
}

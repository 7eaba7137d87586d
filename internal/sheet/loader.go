package sheet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
)

// maxSuggestions bounds the misspelt keys whose nearest is looked for, which is slow.
const maxSuggestions = 100

// Loader reads tables that may link to each other, and gathers their problems.
// The zero Loader is ready.
type Loader struct {
	tables  []*Rows
	known   []*Rows // these, and those of earlier sets
	links   []link
	reports []func() error
}

// Know lets keys name the rows of an earlier set.
func (l *Loader) Know(s *Set) { l.known = append(l.known, s.tables...) }

// Fail records a table that could not be read.
func (l *Loader) Fail(t *Table, err error) {
	l.begin(t)
	l.report(err)
}

func (l *Loader) report(err error) { l.reports = append(l.reports, func() error { return err }) }

// begin adds a table, and returns nil if it cannot have rows.
func (l *Loader) begin(t *Table) *Rows {
	err := t.Check()
	for _, other := range l.known {
		if other.table.Name() == t.Name() {
			err = errors.New("it is listed twice: keep one, or rename the other")
		} else if other.table.row == t.row {
			err = fmt.Errorf("table %q has rows of type %v too, so a key could mean either: give each its own type", other.table.Name(), t.row)
		}
	}
	rows := &Rows{table: t, Index: map[string]int{}, unread: true}
	l.tables, l.known = append(l.tables, rows), append(l.known, rows)
	if err != nil {
		l.report(fmt.Errorf("table %q: %w", t.Name(), err))
		return nil
	}
	return rows
}

// IsJSON reports whether a file of this name is read as JSON rather than as CSV.
func IsJSON(name string) bool { return strings.HasPrefix(strings.ToLower(path.Ext(name)), ".json") }

// File reads a table from the bytes of a file.
func (l *Loader) File(t *Table, name string, data []byte) {
	if !IsJSON(name) {
		if rows := l.begin(t); rows != nil {
			l.reports = append(l.reports, l.readCSV(rows, name, data).err)
		}
		return
	}
	root, err := jsonfile.Parse(name, data)
	if err != nil {
		l.Fail(t, err)
		return
	}
	root.ListUpTo(MaxProblems)
	l.Inline(t, root)
	l.reports = append(l.reports, root.Err)
}

// Link notes a key that must name a row of a type. The empty key names none.
func (l *Loader) Link(at place, to reflect.Type, key string) {
	if key != "" {
		l.links = append(l.links, link{at, to, key})
	}
}

// Finish checks the links, and returns the set or every problem. One in a value
// given to Inline or Link is recorded in that value's file instead, and then the
// set must not be used.
func (l *Loader) Finish() (*Set, error) {
	remedies := map[link]string{}
	for _, k := range l.links {
		i := slices.IndexFunc(l.known, func(rows *Rows) bool { return rows.table.row == k.to })
		if i < 0 {
			k.at.Failf("%.40q is the key of a %v, but no table has such rows: load that table with this", k.key, k.to)
			continue
		}
		rows, name := l.known[i], link{to: k.to, key: k.key}
		if _, ok := rows.Index[k.key]; ok || rows.unread {
			continue
		}
		remedy, ok := remedies[name]
		if !ok && len(remedies) < maxSuggestions {
			remedy = jsonfile.Suggest("row", k.key, rows.keys)
			remedies[name] = remedy
		} else if !ok {
			remedy = "add the row, or name another"
		}
		k.at.Failf("table %q has no row %.128q: %s", rows.table.Name(), k.key, remedy)
	}
	var problems []error
	for _, report := range l.reports {
		problems = append(problems, report())
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return newSet(l.tables)
}

// add appends a row, and reports whether there is room for another.
func (rows *Rows) add(at place, key string, data []byte) bool {
	switch _, taken := rows.Index[key]; {
	case len(rows.keys) == MaxRows || len(rows.data)+len(data) > MaxBytes:
		at.Failf("the table passes the limit of %d rows and %d MiB: split it", MaxRows, MaxBytes>>20)
		rows.unread = true
		return false
	case key == "":
		at.Failf("the row has no key: give it one")
	case state.CheckName(key) != nil:
		at.Failf("the key is %.40q: use 1 to %d bytes of printable text", key, state.MaxName)
	case taken:
		at.Failf("an earlier row has the key %q: give each its own", key)
	default:
		rows.Index[key], rows.keys, rows.data = len(rows.keys), append(rows.keys, key), append(rows.data, data...)
	}
	return true
}

// check reports what a row's own Check says. Call it only for a row that was read with no
// problem, or it would be blamed for the zeros that stand in for bad cells.
func (rows *Rows) check(at place, data []byte) {
	if refusal := rows.table.refusal; refusal != nil {
		if err := refusal(data); err != nil {
			at.Failf("%v", err)
		}
	}
}

// text appends a string, which may be a link.
func (l *Loader) text(dst []byte, rows *Rows, t *codec.Type, at place, text string) []byte {
	if len(text) > codec.MaxString {
		at.Failf("the text is over the limit of %d MiB: shorten it", codec.MaxString>>20)
		text = ""
	}
	if to := rows.table.types.Target(t); to != nil {
		l.Link(at, to, text)
	}
	return append(appendCount(dst, len(text)), text...)
}

func appendCount(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }

func appendZero(dst []byte, t *codec.Type) []byte { return append(dst, make([]byte, t.Size())...) }

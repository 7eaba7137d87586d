package sheet

import (
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// Inline reads a table from a list of rows, or from an object of rows by key.
func (l *Loader) Inline(t *Table, v *jsonfile.Value) {
	rows := l.begin(t)
	if rows == nil {
		return
	}
	var items []*jsonfile.Value
	keyed := v.Kind() == jsonfile.Map
	if keyed {
		items = v.Object().Members
	} else {
		items = v.Items(jsonfile.MaxValues)
	}
	rows.unread = !v.Sound()
	r, fields := jsonRows{l, rows}, t.schema.Fields()
	for _, item := range items {
		members := r.members(fields, item)
		if item.Kind() != jsonfile.Map {
			continue
		}
		key, at := "", item
		if members[0] != nil {
			key, at = members[0].Text(), members[0]
		}
		if keyed && at != item && key != item.Key() {
			at.Failf("the row is listed under %.128q: remove this field, or make them the same", item.Key())
		}
		if keyed {
			key = item.Key()
		}
		data := r.fields(append(appendCount(nil, len(key)), key...), fields[1:], members[1:])
		if !rows.add(at, key, data) {
			return
		}
		if item.Sound() {
			rows.check(item, data)
		}
	}
}

type jsonRows struct {
	*Loader
	rows *Rows
}

// members returns the value of each field, or nil for one that is left out.
func (r jsonRows) members(fields []codec.Field, v *jsonfile.Value) []*jsonfile.Value {
	members := make([]*jsonfile.Value, len(fields))
	for _, m := range v.Object().Members {
		i := codec.MatchField(fields, m.Key())
		if i < 0 {
			i = slices.IndexFunc(fields, func(f codec.Field) bool { return fold(f.Name) == fold(m.Key()) })
		}
		switch {
		case isNote(m.Key()):
		case i < 0:
			m.Unknown("field", m.Key(), codec.FieldNames(fields))
		case members[i] != nil:
			m.Failf("%q is the same field: keep one", members[i].Key())
		default:
			members[i] = m
		}
	}
	return members
}

func (r jsonRows) fields(dst []byte, fields []codec.Field, members []*jsonfile.Value) []byte {
	for i, f := range fields {
		dst = r.value(dst, f.Type, members[i])
	}
	return dst
}

// value appends a value of the type, even after a problem.
func (r jsonRows) value(dst []byte, t *codec.Type, v *jsonfile.Value) []byte {
	if v == nil || v.Kind() == jsonfile.Null {
		return appendZero(dst, t)
	}
	switch t.Kind() {
	case codec.KindStruct:
		fields := t.Fields()
		return r.fields(dst, fields, r.members(fields, v))
	case codec.KindArray, codec.KindList:
		items := v.Items(codec.MaxList)
		return appendItems(dst, t, v, len(items), func(dst []byte, i int) []byte { return r.value(dst, t.Elem(), items[i]) })
	case codec.KindString:
		return r.text(dst, r.rows, t, v, v.Text())
	case codec.KindBool:
		return appendBool(dst, v.Bool(false))
	case codec.KindVec:
		xy := v.Vec(fixed.Max)
		return appendBits(appendBits(dst, uint64(xy.X), 8), uint64(xy.Y), 8)
	}
	if v.Kind() != jsonfile.Number {
		v.Failf("a number is needed here: write it without quotes")
		return appendZero(dst, t)
	}
	return appendNumber(dst, t, v, string(v.JSON()))
}

// appendItems appends a list or an array of n items.
func appendItems(dst []byte, t *codec.Type, at place, n int, item func(dst []byte, i int) []byte) []byte {
	if t.Kind() == codec.KindArray && n != t.Len() {
		at.Failf("found a list of %d: write %d items", n, t.Len())
		return appendZero(dst, t)
	}
	start := len(dst)
	if t.Kind() == codec.KindList {
		dst = appendCount(dst, n)
	}
	for i := range n {
		if dst = item(dst, i); n > codec.MaxList || len(dst) > MaxBytes {
			at.Failf("the list passes the limit of %d items and %d MiB: shorten it", codec.MaxList, MaxBytes>>20)
			return appendZero(dst[:start], t)
		}
	}
	return dst
}

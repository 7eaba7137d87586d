package scene

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/sheet"
)

// self stands, where an id is expected, for the entity that a value is listed under.
const self = "self"

// maxStored bounds the bytes of all of a scene's values, since {} can stand for
// a large struct.
const maxStored = 64 << 20

// value returns the canonical bytes of v, or of the zero value if it is absent.
// The slot of each id in them is an entity's index in the scene.
func (r *reader) value(e *Entry, v *jsonfile.Value, owner int) (data []byte) {
	if r.stored > maxStored {
		return nil
	}
	t := e.schema
	if !v.Present() {
		data = make([]byte, t.Size())
	} else if text := (linker{r, e.types, owner}).link(t, v); v.Sound() {
		data = convert(t, text, v)
	}
	if r.stored += len(data); r.stored > maxStored {
		v.Failf("the scene's values pass the limit of %d MiB: set bulk data from the game's code", maxStored>>20)
	}
	return data
}

func convert(t *codec.Type, text []byte, v *jsonfile.Value) []byte {
	data, err := codec.FromJSON(t, text)
	if err != nil {
		v.Failf("%v", err)
	}
	return data
}

// linker rewrites a value for the codec, with ids in place of names. It checks
// each part as it goes, so that a problem is reported on the part's own line.
type linker struct {
	*reader
	types sheet.Types
	owner int
}

func (l linker) link(t *codec.Type, v *jsonfile.Value) []byte {
	if l.types[t] == reflect.TypeFor[attributes.Tag]() && v.Kind() != jsonfile.Map {
		return fmt.Appendf(nil, `{"%s":%s}`, t.Fields()[0].Name, quote(l.tag(v).String()))
	}
	if to := l.types.Target(t); to != nil {
		l.tables.Link(v, to, v.Text())
	}
	switch t.Kind() {
	case codec.KindID:
		return l.id(v)
	case codec.KindStruct:
		return l.fields(t.Fields(), v)
	case codec.KindGrid:
		return l.grid(t.Elem(), v)
	case codec.KindArray, codec.KindList:
		var items [][]byte
		for _, item := range v.Items(codec.MaxList) {
			items = append(items, l.link(t.Elem(), item))
		}
		if t.Kind() == codec.KindArray && len(items) != t.Len() {
			v.Failf("found a list of %d: write %d items", len(items), t.Len())
		}
		return enclose("[%s]", items)
	}
	text := v.Scalar()
	convert(t, text, v)
	return text
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // which cannot fail for a string
	return quoted
}

func enclose(format string, parts [][]byte) []byte {
	return fmt.Appendf(nil, format, bytes.Join(parts, []byte(",")))
}

func (l linker) id(v *jsonfile.Value) []byte {
	if index, ok := l.entity(v, l.owner); ok {
		return fmt.Appendf(nil, `"%dv1"`, index)
	}
	return []byte(`"none"`)
}

// entity returns the index of the entity that v names, unless it is "none" or wrong.
func (r *reader) entity(v *jsonfile.Value, owner int) (index int, ok bool) {
	if v.Kind() != jsonfile.String {
		v.Failf(`an entity is needed here: write its name in double quotes, "self" or "none"`)
		return 0, false
	}
	name := v.Text()
	index, ok = r.indexOf[name]
	switch {
	case name == "none":
	case name == self && owner == world:
		v.Failf(`there is no "self" outside an entity: write an entity's name`)
	case name == self:
		return owner, true
	case !ok:
		v.Unknown("entity name", name, r.names)
	}
	return index, ok
}

func (l linker) fields(fields []codec.Field, v *jsonfile.Value) []byte {
	var parts [][]byte
	for _, m := range v.Object().Members {
		i := codec.MatchField(fields, m.Key())
		if i < 0 {
			m.Unknown("field", m.Key(), codec.FieldNames(fields))
			continue
		}
		parts = append(parts, fmt.Appendf(nil, `"%s":%s`, m.Key(), l.link(fields[i].Type, m)))
	}
	return enclose("{%s}", parts)
}

func (l linker) grid(cell *codec.Type, v *jsonfile.Value) []byte {
	o := v.Object().Only("width", "height", "cells")
	width, height := o.Get("width").Int(0, codec.MaxGridSide), o.Get("height").Int(0, codec.MaxGridSide)
	var cells [][]byte
	for _, item := range o.Get("cells").Items(codec.MaxGridCells) {
		parts := item.Items(jsonfile.MaxValues)
		if len(parts) != 3 {
			item.Failf("this is not a cell: write [x, y, value]")
			continue
		}
		x, y := parts[0].Int(0, codec.MaxGridSide), parts[1].Int(0, codec.MaxGridSide)
		if x >= width || y >= height {
			item.Failf("the cell is outside the %d x %d grid: count x and y from 0, or enlarge the grid", width, height)
		}
		cells = append(cells, fmt.Appendf(nil, "[%d,%d,%s]", x, y, l.link(cell, parts[2])))
	}
	return fmt.Appendf(nil, `{"width":%d,"height":%d,"cells":%s}`, width, height, enclose("[%s]", cells))
}

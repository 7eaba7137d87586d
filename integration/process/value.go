package process

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// id reads an entity, which is none if v is absent.
func (b *batch) id(v *jsonfile.Value) (id entity.ID) {
	switch name := v.Text(); {
	case !v.Present():
	case name == "self":
		return b.source
	case strings.HasPrefix(name, "$"):
		if id = b.spawned[name]; id == 0 {
			v.Failf(`nothing earlier in this batch was spawned as %.40q: add a spawn with that "as"`, name)
		}
	default:
		if err := id.UnmarshalText([]byte(name)); err != nil {
			v.Failf("%v", err)
		}
	}
	return id
}

// value returns the canonical bytes of v, or of the zero value if it is absent.
func (b *batch) value(t *codec.Type, v *jsonfile.Value) []byte {
	if !v.Present() {
		return make([]byte, t.Size())
	}
	data, err := codec.FromJSON(t, b.resolve(t, v))
	if err != nil && v.Sound() {
		v.Failf("%v", err)
	}
	return data
}

// resolve returns v's JSON with ids in place of "self" and the names of spawns.
// What does not fit the type is left for the codec to refuse.
func (b *batch) resolve(t *codec.Type, v *jsonfile.Value) []byte {
	switch t.Kind() {
	case codec.KindID:
		return fmt.Appendf(nil, `"%v"`, b.id(v))
	case codec.KindArray, codec.KindList:
		return eachItem(v, func(_ int, item *jsonfile.Value) []byte { return b.resolve(t.Elem(), item) })
	case codec.KindStruct:
		fields := t.Fields()
		return eachMember(v, func(m *jsonfile.Value) []byte {
			i := codec.MatchField(fields, m.Key())
			if i < 0 {
				return m.JSON()
			}
			return b.resolve(fields[i].Type, m)
		})
	case codec.KindGrid:
		// Its only list is that of the cells, each [x, y, value].
		return eachMember(v, func(m *jsonfile.Value) []byte {
			return eachItem(m, func(_ int, cell *jsonfile.Value) []byte {
				return eachItem(cell, func(i int, part *jsonfile.Value) []byte {
					if i < 2 {
						return part.JSON()
					}
					return b.resolve(t.Elem(), part)
				})
			})
		})
	}
	return v.JSON()
}

// eachItem rewrites the items of a list, and eachMember the members of an object.
// They return any other value as it is.
func eachItem(v *jsonfile.Value, rewrite func(int, *jsonfile.Value) []byte) []byte {
	if v.Kind() != jsonfile.Array {
		return v.JSON()
	}
	var parts [][]byte
	for i, item := range v.Items(jsonfile.MaxValues) {
		parts = append(parts, rewrite(i, item))
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(parts, []byte(",")))
}

func eachMember(v *jsonfile.Value, rewrite func(*jsonfile.Value) []byte) []byte {
	if v.Kind() != jsonfile.Map {
		return v.JSON()
	}
	var parts [][]byte
	for _, m := range v.Object().Members {
		key, _ := json.Marshal(m.Key()) // a string always marshals
		parts = append(parts, fmt.Appendf(nil, "%s:%s", key, rewrite(m)))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(",")))
}

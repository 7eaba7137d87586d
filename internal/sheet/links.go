package sheet

import (
	"reflect"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/hook"
)

// Types gives the Go type of each part of a schema.
type Types map[*codec.Type]reflect.Type

// TypesOf matches a Go type with its schema.
func TypesOf(schema *codec.Type, t reflect.Type) Types {
	types := Types{}
	types.add(schema, t)
	return types
}

func (types Types) add(schema *codec.Type, t reflect.Type) {
	types[schema] = t
	switch schema.Kind() {
	case codec.KindArray:
		types.add(schema.Elem(), t.Elem())
	case codec.KindList, codec.KindGrid:
		types.add(schema.Elem(), t.Field(0).Type.Field(0).Type.Elem().Elem())
	case codec.KindStruct:
		for _, f := range schema.Fields() {
			if field, ok := t.FieldByName(f.Name); ok {
				types.add(f.Type, field.Type)
			}
		}
	}
}

// Target returns the type of the rows that a part names, or nil if it is no Key.
func (types Types) Target(part *codec.Type) reflect.Type {
	if t := types[part]; t != nil && part.Kind() == codec.KindString {
		return hook.RowOfKey(reflect.Zero(t).Interface())
	}
	return nil
}

// place is a cell, or a value of a JSON file.
type place interface {
	Failf(format string, args ...any)
}

// link is a key that waits until every table has been read.
type link struct {
	at  place
	to  reflect.Type
	key string
}

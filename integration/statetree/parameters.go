package statetree

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
)

// parameters returns the canonical bytes of v. It checks each field and item first,
// so that a problem is reported on its own line.
func parameters(t *codec.Type, v *jsonfile.Value) []byte {
	text := checked(t, v)
	if !v.Sound() {
		return nil
	}
	data, err := codec.FromJSON(t, text)
	if err != nil {
		v.Failf("%v", err)
	}
	return data
}

func checked(t *codec.Type, v *jsonfile.Value) []byte {
	switch t.Kind() {
	case codec.KindStruct:
		return checkedFields(t.Fields(), v)
	case codec.KindArray, codec.KindList:
		var items [][]byte
		for _, item := range v.Items(codec.MaxList) {
			items = append(items, checked(t.Elem(), item))
		}
		return fmt.Appendf(nil, "[%s]", bytes.Join(items, []byte(",")))
	case codec.KindID:
		v.Failf("a tree file cannot name an entity: let an evaluator find it")
	default:
		if v.Kind() == jsonfile.Null {
			v.Failf("found null: write a value of type %v", t)
		} else if _, err := codec.FromJSON(t, v.Scalar()); err != nil {
			v.Failf("%v", err)
		}
	}
	return v.Scalar()
}

func checkedFields(fields []codec.Field, v *jsonfile.Value) []byte {
	names := codec.FieldNames(fields)
	missing := slices.Clone(names)
	var parts [][]byte
	for _, m := range v.Object().Members {
		i := codec.MatchField(fields, m.Key())
		if i < 0 {
			m.Unknown("field", m.Key(), names)
			continue
		}
		missing = slices.DeleteFunc(missing, func(name string) bool { return name == names[i] })
		parts = append(parts, fmt.Appendf(nil, `"%s":%s`, names[i], checked(fields[i].Type, m)))
	}
	if len(missing) > 0 && v.Sound() {
		v.Failf("the field %q is missing: give every parameter", missing[0])
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(parts, []byte(",")))
}

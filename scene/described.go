package scene

import (
	"fmt"
	"reflect"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/sheet"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// describedValue returns the attribute or global that a file's
// "define" makes, and reports whether a file could name that type.
func describedValue(name, typeName string, global bool, lookback int) (_ Entry, ok bool) {
	for i, known := range valueTypes() {
		if known == typeName {
			return defineValue(name, i, global, attributes.Lookback(lookback)), true
		}
	}
	return Entry{}, false
}

// describedTicklite is Ticklite for a type made at run time.
func describedTicklite(kind state.Described) Entry {
	values, err := codec.RawFor(kind.Fields)
	if err != nil {
		return Entry{role: roleTicklite, name: kind.Name(), err: err}
	}
	write := func(w *ticklite.Writer, p placement) {
		fields := reflect.New(kind.Fields).UnsafePointer()
		if _, err := values.Decode(p.data, fields); err != nil {
			panic(fmt.Errorf("%s: %w", kind, err))
		}
		values.MapIDs(fields, func(id entity.ID) entity.ID { return p.ids[id.Slot()] })
		addDescribed(w, kind, fields, p.options...)
	}
	return Entry{role: roleTicklite, name: kind.Name(), definition: kind, schema: values.Schema(), types: sheet.TypesOf(values.Schema(), kind.Fields), write: write}
}

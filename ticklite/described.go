package ticklite

import (
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// describeKind is Define for a struct of 8-byte words made at
// run time, whose methods take many ticklites at once.
func describeKind(name string, fields reflect.Type, code state.Methods[*View, *Writer], options ...Option) state.Described {
	request := withValue[request[struct{}]](fields)
	install := func(w *state.World) (any, error) {
		m := &batched{code: code, request: request, batches: make([]batch, w.Crew.Size())}
		k, err := installKind(w, name, options, store.RowTypeFor(fields), m, code.Calculate != nil, nil)
		if err != nil {
			return nil, err
		}
		m.kind = reveal(k)
		start, err := w.AddVerb(state.DescribedVerb{
			Name: "start " + name, Arg: request,
			Check: func(r unsafe.Pointer) error { return (*timing)(r).check() },
			Apply: func(a *state.Access, owner entity.ID, r unsafe.Pointer) bool { return k.add(a, owner, r) != 0 },
		})
		return k.startedBy(start), err
	}
	return state.Described{Def: state.NewDef("ticklite", name, install), Fields: fields}
}

// withValue returns a struct like T, but with another type for its last field.
func withValue[T any](value reflect.Type) reflect.Type {
	var fields []reflect.StructField
	for f := range reflect.TypeFor[T]().Fields() {
		fields = append(fields, reflect.StructField{Name: f.Name, Type: f.Type})
	}
	fields[len(fields)-1].Type = value
	return reflect.StructOf(fields)
}

// addDescribed is Kind.Add, given a pointer to the fields.
func addDescribed(w access.Writer, x state.Described, fields unsafe.Pointer, options ...Option) ID {
	var add addition
	if !add.begin(w, x.Def, options) {
		return 0
	}
	k := reveal(add.kind)
	request := reflect.New(k.methods.(*batched).request).UnsafePointer()
	*(*timing)(request) = add.timing
	k.codec.Assign(unsafe.Add(request, unsafe.Sizeof(add.timing)), fields)
	return add.finish(request, nil)
}

// describeCue is DefineCue for a type made at run time.
func describeCue(name string, t reflect.Type) state.Definition {
	return state.NewDef("cue", name, func(w *state.World) (any, error) {
		c, err := codec.RawFor(t)
		if err != nil {
			return nil, err
		}
		w.Declare("cue "+name, "%v", c.Schema())
		return w.AddVerb(state.DescribedVerb{
			Name: "emit " + name, Arg: t,
			Apply: func(_ *state.Access, subject entity.ID, value unsafe.Pointer) bool {
				emit(w, name, subject, c, value)
				return true
			},
		})
	})
}

// describeCommand is DefineCommand for a type made at run time.
func describeCommand(name string, t reflect.Type) state.Definition {
	d, _ := defineCommand(name, store.RowTypeFor(withValue[delivery[struct{}]](t)), nil)
	return d
}

// CommandType returns nil if there is no such command.
func (s *scheduler) CommandType(name string) *codec.Type {
	if m := s.inputs.byName[name]; m != nil {
		return m.codec.Schema()
	}
	return nil
}

// AppendOrder appends the nth of the orders that a command's
// All yields, or did so many steps before.
func (s *scheduler) AppendOrder(dst []byte, a *state.Access, command string, ticksAgo cadence.Tick, n int) (_ []byte, player int, ok bool) {
	m := s.inputs.byName[command]
	at, _ := s.ago(a, ticksAgo)
	if n >= m.list.Len(at) {
		return dst, 0, false
	}
	row := m.list.At(at, n)
	return m.codec.Append(dst, unsafe.Add(row, m.value.Offset)), int(*(*int32)(row)), true
}

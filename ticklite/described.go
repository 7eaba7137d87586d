package ticklite

import (
	"encoding/binary"
	"errors"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// DescribeCue is for the runtime. It is DefineCue for a type made at run time.
func DescribeCue(name string, t reflect.Type) state.Definition {
	return state.NewDef("cue", name, func(w *state.World) (any, error) {
		c, err := codec.Describe(t)
		if err != nil {
			return nil, err
		}
		w.Declare("cue "+name, "%v", c.Schema())
		out := &w.Ticklites.(*Scheduler).cues
		emit := func(_ *state.Access, subject entity.ID, value []byte) bool {
			out.add(name, subject, append(out.bytes, value...))
			return true
		}
		return out, w.AddVerb(state.DescribedVerb{Name: "emit " + name, Codec: c, Apply: emit})
	})
}

// DescribeCommand is for the runtime. It is DefineCommand for a type made at run time.
func DescribeCommand(name string, t reflect.Type) state.Definition {
	row := reflect.StructOf([]reflect.StructField{
		{Name: "Player", Type: reflect.TypeFor[int32]()}, {Name: "Index", Type: reflect.TypeFor[int32]()}, {Name: "Value", Type: t},
	})
	return state.NewDef("command", name, func(w *state.World) (_ any, err error) {
		d := new(describedMail)
		if d.value, err = codec.Describe(t); err != nil {
			return nil, err
		}
		d.list, err = store.NewRecords(w.Store, store.Spec{Name: "commands/" + name}, row)
		w.Declare("command "+name, "%v", d.value.Schema())
		in := &w.Ticklites.(*Scheduler).inputs
		in.commands, in.byName[name] = append(in.commands, d), d
		return d, err
	})
}

// describedMail is the mailbox of a DescribeCommand.
type describedMail struct {
	list    *store.Records
	value   codec.Described
	scratch []byte
}

const senderBytes = 2 * 4

func (d *describedMail) empty() { d.list.Truncate(0) }

func (d *describedMail) deliver(from Sender, data []byte) error {
	if err := d.check(data); err != nil {
		return err
	}
	le := binary.LittleEndian
	d.scratch = append(le.AppendUint32(le.AppendUint32(d.scratch[:0], uint32(from.Player)), uint32(from.Index)), data...)
	d.list.Codec.Decode(d.scratch, d.list.Append(), 1)
	return nil
}

func (d *describedMail) check(data []byte) error {
	err := d.value.Check(data, 1)
	if err != nil {
		return err
	}
	d.value.MapIDs(data, func(id entity.ID) entity.ID {
		if state.Provisional(id) {
			err = errors.New("it holds an id that only a request batch can have")
		}
		return id
	})
	return err
}

// legibleMail is a mailbox that can be read without its Go type.
type legibleMail interface {
	schema() *codec.Type
	order(dst []byte, at *store.Snapshot, n int) (_ []byte, player int, ok bool)
}

func (d *describedMail) schema() *codec.Type { return d.value.Schema() }

func (d *describedMail) order(dst []byte, at *store.Snapshot, n int) (_ []byte, player int, ok bool) {
	if n >= d.list.Len(at) {
		return dst, 0, false
	}
	start := len(dst)
	dst = d.list.Codec.Append(dst, d.list.At(at, n), 1)
	player = int(binary.LittleEndian.Uint32(dst[start:]))
	return append(dst[:start], dst[start+senderBytes:]...), player, true
}

func (d *deliveries) schema() *codec.Type { return d.codec.Schema() }

func (d *deliveries) order(dst []byte, at *store.Snapshot, n int) (_ []byte, player int, ok bool) {
	if n >= d.list.Len(at) {
		return dst, 0, false
	}
	row := d.list.At(at, n)
	return d.codec.Append(dst, unsafe.Add(row, d.value.Offset)), int(*(*int32)(row)), true
}

// CommandType is for the runtime. It returns nil if there is no such command.
func (s *Scheduler) CommandType(name string) *codec.Type {
	if m, ok := s.inputs.byName[name].(legibleMail); ok {
		return m.schema()
	}
	return nil
}

// AppendOrder is for the runtime. It appends the nth of the orders that a command's
// All yields, or did so many steps before.
func (s *Scheduler) AppendOrder(dst []byte, a *state.Access, command string, ticksAgo cadence.Tick, n int) (_ []byte, player int, ok bool) {
	at, _ := s.ago(a, ticksAgo)
	return s.inputs.byName[command].(legibleMail).order(dst, at, n)
}

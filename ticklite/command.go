package ticklite

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Command is the handle of something a player can order, such as placing a
// building. An order is delivered in exactly one step and is never predicted.
type Command[T any] struct {
	*definition
	codec *codec.Raw // nil if T is not plain data
}

// Order is one use of a Command, in the bytes that a recording or a peer gets.
type Order struct {
	Command string
	Data    []byte
}

// Sender says where an order stood in a step's inputs.
type Sender struct {
	Player int
	Index  int // in that player's Orders, for telling the order of different commands
}

type delivery[T any] struct {
	Player, Index int32
	Value         T
}

// deliveries holds the orders of one command.
type deliveries struct {
	list  *store.Raw          // of delivery
	value reflect.StructField // of a delivery
	codec *codec.Raw
	// refusal calls the Check of a value, and is nil if its type has none.
	refusal func(value unsafe.Pointer) error
}

// DefineCommand returns the handle of a command whose orders carry a T, which
// must be plain data. List it in sim.Config.Definitions. T may have a Check
// method: see [Site].
func DefineCommand[T any](name string) Command[T] {
	var checkAt func(unsafe.Pointer, Site) error
	if check := state.CheckOf[T](); check != nil {
		checkAt = func(value unsafe.Pointer, at Site) error { return check(*(*T)(value), at) }
	}
	d, c := defineCommand(name, store.RowTypeOf[delivery[T]](), checkAt)
	return Command[T]{d, c}
}

func defineCommand(name string, row store.RowType, check func(unsafe.Pointer, Site) error) (*definition, *codec.Raw) {
	value := row.Type.Field(2)
	c, notPlain := codec.RawFor(value.Type)
	return state.NewDef("command", name, func(w *state.World) (any, error) {
		if err := cmp.Or(notPlain, state.IdleCheck(value.Type)); err != nil {
			return nil, err
		}
		list, err := store.NewRaw(w.Store, store.Spec{Name: "commands/" + name}, store.FormList, row)
		w.Declare("command "+name, "%v", c.Schema())
		d := &deliveries{list: list, value: value, codec: c}
		if check != nil {
			d.refusal = func(value unsafe.Pointer) (err error) {
				defer state.CatchCheck(&err)
				return check(value, state.NewSite(w, false))
			}
		}
		in := &w.Ticklites.(*scheduler).inputs
		in.commands, in.byName[name] = append(in.commands, d), d
		return d, err
	}), c
}

// Order returns an order to put in an Input.
func (x Command[T]) Order(value T) Order {
	if x.codec == nil {
		return Order{Command: x.Name()} // no simulation accepts this command
	}
	return Order{Command: x.Name(), Data: x.codec.Append(nil, unsafe.Pointer(&value))}
}

// All yields the orders of this step, by player and then as given. On a pinned
// view they are those of the step that made its tick.
func (x Command[T]) All(r access.Reader) iter.Seq2[Sender, T] {
	return func(yield func(Sender, T) bool) {
		a := state.Reading(r)
		eachOrder(a, x.definition, a.At, yield)
	}
}

// At yields the orders of the step that made a tick. It reaches as far as HeldAt.
func (x Command[T]) At(r access.Reader, tick cadence.Tick) iter.Seq2[Sender, T] {
	return func(yield func(Sender, T) bool) {
		a := state.Reading(r)
		eachOrder(a, x.definition, pastInputs(a, tick), yield)
	}
}

func pastInputs(a *state.Access, tick cadence.Tick) *store.Snapshot {
	return a.World.Ticklites.(*scheduler).inputs.past(a, tick)
}

func eachOrder[T any](a *state.Access, command *definition, at *store.Snapshot, yield func(Sender, T) bool) {
	list := a.World.Part(command).(*deliveries).list
	for i := range list.Len(at) {
		a.Open()
		if d := (*delivery[T])(list.At(at, i)); !yield(Sender{int(d.Player), int(d.Index)}, d.Value) {
			return
		}
	}
}

func (d *deliveries) empty() { d.list.Truncate(0) }

func (d *deliveries) deliver(from Sender, data []byte) error {
	row := d.list.Append()
	*(*[2]int32)(row) = [2]int32{int32(from.Player), int32(from.Index)}
	return d.accept(data, unsafe.Add(row, d.value.Offset))
}

func (d *deliveries) check(data []byte) error {
	return d.accept(data, reflect.New(d.value.Type).UnsafePointer())
}

func (d *deliveries) accept(data []byte, value unsafe.Pointer) error {
	if err := d.decode(data, value); err != nil {
		return fmt.Errorf("make it with Command.Order: %w", err)
	}
	if d.refusal == nil {
		return nil
	}
	return d.refusal(value)
}

func (d *deliveries) decode(data []byte, value unsafe.Pointer) error {
	rest, err := d.codec.Decode(data, value)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return errors.New("the data is longer than its type")
	}
	// Stored in the world, such an id would later fail any batch that copied it.
	d.codec.MapIDs(value, func(id entity.ID) entity.ID {
		if state.Provisional(id) {
			err = errors.New("it holds an id that only a request batch can have")
		}
		return id
	})
	return err
}

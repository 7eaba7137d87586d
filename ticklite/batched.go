package ticklite

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// DescribeKind is for the runtime. It is Define for a struct of 8-byte words made at
// run time, whose methods take many ticklites at once.
func DescribeKind(name string, fields reflect.Type, methods state.Methods[*View, *Writer], options ...Option) state.Described {
	install := func(w *state.World) (any, error) {
		k := &batched{kind: kind{goType: fields}, methods: methods, batches: make([]batch, w.Crew.Size())}
		k.kind.methods = k
		return k, k.install(w, name, options)
	}
	return state.Described{Def: state.NewDef("ticklite", name, install), Fields: fields}
}

// StartDescribed is for the runtime. It is Kind.Add with the fields in canonical bytes.
func (s *Scheduler) StartDescribed(a *state.Access, x state.Described, fields []byte, options []Option) {
	k := s.world.Part(x.Def).(*batched)
	with, err := k.defaults.with(options)
	if t := with.timing(); err == nil {
		timing := state.Timing{Every: t.Period, Offset: t.Offset, For: t.Life}
		err = a.Perform(face{&k.kind}.starting(state.Instance{Owner: with.owner, Timing: timing, Fields: fields}))
	}
	if err != nil {
		a.Fail(fmt.Errorf("adding %s: %w", x.Def, err))
	}
}

// batched is the instances of a DescribeKind.
type batched struct {
	kind
	values  *store.Records
	methods state.Methods[*View, *Writer]

	batches []batch // by worker
	cursor  int     // in the queue of endings
	expired int     // of those that come next in that queue, how many have had their Expire
}

func (k *batched) install(w *state.World, name string, options []Option) error {
	request, err := codec.Describe(reflect.StructOf([]reflect.StructField{
		{Name: "Timing", Type: reflect.TypeFor[timing]()}, {Name: "Value", Type: k.goType},
	}))
	if err != nil {
		return err
	}
	k.name, k.scheduler = name, w.Ticklites.(*Scheduler)
	if k.defaults, err = (settings{period: 1}).with(options); err != nil {
		return err
	}
	if k.values, err = store.NewRecords(w.Store, store.Spec{Name: "ticklites/" + name, Tentative: true}, k.goType); err != nil {
		return err
	}
	k.kind.values, k.codec = k.values.Raw, k.values.Codec.Raw()
	var problems [3]error
	problems[0] = k.schedule.install(w.Store, name)
	k.ended, problems[1] = store.NewCell[int](w.Store, store.Spec{Name: "ended/" + name, Derived: true})
	problems[2] = w.AddVerb(state.DescribedVerb{
		Name: "start " + name, Codec: request, Apply: k.add,
		Check: func(request []byte) error { return timingOf(request).check() },
	})
	k.scheduler.register(&k.kind)
	t := k.defaults.timing()
	w.Declare("ticklite "+name, "%v, phase %d, every %d, offset %d, for %d", k.values.Codec.Schema(), k.defaults.phase, t.Period, t.Offset, t.Life)
	return errors.Join(problems[:]...)
}

func timingOf(request []byte) timing {
	word := func(n int) int64 { return int64(binary.LittleEndian.Uint64(request[8*n:])) }
	return timing{word(0), word(1), word(2)}
}

func (k *batched) add(a *state.Access, owner entity.ID, request []byte) bool {
	if owner != 0 && !a.Alive(owner) {
		return false
	}
	if rows := k.entries.Len(); rows-*k.ended.In(nil) >= MaxRunning || rows >= 4*MaxRunning {
		panic(fmt.Errorf("cannot add ticklite %q: the limit is %d of a kind; give them a lifetime or an owner", k.name, MaxRunning))
	}
	s, t := k.scheduler, timingOf(request)
	last := s.lastID.Edit()
	*last++
	e := entry{ID: *last, Owner: owner, First: s.making + 1 + cadence.Tick(t.Offset), Period: cadence.Tick(t.Period)}
	if t.Life != 0 {
		e.Last = s.making + cadence.Tick(t.Life)
	}
	*k.entries.Append() = e
	k.values.Codec.Decode(request[unsafe.Sizeof(t):], k.values.Append(), 1)
	k.rows.Append().link = s.owners.link(owner, e.ID, &k.kind)
	k.disturb(k.entries.Len() - 1)
	return true
}

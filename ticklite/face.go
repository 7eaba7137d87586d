package ticklite

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// face is the state.Instances of a kind.
type face struct{ *kind }

// encoded is the part of a face that depends on the kind's type. It borrows the codec
// of a request, whose bytes start with those of its timing.
type encoded interface {
	schema() *codec.Type
	encode(at *store.Snapshot, row int) []byte
	decode(row int, fields []byte)
}

const timingBytes = 3 * 8

func (k *instances[T]) schema() *codec.Type { return k.start.Codec().Schema().Fields()[1].Type }

func (k *instances[T]) encode(at *store.Snapshot, row int) []byte {
	return k.start.Codec().Append(nil, &request[T]{Value: *k.values.In(at).At(row)})[timingBytes:]
}

func (k *instances[T]) decode(row int, fields []byte) {
	var r request[T]
	if _, err := k.start.Codec().Decode(append(make([]byte, timingBytes), fields...), &r); err != nil {
		panic(err)
	}
	*k.values.Edit(row) = r.Value
}

// Kinds is for the runtime. It returns the untyped face of each kind, in name order.
func (s *Scheduler) Kinds() []state.Kind {
	kinds := make([]state.Kind, len(s.kinds))
	for i, k := range s.kinds {
		t := k.defaults.timing()
		kinds[i] = state.Kind{
			Name: k.name, Schema: k.typed.(encoded).schema(), Instances: face{k},
			Defaults: state.Timing{Every: t.Period, Offset: t.Offset, For: t.Life},
		}
	}
	slices.SortFunc(kinds, func(a, b state.Kind) int { return cmp.Compare(a.Name, b.Name) })
	return kinds
}

func (f face) Count(a *state.Access) int { return f.entries.In(a.At).Len() - *f.ended.In(a.At) }

func (f face) IDs(a *state.Access) (ids []uint64) {
	for row, entries := 0, f.entries.In(a.At); row < entries.Len(); row++ {
		if e := entries.At(row); e.running() {
			ids = append(ids, uint64(e.ID))
		}
	}
	return ids
}

func (f face) OwnedIDs(a *state.Access, owner entity.ID) (ids []uint64) {
	for _, id := range f.owned(nil, a, owner) {
		ids = append(ids, uint64(id))
	}
	return ids
}

func (f face) Instance(a *state.Access, id uint64) (state.Instance, bool) {
	s, now := f.scheduler, a.Tick
	at := s.readable(a)
	row, ok := f.find(at, ID(id))
	if !ok {
		return state.Instance{}, false
	}
	if a == &s.writing {
		now = s.making
	}
	e := f.entries.In(at).At(row)
	_, next := e.next(now)
	t := state.Timing{Every: int64(e.Period), Offset: int64(next - now - 1)}
	if e.Last != 0 {
		t.For = int64(max(1, e.Last-now))
	}
	return state.Instance{ID: id, Owner: e.Owner, Timing: t, Fields: f.typed.(encoded).encode(at, row)}, true
}

func (f face) Put(a *state.Access, in state.Instance) {
	if in.ID == 0 {
		var arg []byte
		for _, ticks := range [...]int64{in.Every, in.Offset, in.For} {
			arg = binary.LittleEndian.AppendUint64(arg, uint64(ticks))
		}
		if err := a.Perform(state.Request{Verb: []byte("start " + f.name), Target: in.Owner, Arg: append(arg, in.Fields...)}); err != nil {
			panic(err)
		}
		return
	}
	was, running := f.Instance(a, in.ID)
	if !running {
		return
	}
	row, _ := f.find(nil, ID(in.ID))
	if f.typed.(encoded).decode(row, in.Fields); was.Timing == in.Timing {
		return
	}
	e, now := f.entries.Edit(row), f.scheduler.making
	e.Period, e.First, e.Last = cadence.Tick(in.Every), now+1+cadence.Tick(in.Offset), 0
	if in.For != 0 {
		e.Last = now + cadence.Tick(in.For)
	}
	f.disturb(row)
}

package ticklite

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/state"
)

// face is the state.Instances of a kind.
type face struct{ *kind }

// Kinds returns the untyped face of each kind, in name order.
func (s *scheduler) Kinds() []state.Kind {
	kinds := make([]state.Kind, len(s.kinds))
	for i, k := range s.kinds {
		defaults, _ := face{k}.TimingWith(nil) // they were checked when it was installed
		kinds[i] = state.Kind{
			Name: k.name, Schema: k.codec.Schema(), GoType: k.goType, Service: k.standby, Instances: face{k},
			Defaults: defaults,
		}
	}
	slices.SortFunc(kinds, func(a, b state.Kind) int { return cmp.Compare(a.Name, b.Name) })
	return kinds
}

// TimingWith returns the timing that Add would give a ticklite with these options.
func (f face) TimingWith(options []Option) (state.Timing, error) {
	chosen, err := f.defaults.with(options)
	t := chosen.timing()
	return state.Timing{Every: t.Period, Offset: t.Offset, For: t.Life}, err
}

// Now serves state.Access.Now.
func (s *scheduler) Now(a *state.Access) (cadence.Tick, uint64) {
	last := uint64(*s.lastID.In(a.At))
	if a == &s.writing {
		return s.making, last
	}
	return a.Tick, last
}

// OnAdd shows f each new ticklite of an installed kind, by a
// pointer to its fields, however it was started.
func (s *scheduler) OnAdd(name string, f func(value any, t state.Timing)) {
	s.kindNamed(name).onAdd = f
}

// Beat returns the period of the ticklite that is calculating,
// and the state that its lifetime ends with, or 0.
func (*scheduler) Beat(v *View) (period, last cadence.Tick) {
	e := v.entry()
	return e.Period, e.Last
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
	at := f.scheduler.readable(a)
	row, ok := f.find(at, ID(id))
	if !ok {
		return state.Instance{}, false
	}
	now, _ := f.scheduler.Now(a)
	e := f.entries.In(at).At(row)
	_, next := e.next(now)
	t := state.Timing{Every: int64(e.Period), Offset: int64(next - now - 1)}
	if e.Last != 0 {
		t.For = int64(max(1, e.Last-now))
	}
	return state.Instance{ID: id, Owner: e.Owner, Timing: t, Fields: f.codec.Append([]byte{}, f.values.At(at, row))}, true
}

func (f face) starting(in state.Instance) state.Request {
	var arg []byte
	for _, ticks := range [...]int64{in.Every, in.Offset, in.For} {
		arg = binary.LittleEndian.AppendUint64(arg, uint64(ticks))
	}
	return state.Request{Verb: []byte("start " + f.name), Target: in.Owner, Arg: append(arg, in.Fields...)}
}

func (f face) Check(in state.Instance) error { return f.scheduler.world.CheckRequest(f.starting(in)) }

func (f face) Put(a *state.Access, in state.Instance) {
	if in.ID == 0 {
		if err := a.Perform(f.starting(in)); err != nil {
			panic(err)
		}
		return
	}
	was, running := f.Instance(a, in.ID)
	if !running {
		return
	}
	row, _ := f.find(nil, ID(in.ID))
	if _, err := f.codec.Decode(in.Fields, f.values.Edit(row)); err != nil {
		panic(err)
	}
	if was.Timing == in.Timing {
		return
	}
	e, now := f.entries.Edit(row), f.scheduler.making
	e.Period, e.First, e.Last = cadence.Tick(in.Every), now+1+cadence.Tick(in.Offset), 0
	if in.For != 0 {
		e.Last = now + cadence.Tick(in.For)
	}
	f.disturb(row)
}

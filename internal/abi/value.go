package abi

import (
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

func unknownName(noun, name string, valid []string) error {
	return Invalid.Errorf("unknown %s %.128q: %s", noun, name, jsonfile.Suggest(noun, name, valid))
}

func faceNamed(w *state.World, name string) (*state.Face, error) {
	if f := w.Face(name); f != nil {
		return f, nil
	}
	var names []string
	for _, f := range w.Faces() {
		names = append(names, f.Name)
	}
	return nil, unknownName("attribute", name, names)
}

// stateAgo returns the state in which to read a face. With 0, a writer sees its own writes.
func stateAgo(a *state.Access, f *state.Face, ticksAgo uint32) (*store.Snapshot, error) {
	if ticksAgo == 0 {
		return a.At, nil
	}
	lookback := a.World.LookbackOf(f)
	if int64(ticksAgo) > int64(lookback) {
		return nil, fmt.Errorf("cannot read %s %q %d ticks ago: its lookback is %d; an attribute or a global can be defined with more", f.Sort, f.Name, ticksAgo, lookback)
	}
	return a.Past(a.Tick-cadence.Tick(ticksAgo), lookback, "its lookback"), nil
}

// getValue finds one value, and has put write it to out.
func getValue(h View, name string, id entity.ID, ticksAgo uint32, out Out[byte], put func(*state.Face, []byte) error) error {
	return reading(h, func(a *state.Access) error {
		f, err := faceNamed(a.World, name)
		if err != nil {
			return err
		}
		at, err := stateAgo(a, f, ticksAgo)
		if err != nil {
			return err
		}
		s := takeScratch()
		defer s.release()
		var has bool
		if s.value, has = f.Append(s.value[:0], at, id); !has {
			return out.none()
		}
		return put(f, s.value)
	})
}

// Get is st_get.
func Get(h View, name string, id entity.ID, ticksAgo uint32, out Out[byte]) error {
	return getValue(h, name, id, ticksAgo, out, func(_ *state.Face, value []byte) error { return out.Put(value) })
}

// GetJSON is st_get_json.
func GetJSON(h View, name string, id entity.ID, ticksAgo uint32, out Out[byte]) error {
	return getValue(h, name, id, ticksAgo, out, func(f *state.Face, value []byte) error {
		text, err := codec.ToJSON(f.Schema, value)
		if err != nil {
			return err
		}
		return PutText(out, string(text))
	})
}

// Holders is st_holders.
func Holders(h View, name string, out Out[entity.ID]) error {
	return reading(h, func(a *state.Access) error {
		f, err := faceNamed(a.World, name)
		if err != nil {
			return err
		}
		if f.Sort == state.SortGlobal {
			return fmt.Errorf("%q is a global, which no entity holds: read it with st_get", name)
		}
		s, list := takeScratch(), filler[entity.ID]{out: out}
		defer s.release()
		for id := range a.Entities {
			var has bool
			if s.value, has = f.Append(s.value[:0], a.At, id); has {
				list.add(id)
			}
		}
		return list.finish()
	})
}

// Column is st_column.
func Column(h View, name string, ids []entity.ID, out Out[byte]) error {
	return reading(h, func(a *state.Access) error {
		f, err := faceNamed(a.World, name)
		if err != nil {
			return err
		}
		s, column := takeScratch(), filler[byte]{out: out}
		defer s.release()
		for _, id := range ids {
			var has bool
			if s.value, has = f.Append(s.value[:0], a.At, id); !has {
				s.value = append(s.value, make([]byte, f.Schema.Size())...)
			}
			if column.add(s.value...); column.count > MaxResult {
				break
			}
		}
		return column.finish()
	})
}

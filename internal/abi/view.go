package abi

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/shadow"
)

// pinned is a view that the host must release.
type pinned struct {
	*grant
	view *shadow.View
}

func (p *pinned) destroy() {
	p.grant.destroy()
	p.view.Release()
}

// WorldPin is st_world_pin.
func WorldPin(h World, tick cadence.Tick, view *View) error {
	w, err := worldOf(h)
	if err != nil {
		return err
	}
	v, err := w.pinAt(tick)
	if err != nil {
		return err
	}
	handle, err := newHandle[View]("view", &pinned{viewGrant(v), v}, uint64(h))
	if err != nil {
		v.Release()
		return err
	}
	*view = handle
	return nil
}

func (w *world) pinAt(tick cadence.Tick) (*shadow.View, error) {
	if tick >= 0 {
		return w.sim.PinAt(tick)
	}
	realm, err := w.sim.Realm(int(min(-1-tick, math.MaxInt32)))
	if err != nil {
		return nil, err
	}
	return realm.Pin()
}

// ViewRelease is st_view_release.
func ViewRelease(h View) error { return destroyHandle[*pinned](h, "view from st_world_pin") }

// ViewTick is st_view_tick.
func ViewTick(h View, tick *cadence.Tick, hash *uint64) error {
	return reading(h, func(a *state.Access) error {
		*tick = a.Tick
		if hash != nil {
			if *hash = 0; a.At != nil {
				*hash = a.At.Hash
			}
		}
		return nil
	})
}

// Entities is st_entities.
func Entities(h View, out Out[entity.ID]) error {
	return reading(h, func(a *state.Access) error {
		list := filler[entity.ID]{out: out}
		for id := range a.Entities {
			list.add(id)
		}
		return list.finish()
	})
}

// Alive is st_alive.
func Alive(h View, id entity.ID) error {
	return reading(h, func(a *state.Access) error { return nothingUnless(a.Alive(id)) })
}

func nothingUnless(found bool) error {
	if !found {
		return Nothing
	}
	return nil
}

// Find is st_find.
func Find(h View, name string, found *entity.ID) error {
	return reading(h, func(a *state.Access) error {
		*found = 0
		f := a.World.Face(label.Name.Name())
		if f == nil || f.Sort != state.SortAttribute || f.Schema.Kind() != codec.KindString {
			return Nothing
		}
		s := takeScratch()
		defer s.release()
		s.verb = append(binary.LittleEndian.AppendUint32(s.verb[:0], uint32(len(name))), name...)
		for id := range a.Entities {
			if s.value, _ = f.Append(s.value[:0], a.At, id); bytes.Equal(s.value, s.verb) {
				*found = id
				return nil
			}
		}
		return Nothing
	})
}

// ExportJSON is st_export_json.
func ExportJSON(h View, id entity.ID, out Out[byte]) error {
	return reading(h, func(a *state.Access) error {
		options := document.Options{LiveIDs: true}
		if id != 0 {
			if options.Only = []entity.ID{id}; !a.Alive(id) {
				return out.none()
			}
		}
		data, err := document.Export(peek.At(a), options)
		if err != nil {
			return err
		}
		return PutText(out, string(data))
	})
}

// none is the result of a call that has no value to give.
func (o Out[T]) none() error {
	*o.Needed = 0
	return Nothing
}

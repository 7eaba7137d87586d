package abi

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	moverCodec      = sync.OnceValues(codec.For[stock.Mover])
	projectileCodec = sync.OnceValues(codec.For[stock.Projectile])
)

// decodeStock reads a Go value from JSON, by the same rules as a value that is written by name.
func decodeStock[T any](a *state.Access, compile func() (*codec.Codec[T], error), json string) (value T, err error) {
	c, err := compile()
	if err != nil {
		return value, Internal.Wrap(err)
	}
	data, err := codec.FromJSON(c.Schema(), []byte(json))
	if err == nil {
		_, err = c.Decode(data, &value)
	}
	c.MapIDs(&value, func(id entity.ID) entity.ID {
		err = errors.Join(err, refuseProvisional(a, id))
		return id
	})
	return value, err
}

// refuseProvisional keeps out of the state an id that would fail any batch that copied it.
func refuseProvisional(a *state.Access, id entity.ID) error {
	if a.Batch == nil && state.Provisional(id) {
		return fmt.Errorf("%v is an id that only a batch can have: pass an entity that a view shows", id)
	}
	return nil
}

// Hurt is st_hurt.
func Hurt(h Writer, target, source entity.ID, amount fixed.Q32) error {
	return hurt(h, target, stock.Damage{Amount: amount, Source: source})
}

// Pierce is st_pierce.
func Pierce(h Writer, target, source entity.ID, amount fixed.Q32) error {
	return hurt(h, target, stock.Damage{Amount: amount, Source: source, Pierce: true})
}

func hurt(h Writer, target entity.ID, d stock.Damage) error {
	return writing(h, func(w state.Writer, a *state.Access) error {
		err := refuseProvisional(a, d.Source)
		if err == nil {
			stock.Hurt(w, target, d)
		}
		return err
	})
}

// CanFire is st_can_fire.
func CanFire(h View, id entity.ID) error {
	return reading(h, func(a *state.Access) error { return nothingUnless(stock.CanFire(peek.At(a), id)) })
}

// Fire is st_fire.
func Fire(h Writer, id entity.ID) error {
	return writing(h, func(w state.Writer, _ *state.Access) error { return nothingUnless(stock.Fire(w, id)) })
}

// Reload is st_reload.
func Reload(h Writer, id entity.ID) error { return writeTo(h, id, stock.Reload) }

// AddMover is st_add_mover.
func AddMover(h Writer, id entity.ID, json string) error {
	return writing(h, func(w state.Writer, a *state.Access) error {
		m, err := decodeStock(a, moverCodec, json)
		if err != nil {
			return fmt.Errorf("the mover: %w", err)
		}
		stock.AddMover(w, id, m)
		return nil
	})
}

// spawner is a access.Writer for any writer.
type spawner struct{ state.Writer }

func (s spawner) Spawn() entity.ID { return state.Writing(s.Writer).Spawn() }

// Launch is st_launch.
func Launch(h Writer, body *Body, timing *Timing, json string, id *entity.ID) error {
	return writing(h, func(w state.Writer, a *state.Access) error {
		def, badBody := body.def()
		_, t, badTiming := fullTiming(a, stock.Projectiles.Name(), timing)
		p, badFields := decodeStock(a, projectileCodec, json)
		if err := errors.Join(badBody, badTiming, badFields); err != nil {
			return fmt.Errorf("the projectile: %w", err)
		}
		made := stock.Launch(spawner{w}, def, p, ticklite.Every(int(t.Every)), ticklite.Offset(int(t.Offset)), ticklite.For(int(t.For)))
		if id != nil {
			*id = made
		}
		return nil
	})
}

// knownNumber is a stock.Attribute whose value has been read.
type knownNumber struct {
	state.Definition // nil: it only seals the interface
	name             string
	value            fixed.Q32
}

func (n *knownNumber) Name() string                           { return n.name }
func (n *knownNumber) Get(access.Reader, entity.ID) fixed.Q32 { return n.value }

// Modified is st_modified.
func Modified(h View, name string, id entity.ID, value *fixed.Q32) error {
	return reading(h, func(a *state.Access) error {
		f, err := faceNamed(a.World, name)
		if err != nil {
			return err
		}
		if !a.World.HasNumber(name) {
			return fmt.Errorf("%s %q has no modifiers: name an attribute that is a number", f.Sort, name)
		}
		s := takeScratch()
		defer s.release()
		var has bool
		s.number = knownNumber{name: f.Name}
		if s.value, has = f.Append(s.value[:0], a.At, id); has {
			s.number.value = fixed.Q32(binary.LittleEndian.Uint64(s.value))
		}
		*value = stock.Modified(peek.At(a), &s.number, id)
		return nil
	})
}

func describeStockEvent(e *stock.Event) StockEvent {
	return StockEvent{Subject: e.Subject, Source: e.Source, Target: e.Target, Amount: e.Amount, Point: e.Point, Normal: e.Normal}
}

// StockEvents is st_stock_events.
func StockEvents(h View, name string, ticksAgo uint32, out Out[StockEvent]) error {
	return reading(h, func(a *state.Access) error { return listStockEvents(a, name, ticksAgo, out) })
}

func listStockEvents(a *state.Access, name string, ticksAgo uint32, out Out[StockEvent]) error {
	list := filler[StockEvent]{out: out}
	for e := range stock.EventsAt(peek.At(a), a.Tick-cadence.Tick(ticksAgo)) {
		if e.Name == name {
			list.add(describeStockEvent(&e))
		}
	}
	return list.finish()
}

package process

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/store"
)

// observation is a window on its way into a message. It reads the store's columns
// in their canonical bytes, and so needs none of the game's Go types.
type observation struct {
	text
	window *harvester.Window
	access *state.Access
	ports  []store.Port
	tables map[*definition]map[entity.ID][]byte
}

// describe returns the message that opens a window.
func (s subscription) describe(w *harvester.Window, c *catalog, memory []byte, restore bool) ([]byte, error) {
	a := state.Reading(w)
	o := &observation{window: w, access: a, ports: a.World.Store.Ports(), tables: map[*definition]map[entity.ID][]byte{}}
	o.put(`{"type":"window","tick":%d,"due":%d,"rate":%d,"seed":%d`, w.Tick(), w.Due(), w.Rate(), w.Rand(0).Uint64()>>32)
	o.report(w.Report())
	o.put(`,"entities":{`)
	for _, group := range s.groups {
		o.group(group)
	}
	o.put(`},"globals":{`)
	for _, d := range s.globals {
		o.global(d)
	}
	o.put(`},"events":[`)
	if s.events {
		o.events()
	}
	o.put(`],"inputs":[`)
	if s.inputs {
		o.inputs(c.commands)
	}
	switch o.put("]"); {
	case restore && len(memory) == 0:
		o.put(`,"snapshot":null`)
	case restore:
		o.put(`,"snapshot":%s`, memory)
	}
	o.put("}")
	return o.bytes, o.err
}

func (o *observation) report(r harvester.Report) {
	fate := [...]string{harvester.NoBlock: "none", harvester.Issued: "issued", harvester.Dropped: "dropped"}[r.Fate]
	o.put(`,"report":{"fate":%q,"start":%d,"skipped":[`, fate, r.Start)
	for _, skip := range r.Skipped {
		o.item(`{"source":"%v","request":%d}`, skip.Source, skip.Request)
	}
	o.put(`],"spawned":[`)
	for _, spawn := range r.Spawned {
		o.item(`{"source":"%v","id":"%v"}`, spawn.Source, spawn.ID)
	}
	o.put(`],"break":%q}`, [...]string{
		harvester.NoBreak: "none", harvester.Loaded: "loaded", harvester.RolledBack: "rolled_back", harvester.Retried: "retried", harvester.HandedOver: "handed_over",
	}[r.Break])
}

// rows visits the rows of a column's pages that are not blank, and returns the
// column's length if it is a list.
func (o *observation) rows(d *definition, at *store.Snapshot, visit func(index int, row []byte)) int {
	port := o.ports[d.column]
	column := port.Column()
	length, err := port.Export(at, nil, func(page int, rows []byte) {
		for index := page * column.Form.Rows(); len(rows) > 0; index++ {
			rest, err := column.Row.Skip(rows)
			if o.fail(err); err == nil {
				visit(index, rows[:len(rows)-len(rest)])
			}
			rows = rest
		}
	})
	o.fail(err)
	return length
}

// table returns an attribute's values. A row is the entity, or zero, and the value.
func (o *observation) table(d *definition) map[entity.ID][]byte {
	values := o.tables[d]
	if values == nil {
		values = map[entity.ID][]byte{}
		o.rows(d, o.access.At, func(_ int, row []byte) {
			if id := entity.ID(binary.LittleEndian.Uint64(row)); id != 0 {
				values[id] = row[8:]
			}
		})
		o.tables[d] = values
	}
	return values
}

func (o *observation) group(g selection) {
	keys := make([][]byte, len(g.attributes))
	for i, d := range g.attributes {
		keys[i] = o.marshal(d.name)
	}
	o.item("%s:[", o.marshal(g.name))
	for id := range o.window.Entities() {
		if o.err != nil || slices.ContainsFunc(g.with, func(d *definition) bool { return o.table(d)[id] == nil }) {
			continue
		}
		o.item(`{"id":"%v","attributes":{`, id)
		for i, d := range g.attributes {
			if value, ok := o.table(d)[id]; ok {
				o.item("%s:%s", keys[i], o.decode(d.value, value))
			}
		}
		if o.put("}"); g.body {
			o.body(id)
		}
		o.put("}")
	}
	o.put("]")
}

func (o *observation) body(id entity.ID) {
	if b, ok := o.window.Physics().Body(id); ok {
		o.put(`,"body":{"type":"%v","position":%s,"velocity":%s,"angle":%v,"spin":%v,"mass":%v,"asleep":%t}`,
			b.Type, pair(b.Position), pair(b.Velocity), b.Angle, b.Spin, b.Mass, b.Asleep)
	}
}

func (o *observation) global(d *definition) {
	value := make([]byte, d.value.Size())
	o.rows(d, o.access.At, func(_ int, row []byte) { value = row })
	o.item("%s:%s", o.marshal(d.name), o.decode(d.value, value))
}

func (o *observation) events() {
	for tick := range o.window.Ticks() {
		for e := range o.window.Physics().EventsAt(tick) {
			o.item(`{"tick":%d,"kind":%q,"a":"%v","b":"%v","shape_a":%d,"shape_b":%d,"point":%s,"normal":%s,"impulse":%v}`,
				tick, strings.ReplaceAll(e.Kind.String(), " ", "_"), e.A, e.B, e.ShapeA, e.ShapeB, pair(e.Point), pair(e.Normal), e.Impulse)
		}
	}
}

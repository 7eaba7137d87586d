package process

import (
	"cmp"
	"encoding/binary"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/internal/timingjson"
)

// batch turns one source's JSON into requests. Its methods record problems in the
// message, and any problem fails the window.
type batch struct {
	*catalog
	out     *harvester.Batch
	source  entity.ID
	spawned map[string]entity.ID
}

func submit(list *jsonfile.Value, w *harvester.Window, c *catalog) (err error) {
	for _, v := range list.Items(harvester.MaxBlockRequests) {
		o := v.Object().Only("source", "requests")
		b := batch{catalog: c}
		b.source = b.id(o.Get("source"))
		err = w.Batch(b.source, func(out *harvester.Batch) { b.write(out, o.Get("requests")) })
		if err != nil || !v.Sound() {
			break
		}
	}
	return cmp.Or(list.Err(), err)
}

// write hands in nothing if there is a problem. The harvester would refuse the batch
// too, but its error would then stand, without the place or the standard error.
func (b *batch) write(out *harvester.Batch, requests *jsonfile.Value) {
	b.out = out
	for _, v := range requests.Items(harvester.MaxBlockRequests) {
		if b.request(v.Object()); !v.Sound() {
			break
		}
	}
	a := state.Writing(out)
	if _, err := a.World.Check(a.Batch); err != nil && requests.Sound() {
		requests.Failf("%v", err)
	}
	if !requests.Sound() {
		*a.Batch = state.Batch{Source: b.source}
	}
}

func (b *batch) request(o jsonfile.Object) {
	v := o.Get("op").Need(`"set"`)
	switch op := v.Text(); op {
	case "set", "add", "require", "remove":
		b.attribute(op, o)
	case "require_alive":
		b.out.RequireAlive(b.entity(o))
	case "despawn":
		b.out.Despawn(b.entity(o))
	case "spawn":
		b.spawn(o)
	case "start":
		b.start(o)
	default:
		if !b.input(op, o) {
			v.Unknown("op", op, strings.Fields("set add require remove require_alive despawn spawn start "+inputOps))
		}
	}
}

// entity returns whom a request is for, and checks that it has only these other keys.
func (b *batch) entity(o jsonfile.Object, keys ...string) entity.ID {
	v, id := o.Only(append(keys, "op", "entity")...).Get("entity"), b.source
	if v.Present() {
		id = b.id(v)
	}
	if id == 0 {
		v.Failf(`the request is for no entity: give an id such as "12v1" here, or as the batch's source`)
	}
	return id
}

func (b *batch) record(verb string, d *definition, target entity.ID, arg []byte) {
	state.Writing(b.out).Batch.Record(state.Request{Verb: []byte(verb + " " + d.name), Target: target, Arg: arg})
}

func (b *batch) attribute(op string, o jsonfile.Object) {
	if op == "remove" {
		if id, d := b.entity(o, "attribute"), b.attributes.named("attribute", o.Get("attribute")); d != nil {
			b.record(op, d, id, nil)
		}
		return
	}
	var id entity.ID
	var d *definition
	if global := o.Get("global"); global.Present() {
		o.Only("op", "global", "value")
		d = b.globals.named("global", global)
	} else {
		id, d = b.entity(o, "attribute", "value"), b.attributes.named("attribute", o.Get("attribute"))
	}
	if d == nil {
		return
	}
	if kind := d.value.Kind(); op == "add" && kind != codec.KindQ16 && kind != codec.KindQ32 && !strings.Contains(string(kind), "int") {
		o.Get("op").Failf(`%q is a %s, and only numbers can be added to: use "set"`, d.name, kind)
	}
	b.record(op, d, id, b.value(d.value, o.Get("value").Need("0")))
}

func (b *batch) spawn(o jsonfile.Object) {
	id := b.out.Spawn()
	if v := o.Only("op", "as", "body", "attributes").Get("as"); v.Present() {
		name := v.Text()
		if !strings.HasPrefix(name, "$") || b.spawned[name] != 0 {
			v.Failf(`found %.40q: use a name that starts with $, and is new in this batch`, name)
		}
		if b.spawned == nil {
			b.spawned = map[string]entity.ID{}
		}
		b.spawned[name] = id
	}
	if v := o.Get("body"); v.Present() {
		b.body(id, v.Object())
	}
	for _, v := range o.Get("attributes").Object().Members {
		if d := b.attributes.find("attribute", v.Key(), v); d != nil {
			b.record("set", d, id, b.value(d.value, v))
		}
	}
}

func (b *batch) start(o jsonfile.Object) {
	d := b.kinds.named("ticklite kind", o.Only("op", "kind", "fields", "owner", "every", "offset", "for", "once").Get("kind"))
	if d == nil {
		return
	}
	t, _ := d.timing(timingjson.Options(o)) // a key that is out of range has been reported
	var arg []byte
	for _, ticks := range []int64{t.Every, t.Offset, t.For} {
		arg = binary.LittleEndian.AppendUint64(arg, uint64(ticks))
	}
	owner := b.id(o.Get("owner"))
	if owner == 0 && o.Get("owner").Present() {
		o.Get("owner").Failf("the owner is no entity: give an id, or leave the key out")
	}
	b.record("start", d, owner, append(arg, b.value(d.value, o.Get("fields"))...))
}

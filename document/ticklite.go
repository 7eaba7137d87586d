package document

import (
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// ticklites plans those of one owner, or of none.
func (p *planner) ticklites(owner entity.ID, ownerKey string, v *jsonfile.Value) {
	for _, m := range inKeyOrder(v) {
		kind := slices.IndexFunc(p.kinds, func(k state.Kind) bool { return k.Name == m.Key() })
		if kind < 0 {
			names := make([]string, len(p.kinds))
			for i, k := range p.kinds {
				names[i] = k.Name
			}
			m.Unknown("kind of ticklite", m.Key(), names)
			continue
		}
		for _, instance := range inKeyOrder(m) {
			p.ticklite(kind, owner, ownerKey, instance)
		}
	}
}

func (p *planner) ticklite(kind int, owner entity.ID, ownerKey string, v *jsonfile.Value) {
	k := p.kinds[kind]
	in := state.Instance{Owner: owner, Timing: k.Defaults}
	id, numbered := serial(v.Key())
	switch {
	case numbered && !p.loading:
		var running bool
		if in, running = k.Instance(p.Access, id); !running || in.Owner != owner {
			v.Failf(`no such ticklite is running here: export with LiveIDs to see those that are, or start one under a label such as "#0"`)
			return
		}
		if v.Kind() == jsonfile.Null {
			p.then(func(w *ticklite.Writer) { w.Cancel(ticklite.ID(id)) })
			return
		}
	case !numbered && !strings.HasPrefix(v.Key(), label):
		v.Failf(`the key is not a ticklite: write an id such as "17", or for a new one a label such as "#0"`)
		return
	default:
		p.lastBegun++
		if p.begun[path(ownerKey, k.Name, v.Key())] = p.lastBegun; numbered {
			p.begun[v.Key()] = p.lastBegun
		}
		if p.started[kind]++; k.Count(p.Access)+p.started[kind] > ticklite.MaxRunning {
			v.Failf("it would pass the limit of %d ticklites of a kind: end some first", ticklite.MaxRunning)
		}
	}
	o := v.Object().Only("every", "offset", "for", "fields")
	read := func(to *int64, key string, least, most int) {
		if ticks := o.Get(key); ticks.Present() {
			*to = int64(ticks.Int(least, most))
		}
	}
	read(&in.Every, "every", 1, ticklite.MaxTicks)
	read(&in.Offset, "offset", 0, ticklite.MaxTicks-1)
	read(&in.For, "for", 0, ticklite.MaxTicks)
	if fields := o.Get("fields"); fields.Present() {
		in.Fields = p.value(nil, k.Schema, in.Fields, fields)
	} else if in.ID == 0 {
		if p.spend(v, k.Schema.Size()); p.data <= MaxDataBytes {
			in.Fields = make([]byte, k.Schema.Size())
		}
	}
	p.check(v, func() error { return k.Check(in) })
	p.then(func(*ticklite.Writer) { k.Put(p.Access, in) })
}

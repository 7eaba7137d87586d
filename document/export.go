package document

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
)

// Options says what Export writes. The zero value is the whole world, ready for Load.
type Options struct {
	// Only, if not nil, limits the document to these entities, without the globals
	// and the ticklites that have no owner. Other entities appear as their ids.
	Only []entity.ID
	// LiveIDs calls entities and ticklites by their ids, as a patch of them must, and
	// leaves ticks as they are. Otherwise they are labelled "#0", "#1" and so on, a dead
	// id is "dead", and ticks count from now.
	LiveIDs bool
}

// exporter writes one document.
type exporter struct {
	*game
	text
	labelled []entity.ID       // in order; nil for live ids
	paths    map[uint64]string // of the labelled ticklites
	live     bool
	hashing  bool
	err      error
}

// Export returns a document. Loading it into a new world and exporting that gives
// the same bytes, unless it has LiveIDs or names entities outside itself.
func Export(r access.Reader, o Options) ([]byte, error) {
	e := exporter{game: gameOf(r), live: o.LiveIDs}
	ids := slices.Compact(slices.Sorted(slices.Values(o.Only)))
	if o.Only == nil {
		ids = slices.Collect(e.Entities)
	}
	if i := slices.IndexFunc(ids, func(id entity.ID) bool { return !e.Alive(id) }); i >= 0 {
		return nil, fmt.Errorf("cannot export entity %v: it is not alive at tick %d", ids[i], e.Tick)
	}
	if !o.LiveIDs {
		e.labelled = ids
	}
	running := e.owned
	if o.Only == nil {
		running = e.gather()
	}
	if !o.LiveIDs {
		e.paths = map[uint64]string{}
		if o.Only == nil {
			e.labelTicklites(0, running)
		}
		for _, id := range ids {
			e.labelTicklites(id, running)
		}
	}
	data := e.root(func() {
		e.put("format", strconv.Itoa(format))
		if o.Only == nil {
			e.faces(&e.globals, 0)
			e.ticklites(0, running)
		}
		e.object("entities", func() {
			for _, id := range ids {
				e.object(e.name(id), func() { e.entity(id, running) })
			}
		})
	})
	if e.err != nil {
		return nil, e.err
	}
	return data, nil
}

// Hash returns a hash of what a document holds of an entity, or 0 if it is dead. It
// leaves out the entity's own id, and the ids, order and countdowns of its ticklites,
// so it returns to its old value when an edit is undone.
func Hash(r access.Reader, id entity.ID) uint64 {
	e := exporter{game: gameOf(r), live: true, hashing: true}
	if !e.Alive(id) {
		return 0
	}
	return xxh3.Hash(e.root(func() { e.entity(id, e.owned) }))
}

// census gives the ticklites of a kind, by its index, that an entity owns.
type census func(kind int, owner entity.ID) []state.Instance

func (e *exporter) owned(kind int, owner entity.ID) (all []state.Instance) {
	for _, id := range e.kinds[kind].OwnedIDs(e.Access, owner) {
		if in, running := e.kinds[kind].Instance(e.Access, id); running {
			all = append(all, in)
		}
	}
	return all
}

// gather also finds the ticklites of no owner.
func (e *exporter) gather() census {
	byOwner := make([]map[entity.ID][]state.Instance, len(e.kinds))
	for i, k := range e.kinds {
		byOwner[i] = map[entity.ID][]state.Instance{}
		for _, id := range k.IDs(e.Access) {
			in, _ := k.Instance(e.Access, id)
			byOwner[i][in.Owner] = append(byOwner[i][in.Owner], in)
		}
	}
	return func(kind int, owner entity.ID) []state.Instance { return byOwner[kind][owner] }
}

func (e *exporter) labelTicklites(owner entity.ID, running census) {
	for kind, k := range e.kinds {
		for i, in := range running(kind, owner) {
			e.paths[in.ID] = path(e.name(owner), k.Name, label+strconv.Itoa(i))
		}
	}
}

func (e *exporter) name(id entity.ID) string {
	if i, inside := slices.BinarySearch(e.labelled, id); inside {
		return label + strconv.Itoa(i)
	}
	if id == deadEntity || id != 0 && !e.live && !e.Alive(id) {
		return dead
	}
	return id.String()
}

func (e *exporter) value(name string, t *codec.Type, data []byte) string {
	if e.hashing {
		return strconv.Itoa(len(data)) + ":" + string(data)
	}
	value, err := codec.ToJSONNaming(t, data, e.name)
	if err == nil && !e.live && e.mentions.shifts(t) {
		var parsed *jsonfile.Value
		if parsed, err = jsonfile.Parse(name, value); err == nil {
			return e.portable(t, parsed)
		}
	}
	if err != nil && e.err == nil {
		e.err = fmt.Errorf("cannot export %q: %w", name, err)
	}
	return string(value)
}

func (e *exporter) entity(id entity.ID, running census) {
	for i := range e.sections {
		e.faces(&e.sections[i], id)
	}
	e.body(id)
	if j, ok := e.joint(id); ok {
		e.put("joint", writeFields(j.fields(), e.name))
	}
	e.ticklites(id, running)
}

func (e *exporter) faces(s *section, id entity.ID) {
	e.optional(s.key, func() {
		for _, f := range s.faces {
			switch data, has := f.Append(nil, e.At, id); {
			case has && f.Sort == state.SortLink:
				e.put(f.Name, e.targets(data))
			case has:
				e.put(f.Name, e.value(f.Name, f.Schema, data))
			}
		}
	})
}

// targets puts labels before ids, an order that no load can disturb.
func (e *exporter) targets(data []byte) string {
	var names []string
	for data = data[4:]; len(data) > 0; data = data[8:] {
		names = append(names, e.name(entity.ID(binary.LittleEndian.Uint64(data))))
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(min(a[0], '0'), min(b[0], '0')) })
	return list(names, quote)
}

func (e *exporter) body(id entity.ID) {
	b, ok := e.space.Body(id)
	if !ok {
		return
	}
	e.object("body", func() {
		body := bodyOf(b)
		for _, f := range body.fields() {
			e.put(f.key, f.write(e.name))
		}
		e.optional("shapes", func() {
			for number, def := range e.space.Shapes(id) {
				e.put(strconv.Itoa(int(number)), writeFields(shapeOf(def).fields(), e.name))
			}
		})
	})
}

func (e *exporter) ticklites(owner entity.ID, running census) {
	e.optional("ticklites", func() {
		for i, k := range e.kinds {
			if all := running(i, owner); len(all) > 0 {
				e.object(k.Name, func() { e.instances(k, all) })
			}
		}
	})
}

func (e *exporter) instances(k state.Kind, all []state.Instance) {
	if e.hashing {
		slices.SortFunc(all, func(a, b state.Instance) int {
			return cmp.Or(cmp.Compare(a.Every, b.Every), cmp.Compare(min(a.For, 1), min(b.For, 1)), slices.Compare(a.Fields, b.Fields))
		})
	}
	for i, in := range all {
		key := label + strconv.Itoa(i)
		if e.hashing {
			in.Offset, in.For = 0, min(in.For, 1)
		} else if e.live {
			key = strconv.FormatUint(in.ID, 10)
		}
		e.put(key, fmt.Sprintf(`{"every":%d,"offset":%d,"for":%d,"fields":%s}`, in.Every, in.Offset, in.For, e.value(k.Name, k.Schema, in.Fields)))
	}
}

package scene

import (
	"math"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/sheet"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// world stands for an entity's index where a value belongs to none.
const world = -1

// reader turns a file into the actions of setup.
type reader struct {
	registry Registry
	entities []jsonfile.Object
	indexOf  map[string]int
	names    []string // in file order
	actions  []action
	stored   int         // bytes of values so far
	parents  map[int]int // by the child's index
	tables   sheet.Loader
}

// read returns the scene and the problems of its table files. The root has the rest.
func read(root *jsonfile.Value, registry Registry, open opener) (*Scene, error) {
	o := root.Object().Only("rate", "seed", "gravity", "sleep", "lookback", "input_lookback", "define", "tables", "bodies", "entities", "joints", "globals", "ticklites", "systems")
	registry = define(o.Get("define"), registry)
	r := &reader{registry: registry, indexOf: map[string]int{}, parents: map[int]int{}}
	named := r.readTables(o.Get("tables"), open)

	// Names come first, so that a value can refer to an entity further down.
	bodies := o.Get("bodies").Items(entity.Max)
	bare := o.Get("entities").Items(entity.Max - len(bodies))
	for _, v := range slices.Concat(bodies, bare, o.Get("joints").Items(entity.Max-len(bodies)-len(bare))) {
		r.declare(v.Object())
	}
	for i, e := range r.entities {
		keys := []string{"name", "attributes", "tags", "links", "parent", "ticklites"}
		if i < len(bodies) {
			keys = append(keys, r.body(e, i)...)
		} else if i >= len(bodies)+len(bare) {
			keys = append(keys, r.joint(e, i, len(bodies))...)
		}
		e.Only(keys...)
		r.attributes(roleAttribute, e.Get("attributes"), i)
		r.tags(e.Get("tags"), i)
		r.links(e.Get("links"), i)
		r.parent(e.Get("parent"), i)
		r.ticklites(e.Get("ticklites"), i)
	}
	r.attributes(roleGlobal, o.Get("globals"), world)
	r.ticklites(o.Get("ticklites"), world)
	r.checkAncestry()

	s := &Scene{entities: len(r.entities), actions: r.actions, systems: readSystems(o.Get("systems"), registry), config: sim.Config{
		Rate:          o.Get("rate").Int(1, cadence.MaxRate),
		Seed:          o.Get("seed").Uint64(0, math.MaxUint64),
		InputLookback: o.Get("input_lookback").Int(0, state.MaxLookback),
		Definitions:   r.registry.definitions(),
		Physics: physics.Config{
			Gravity:  o.Get("gravity").Vec(physics.MaxGravity),
			NoSleep:  !o.Get("sleep").Bool(true),
			Lookback: o.Get("lookback").Int(0, state.MaxLookback),
		},
	}}
	set, err := r.tables.Finish()
	if err != nil || named == nil || !root.Sound() {
		return s, err
	}
	s.config.Definitions = append(s.config.Definitions, set)
	s.source, err = withRows(o, named, set)
	return s, err
}

// declare gives an entity the next index, and its name if it has one.
func (r *reader) declare(o jsonfile.Object) {
	index, v := len(r.entities), o.Get("name")
	r.entities = append(r.entities, o)
	name := v.Text()
	if v.Kind() != jsonfile.String {
		return
	}
	first, taken := r.indexOf[name]
	switch err := state.CheckName(name); {
	case err != nil:
		v.Failf("found %.40q, but %v: change it, or leave it out", name, err)
	case name == self || new(entity.ID).UnmarshalText([]byte(name)) == nil:
		v.Failf(`%q would be read as an id, like "self", "none" and "12v1": choose another name`, name)
	case taken:
		v.Failf("%q is already the name of %s: give each its own", name, r.entities[first].Value().Path())
	default:
		r.indexOf[name], r.names = index, append(r.names, name)
		r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) { Name.Set(w, ids[index], name) })
	}
}

func (r *reader) attributes(role role, v *jsonfile.Value, index int) {
	for _, m := range v.Object().Members {
		if e := r.registry.find(role, m.Key(), m); e != nil {
			r.place(e, m, m, index, nil)
		}
	}
}

// place queues the write of a value for an entity, or for the world. at is blamed if
// the value is refused, since v may be absent.
func (r *reader) place(e *Entry, at, v *jsonfile.Value, index int, options []ticklite.Option) {
	data, write := r.value(e, v, index), e.write
	if e.refusal != nil && at.Sound() && r.stored <= maxStored {
		if err := e.refusal(data, state.NewSite(names(r.registry), index != world)); err != nil {
			at.Failf("%v", err)
		}
	}
	r.actions = append(r.actions, func(w *ticklite.Writer, ids []entity.ID) {
		p := placement{data: data, ids: ids, options: options}
		if index != world {
			p.target = ids[index]
			p.options = append([]ticklite.Option{ticklite.Owner(p.target)}, options...)
		}
		write(w, p)
	})
}

package document

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// planner checks a document against a state, and lists the writes that it stands for.
// It writes nothing itself, so a document with any problem is refused whole.
type planner struct {
	*game
	loading bool // every key is of something new, even one that is an id

	fresh  []string             // the keys of new entities, in order
	named  map[string]entity.ID // by those keys
	bodied map[entity.ID]bool   // whether an entity whose body is edited then has one
	// adoptions are the parents that change, by face.
	adoptions map[*state.Face][]adoption
	started   []int // new ticklites, by kind
	data      int   // bytes of values

	// begun has the ids that new ticklites will get, by path and by any number that is a
	// key. known is that of an earlier plan, and awaited the mentions that it lacks.
	begun, known map[string]uint64
	awaited      []*jsonfile.Value
	lastBegun    uint64

	writes []func(*ticklite.Writer)
}

// standIn is the id of a new entity in a plan that only checks. No state has such an id.
func standIn(n int) entity.ID { return entity.ID(n)<<32 | 1<<31 }

// plan reads a document. Its new entities have the given ids or, for nil, stand-ins.
// known is nil, or the begun of an earlier plan.
func plan(g *game, root *jsonfile.Value, loading bool, ids []entity.ID, known map[string]uint64) (*planner, error) {
	p := &planner{
		game: g, loading: loading, named: map[string]entity.ID{}, bodied: map[entity.ID]bool{},
		adoptions: map[*state.Face][]adoption{}, started: make([]int, len(g.kinds)),
		begun: map[string]uint64{}, known: known, lastBegun: g.lastTicklite,
	}
	o := root.Object().Only("$schema", "format", "globals", "ticklites", "entities")
	if v := o.Get("format"); v.Present() && v.Int(1, 1<<30) != format {
		v.Failf("this build reads format %d: use a newer Shadowtick", format)
		return nil, root.Err()
	}
	entities := inKeyOrder(o.Get("entities"))
	subjects := make([]entity.ID, len(entities))
	for i, v := range entities {
		subjects[i] = p.subject(v, ids)
	}
	if ids == nil && p.Slots()+len(p.fresh) > entity.Max && len(slices.Collect(p.Entities))+len(p.fresh) > entity.Max {
		o.Get("entities").Failf("these would pass the limit of %d entities: despawn some first", entity.Max)
	}
	p.faces(&p.globals, 0, o.Get("globals"))
	p.ticklites(0, entity.ID(0).String(), o.Get("ticklites"))
	joints := make([]*jsonfile.Value, len(entities))
	for i, v := range entities {
		if subjects[i] != 0 && v.Kind() != jsonfile.Null {
			joints[i] = p.entity(subjects[i], v)
		}
	}
	for i, v := range joints {
		if v != nil {
			p.joint(subjects[i], v)
		}
	}
	p.adopt()
	p.refuseUnknownTicklites()
	for i, v := range entities {
		if v.Kind() == jsonfile.Null {
			p.then(func(w *ticklite.Writer) { w.Despawn(subjects[i]) })
		}
	}
	return p, root.Err()
}

// inKeyOrder returns an object's members by the number in each key, and then by its
// text, since tools reorder keys and the order of creation affects a game.
func inKeyOrder(v *jsonfile.Value) []*jsonfile.Value {
	number := func(m *jsonfile.Value) string {
		key := strings.TrimPrefix(m.Key(), label)
		return key[:len(key)-len(strings.TrimLeft(key, "0123456789"))]
	}
	members := v.Object().Members
	slices.SortFunc(members, func(a, b *jsonfile.Value) int {
		x, y := number(a), number(b)
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y), cmp.Compare(a.Key(), b.Key()))
	})
	return members
}

func (p *planner) then(write func(*ticklite.Writer)) { p.writes = append(p.writes, write) }

// apply checks a document, and then does all that it says or nothing.
func apply(w *ticklite.Writer, root *jsonfile.Value, loading bool) (map[string]entity.ID, error) {
	g := gameOf(w)
	p, err := plan(g, root, loading, nil, nil)
	if err != nil {
		return nil, err
	}
	if len(p.fresh) > 0 || len(p.awaited) > 0 {
		ids := make([]entity.ID, len(p.fresh))
		for i := range ids {
			ids[i] = w.Spawn()
		}
		slices.Sort(ids) // so that id order is that of the keys, whichever slots were vacant
		if p, err = plan(g, root, loading, ids, p.begun); err != nil {
			panic(err) // only the ids differ from the plan that passed
		}
	}
	for _, write := range p.writes {
		write(w)
	}
	return p.named, nil
}

// subject returns the entity that a member of "entities" is about, or zero.
func (p *planner) subject(v *jsonfile.Value, ids []entity.ID) entity.ID {
	id, isID := parseID(v.Key())
	switch labelled := strings.HasPrefix(v.Key(), label); {
	case !labelled && (!isID || id == 0):
		v.Failf(`the key is not an entity: write an id such as "12v1", or for a new one a label such as "#door"`)
		return 0
	case (labelled || p.loading) && v.Kind() == jsonfile.Null:
		v.Failf("a new entity cannot be null: write {}, or remove it")
		return 0
	case labelled || p.loading:
		if id = standIn(len(p.fresh)); ids != nil {
			id = ids[len(p.fresh)]
		}
		p.fresh, p.named[v.Key()] = append(p.fresh, v.Key()), id
	case !p.Alive(id):
		v.Failf("the entity is not alive: remove it, or make a new one under a label such as \"#door\"")
		return 0
	}
	return id
}

func parseID(text string) (id entity.ID, ok bool) {
	err := id.UnmarshalText([]byte(text))
	return id, err == nil && !state.Provisional(id) && id.String() == text
}

// id reads a mention of an entity, which need not be alive.
func (p *planner) id(v *jsonfile.Value) entity.ID {
	text := v.Text()
	if id, ok := p.named[text]; ok {
		return id
	}
	id, ok := parseID(text)
	switch {
	case ok:
		return id
	case text == dead:
		return deadEntity
	case strings.HasPrefix(text, label):
		v.Unknown("label", text, p.fresh)
	default:
		v.Failf(`%.40q is not an entity: write an id such as "12v1", a label such as "#door", "none" or "dead"`, text)
	}
	return 0
}

// living is id for an entity that must exist.
func (p *planner) living(v *jsonfile.Value) entity.ID {
	id := p.id(v)
	if _, fresh := p.named[v.Text()]; !fresh && !p.Alive(id) {
		v.Failf("entity %.40s is not alive: name one that is, or remove this", v.Text())
	}
	return id
}

// entity plans all but the joint, which it returns.
func (p *planner) entity(id entity.ID, v *jsonfile.Value) (joint *jsonfile.Value) {
	o := v.Object().Only("attributes", "tags", "links", "body", "joint", "ticklites")
	for i := range p.sections {
		p.faces(&p.sections[i], id, o.Get(p.sections[i].key))
	}
	p.body(id, o.Get("body"))
	p.ticklites(id, v.Key(), o.Get("ticklites"))
	return o.Get("joint")
}

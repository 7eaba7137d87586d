package document

import (
	"encoding/binary"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// faces plans the members of a section.
func (p *planner) faces(s *section, id entity.ID, v *jsonfile.Value) {
	for _, m := range v.Object().Members {
		f, null := p.World.Face(m.Key()), m.Kind() == jsonfile.Null
		switch {
		case !slices.Contains(s.faces, f):
			p.unknown(s, f, m)
		case f.Sort == state.SortParent:
			a := adoption{child: id, source: m}
			if !null {
				a.parent = p.living(m)
			}
			p.adoptions[f] = append(p.adoptions[f], a)
		case null && f.Sort == state.SortGlobal:
			m.Failf("a global cannot be removed: give it a value")
		case null:
			p.then(func(*ticklite.Writer) { checked(f.Remove(p.Access, id)) })
		case f.Sort == state.SortLink:
			targets := m.Items(codec.MaxList)
			data := binary.LittleEndian.AppendUint32(nil, uint32(len(targets)))
			for _, target := range targets {
				data = binary.LittleEndian.AppendUint64(data, uint64(p.living(target)))
			}
			p.set(f, id, data)
		default:
			old, _ := f.Append(nil, p.At, id)
			data := p.value(nil, f.Schema, old, m)
			p.check(m, func() error {
				return p.World.CheckRequest(state.Request{Verb: []byte("set " + f.Name), Target: id, Arg: data})
			})
			p.set(f, id, data)
		}
	}
}

func (p *planner) unknown(s *section, f *state.Face, v *jsonfile.Value) {
	for _, other := range append(p.sections[:], p.globals) {
		if slices.Contains(other.faces, f) {
			v.Failf("this %s is in the wrong place: move it to %q", other.noun, other.key)
			return
		}
	}
	s.suggest(v, v.Key())
}

func (s *section) suggest(v *jsonfile.Value, name string) {
	names := make([]string, len(s.faces))
	for i, f := range s.faces {
		names[i] = f.Name
	}
	v.Unknown(s.noun, name, names)
}

func (p *planner) set(f *state.Face, id entity.ID, data []byte) {
	p.then(func(*ticklite.Writer) { checked(f.Set(p.Access, id, data)) })
}

// check asks the game about a value, unless a problem has left its bytes meaningless.
func (p *planner) check(v *jsonfile.Value, refusal func() error) {
	if !v.Sound() || p.data > MaxDataBytes {
		return
	}
	if err := refusal(); err != nil {
		v.Failf("%v", err)
	}
}

// checked fails the step for an error that the plan should have ruled out.
func checked(err error) {
	if err != nil {
		panic(err)
	}
}

// adoption is a child's new parent, or zero for none.
type adoption struct {
	child, parent entity.ID
	source        *jsonfile.Value
}

// adopt plans the changes of parent together, since only their outcome need be free
// of cycles: a child and its parent may change places.
func (p *planner) adopt() {
	for _, f := range p.sections[2].faces {
		p.refuseCycles(f)
		for _, a := range p.adoptions[f] {
			p.then(func(*ticklite.Writer) { checked(f.Remove(p.Access, a.child)) })
		}
		for _, a := range p.adoptions[f] {
			if a.parent != 0 {
				p.set(f, a.child, binary.LittleEndian.AppendUint64(nil, uint64(a.parent)))
			}
		}
	}
}

func (p *planner) refuseCycles(f *state.Face) {
	planned, reachedFrom := map[entity.ID]adoption{}, map[entity.ID]entity.ID{}
	for _, a := range p.adoptions[f] {
		planned[a.child] = a
	}
	for _, start := range p.adoptions[f] {
		id, last := start.child, start
		for id != 0 && reachedFrom[id] == 0 {
			reachedFrom[id] = start.child
			if a, ok := planned[id]; ok {
				id, last = a.parent, a
			} else if data, has := f.Append(nil, p.At, id); has {
				id = entity.ID(binary.LittleEndian.Uint64(data))
			} else {
				id = 0
			}
		}
		if reachedFrom[id] == start.child {
			last.source.Failf("the entity would be its own ancestor: choose another parent")
		}
	}
}

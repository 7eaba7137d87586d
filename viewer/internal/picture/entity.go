package picture

import (
	"errors"
	"fmt"
	"strings"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
)

const (
	// MaxValue bounds the bytes of a value that is shown, and of a name.
	MaxValue = 16 << 10
	// MaxTicklites bounds the ticklites that are listed for one entity.
	MaxTicklites = 256
)

// EntityQuery is the body of a call of entity. It has ID or At.
type EntityQuery struct {
	// ID is zero for the globals, and the ticklites that have no owner.
	ID     *entity.ID `json:"id"`
	At     []float64  `json:"at"`
	Within float64    `json:"within"`
}

// Details is all that a view holds about one entity.
type Details struct {
	ID         entity.ID    `json:"id"`
	Name       string       `json:"name"`
	Alive      bool         `json:"alive"`
	Tick       cadence.Tick `json:"tick"`
	Attributes []Field      `json:"attributes"`
	Body       []Field      `json:"body"`
	Ticklites  []Ticklite   `json:"ticklites"`
	// MoreTicklites counts those past MaxTicklites.
	MoreTicklites int    `json:"moreTicklites"`
	Trees         []Tree `json:"trees"`
}

// Field is a value as JSON text, which a page cannot round as it would a number.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Ticklite is a running one. Ends is 0 if it has no set end.
type Ticklite struct {
	Kind   string       `json:"kind"`
	ID     uint64       `json:"id"`
	Every  int64        `json:"every"`
	Ends   cadence.Tick `json:"ends"`
	Fields string       `json:"fields"`
}

// Tree is the active states of a state tree, from the root.
type Tree struct {
	Name string   `json:"name"`
	Path []string `json:"path"`
}

// treeMemory is what the Values of a state tree's attribute also are.
type treeMemory interface {
	Path(r access.Reader, agent entity.ID) []string
}

// Entity describes an entity, or the body nearest to a point.
func Entity(v *shadow.View, q EntityQuery) (Details, error) {
	d := Details{Tick: v.Tick(), Attributes: []Field{}, Ticklites: []Ticklite{}, Trees: []Tree{}}
	var err error
	if d.ID, d.Alive, err = q.find(v); !d.Alive {
		return d, err
	}
	d.Name = Name(v, d.ID)
	if body, ok := v.Physics().Body(d.ID); ok {
		d.Body = bodyFields(&body)
	}
	d.readAttributes(v)
	d.readTicklites(state.Reading(v))
	return d, nil
}

func (q EntityQuery) find(v *shadow.View) (_ entity.ID, alive bool, _ error) {
	if (q.ID == nil) == (q.At == nil) {
		return 0, false, errors.New(`give either an id, such as "12v1", or at and within`)
	}
	if q.ID != nil {
		return *q.ID, *q.ID == 0 || v.Alive(*q.ID), nil
	}
	at, err := pointOf("at", q.At)
	if err != nil {
		return 0, false, err
	}
	if q.Within < 0 {
		return 0, false, errors.New("within is negative: give a distance in metres")
	}
	// A sensor comes second, or a large one would hide all that is inside it.
	within := min(fixed.FromFloat64(q.Within), physics.MaxPoint)
	hit, ok := v.Physics().Nearest(at, within, physics.Filter{})
	if !ok {
		hit, ok = v.Physics().Nearest(at, within, physics.Filter{Sensors: true})
	}
	return hit.Body, ok, nil
}

// Name returns what an entity is called, or "".
func Name(v *shadow.View, id entity.ID) string {
	a := state.Reading(v)
	f := a.World.Face(label.Name.Name())
	if id == 0 || f == nil || f.Sort != state.SortAttribute || f.Schema.Kind() != codec.KindString {
		return ""
	}
	data, has := f.Append(nil, a.At, id)
	if !has {
		return ""
	}
	const lengthBytes = 4
	return strings.ToValidUTF8(string(data[lengthBytes:min(len(data), lengthBytes+MaxValue)]), "\uFFFD")
}

func (d *Details) readAttributes(v *shadow.View) {
	a := state.Reading(v)
	for _, f := range a.World.Faces() {
		if (f.Sort == state.SortGlobal) != (d.ID == 0) {
			continue
		}
		data, has := f.Append(nil, a.At, d.ID)
		if !has {
			continue
		}
		d.Attributes = append(d.Attributes, Field{f.Name, valueText(f.Schema, data)})
		if memory, ok := f.Values.(treeMemory); ok {
			d.Trees = append(d.Trees, Tree{f.Name, append([]string{}, memory.Path(v, d.ID)...)})
		}
	}
}

func (d *Details) readTicklites(a *state.Access) {
	for _, kind := range a.World.Kinds() {
		if kind.Service {
			continue
		}
		for _, id := range owned(a, kind, d.ID) {
			if len(d.Ticklites) == MaxTicklites {
				d.MoreTicklites++
				continue
			}
			in, _ := kind.Instance(a, id)
			t := Ticklite{Kind: kind.Name, ID: id, Every: in.Every, Fields: valueText(kind.Schema, in.Fields)}
			if in.For != 0 {
				t.Ends = d.Tick + cadence.Tick(in.For)
			}
			d.Ticklites = append(d.Ticklites, t)
		}
	}
}

func owned(a *state.Access, kind state.Kind, owner entity.ID) (ids []uint64) {
	if owner != 0 {
		return kind.OwnedIDs(a, owner)
	}
	for _, id := range kind.IDs(a) {
		if in, _ := kind.Instance(a, id); in.Owner == 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func valueText(schema *codec.Type, data []byte) string {
	if len(data) <= MaxValue {
		if text, err := codec.ToJSON(schema, data); err == nil {
			return string(text)
		}
	}
	return fmt.Sprintf(`"(%d bytes: too large to show)"`, len(data))
}

func bodyFields(b *physics.Body) []Field {
	vec := func(v fixed.Vec) string { return fmt.Sprintf("[%v,%v]", v.X, v.Y) }
	return []Field{
		{"type", `"` + b.Type.String() + `"`},
		{"position", vec(b.Position)},
		{"angle", b.Angle.String()},
		{"velocity", vec(b.Velocity)},
		{"spin", b.Spin.String()},
		{"mass", b.Mass.String()},
		{"asleep", fmt.Sprint(b.Asleep)},
	}
}

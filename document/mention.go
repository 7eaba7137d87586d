package document

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/codec"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/sheet"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/ticklite"
)

// dead is written for an entity or ticklite that has ended, since rules often take
// "none" for a default. It loads as the last id of each sort, which no game reaches.
const (
	dead         = "dead"
	deadEntity   = entity.ID(entity.Max-1)<<32 | math.MaxInt32
	deadTicklite = math.MaxInt64
)

// mention is a sort of value that means something only in its own simulation.
type mention uint8

const (
	ofTick mention = iota + 1
	ofTicklite
	ofTag
)

// mentions has the parts of a game's schemas that are such values.
type mentions map[*codec.Type]mention

func (m mentions) add(schema *codec.Type, goType reflect.Type) {
	if goType != nil {
		m.find(schema, sheet.TypesOf(schema, goType))
	}
}

func (m mentions) find(t *codec.Type, types sheet.Types) {
	switch types[t] {
	case reflect.TypeFor[cadence.Tick]():
		m[t] = ofTick
	case reflect.TypeFor[ticklite.ID]():
		m[t] = ofTicklite
	case reflect.TypeFor[attributes.Tag]():
		m[t] = ofTag
	}
	if t.Elem() != nil {
		m.find(t.Elem(), types)
	}
	for _, f := range t.Fields() {
		m.find(f.Type, types)
	}
}

// shifts reports whether a value of t can hold a tick or a ticklite's id.
func (m mentions) shifts(t *codec.Type) bool {
	return m[t] == ofTick || m[t] == ofTicklite || t.Elem() != nil && m.shifts(t.Elem()) ||
		slices.ContainsFunc(t.Fields(), func(f codec.Field) bool { return m.shifts(f.Type) })
}

// path names a labelled ticklite, whose label is unique only in its owner and kind.
func path(owner, kind, key string) string { return owner + "/" + kind + "/" + key }

// portable rewrites a value's JSON so that its ticks and ticklites hold in any world.
func (e *exporter) portable(t *codec.Type, v *jsonfile.Value) string {
	text := string(v.JSON())
	if !e.mentions.shifts(t) || text == "0" {
		return text
	}
	switch t.Kind() {
	case codec.KindInt64:
		tick, _ := strconv.ParseInt(text, 10, 64)
		if ahead := tick - int64(e.now); ahead < 0 {
			return quote(strconv.FormatInt(ahead, 10))
		}
		return quote("+" + strconv.FormatInt(tick-int64(e.now), 10))
	case codec.KindUint64:
		id, _ := serial(text)
		return e.tickliteName(id)
	case codec.KindStruct:
		fields, parts := t.Fields(), []string{}
		for i, m := range v.Object().Members {
			parts = append(parts, quote(m.Key())+":"+e.portable(fields[i].Type, m))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case codec.KindGrid:
		o := v.Object()
		cells := list(o.Get("cells").Items(jsonfile.MaxValues), func(cell *jsonfile.Value) string {
			p := cell.Items(3)
			return "[" + string(p[0].JSON()) + "," + string(p[1].JSON()) + "," + e.portable(t.Elem(), p[2]) + "]"
		})
		return `{"width":` + string(o.Get("width").JSON()) + `,"height":` + string(o.Get("height").JSON()) + `,"cells":` + cells + "}"
	}
	return list(v.Items(codec.MaxList), func(item *jsonfile.Value) string { return e.portable(t.Elem(), item) })
}

// tickliteName returns the JSON of an id that is not zero.
func (e *exporter) tickliteName(id uint64) string {
	if path, inside := e.paths[id]; inside {
		return quote(path)
	}
	running := func(k state.Kind) bool {
		_, ok := k.Instance(e.Access, id)
		return ok
	}
	if slices.ContainsFunc(e.World.Kinds(), running) {
		return strconv.FormatUint(id, 10)
	}
	return quote(dead)
}

// tick reads one that is counted from now. The sum wraps, as the difference did.
func (p *planner) tick(v *jsonfile.Value) uint64 {
	text := v.Text()
	ahead, err := strconv.ParseInt(text, 10, 64)
	if err != nil || text[0] != '+' && text[0] != '-' {
		v.Failf(`%.40q is not a tick: write a number, or count from now as in "+30" or "-5"`, text)
	}
	return uint64(int64(p.now) + ahead)
}

// tickliteID reads a mention of a ticklite. Until a plan has counted the new ones, it
// gives stand-ins for their ids.
func (p *planner) tickliteID(v *jsonfile.Value) uint64 {
	var id uint64
	var name string
	if v.Kind() == jsonfile.String {
		if name = v.Text(); name == dead {
			return deadTicklite
		}
	} else if id = v.Uint64(0, math.MaxUint64); id == 0 || !p.loading {
		return id
	} else {
		name = strconv.FormatUint(id, 10)
	}
	if known, ok := p.known[name]; ok {
		return known
	}
	p.awaited = append(p.awaited, v)
	if id == 0 {
		return deadTicklite - uint64(len(p.awaited))
	}
	return id
}

func (p *planner) refuseUnknownTicklites() {
	for _, v := range p.awaited {
		if v.Kind() == jsonfile.String && p.begun[v.Text()] == 0 {
			v.Failf(`%.80q is no ticklite of this document: write its owner, kind and label, as in "#cart/burn/#0", or an id, or %q`, v.Text(), dead)
		}
	}
}

// tag reads "set/tag", or the struct that Export writes.
func (p *planner) tag(dst []byte, t *codec.Type, old []byte, v *jsonfile.Value) []byte {
	start := len(dst)
	if v.Kind() == jsonfile.String {
		dst = p.value(dst, t.Fields()[0].Type, nil, v)
	} else {
		dst = p.structure(dst, t, old, v)
	}
	if name := string(dst[min(len(dst), start+t.Size()):]); name != "" && !p.World.HasTag(name) {
		p.sections[1].suggest(v, name)
	}
	return dst
}

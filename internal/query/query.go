// Package query answers physics queries that are written in JSON.
//
// [Read] checks one, and [Query.Answer] asks it of a view.
package query

import (
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/shapejson"
	"github.com/shadowtick/shadowtick/physics"
)

const maxIgnored = 64

type op int

const (
	opCast op = iota
	opOverlap
	opNearest
	opBounds
)

// wanted is which hits a cast reports.
type wanted int

const (
	closestHit wanted = iota
	anyHit
	allHits
)

// Query is a cast, an overlap or a search for the nearest shapes. It can be asked
// of any number of views, from any goroutine.
type Query struct {
	op       op
	from, to fixed.Vec // also an overlap's position, a search's point, or a box's corners
	reach    fixed.Q32 // a cast's radius, or how far a search looks
	angle    fixed.Q32
	shape    physics.ShapeDef // zero for the cast of a ray or circle
	hits     wanted
	k        int // 0 for the one nearest shape
	filter   physics.Filter
	ignore   []string // names or ids, for filter.Ignore
}

// Read reads a query, and records its problems in v. Ask it only if v is sound.
func Read(v *jsonfile.Value) Query {
	o := v.Object()
	allow := func(keys ...string) {
		o.Only(slices.Concat([]string{"op"}, keys, []string{"layers", "sensors", "ignore"})...)
	}
	point := func(key string) fixed.Vec { return o.Get(key).Need("[0, 0]").Vec(physics.MaxPoint) }
	q := Query{op: op(o.Get("op").Need(`"cast"`).Choice("op", "cast", "overlap", "nearest", "bounds"))}
	switch q.op {
	case opCast:
		allow("from", "to", "radius", "shape", "angle", "hits", "skip_inside")
		q.from, q.to = point("from"), point("to")
		q.hits = wanted(max(0, o.Get("hits").Choice("choice of hits", "closest", "any", "all")))
		q.readCaster(o)
	case opOverlap:
		allow("position", "angle", "shape")
		q.from, q.angle = o.Get("position").Vec(physics.MaxPoint), shapejson.Angle(o.Get("angle"))
		q.shape = shapejson.Probe(o.Get("shape").Need(`{"kind": "circle", "radius": 1}`))
	case opNearest:
		allow("point", "within", "k", "skip_inside")
		q.from, q.reach = point("point"), o.Get("within").Q32(fixed.Max, 0, fixed.Max)
		q.k = o.Get("k").Int(1, physics.MaxNearest)
	case opBounds:
		allow("low", "high")
		if q.from, q.to = point("low"), point("high"); v.Sound() && (q.from.X > q.to.X || q.from.Y > q.to.Y) {
			o.Get("high").Failf("it is below or left of low: give the upper right corner")
		}
	default:
		return q
	}
	q.filter = readFilter(o)
	for _, name := range o.Get("ignore").Items(maxIgnored) {
		q.ignore = append(q.ignore, name.Text())
	}
	return q
}

func (q *Query) readCaster(o jsonfile.Object) {
	radius, shape := o.Get("radius"), o.Get("shape")
	q.reach, q.angle = radius.Q32(0, 0, physics.MaxExtent), shapejson.Angle(o.Get("angle"))
	if shape.Present() {
		q.shape = shapejson.Probe(shape)
		if radius.Present() {
			radius.Failf("the cast has a shape too: give only one")
		}
	}
}

func readFilter(o jsonfile.Object) physics.Filter {
	layers := o.Get("layers")
	f := physics.Filter{
		Layers:     shapejson.Layers(layers, 0),
		Sensors:    o.Get("sensors").Bool(false),
		SkipInside: o.Get("skip_inside").Bool(false),
	}
	if layers.Present() && f.Layers == 0 {
		layers.Failf("the list is empty: name a layer, or leave the key out to see them all")
	}
	return f
}

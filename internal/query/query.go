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

type op int

const (
	opCast op = iota
	opOverlap
	opNearest
)

// Query is a cast, an overlap or a search for the nearest shape. It can be asked
// of any number of views, from any goroutine.
type Query struct {
	op       op
	from, to fixed.Vec // from is also an overlap's position and a search's point
	reach    fixed.Q32 // a cast's radius, or how far a search looks
	angle    fixed.Q32
	shape    physics.ShapeDef
	filter   physics.Filter
}

// Read reads a query, and records its problems in v. Ask it only if v is sound.
func Read(v *jsonfile.Value) Query {
	o := v.Object()
	allow := func(keys ...string) { o.Only(slices.Concat([]string{"op"}, keys, []string{"layers", "sensors"})...) }
	point := func(key string) fixed.Vec { return o.Get(key).Need("[0, 0]").Vec(physics.MaxPoint) }
	q := Query{op: op(o.Get("op").Need(`"cast"`).Choice("op", "cast", "overlap", "nearest"))}
	switch q.op {
	case opCast:
		allow("from", "to", "radius", "skip_inside")
		q.from, q.to = point("from"), point("to")
		q.reach = o.Get("radius").Q32(0, 0, physics.MaxExtent)
	case opOverlap:
		allow("position", "angle", "shape")
		q.from, q.angle = o.Get("position").Vec(physics.MaxPoint), shapejson.Angle(o.Get("angle"))
		q.shape = shapejson.Probe(o.Get("shape").Need(`{"kind": "circle", "radius": 1}`))
	case opNearest:
		allow("point", "within", "skip_inside")
		q.from, q.reach = point("point"), o.Get("within").Q32(fixed.Max, 0, fixed.Max)
	default:
		return q
	}
	q.filter = readFilter(o)
	return q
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

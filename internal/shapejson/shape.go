// Package shapejson reads the bodies, shapes and layers that scenes, queries and
// the process protocol share.
package shapejson

import (
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/physics"
)

// Solid reads a shape of a body. If v is then sound, physics accepts the shape.
func Solid(v *jsonfile.Value) physics.ShapeDef {
	o := v.Object()
	d := geometry(o, physics.MinSize, "density", "friction", "restitution", "layers", "mask", "sensor")
	d.Density = o.Get("density").Q32(d.Density, 0, fixed.Max)
	d.Friction = o.Get("friction").Q32(d.Friction, 0, physics.MaxFriction)
	d.Restitution = o.Get("restitution").Q32(d.Restitution, 0, fixed.One)
	d.Layer = Layers(o.Get("layers"), d.Layer)
	d.Mask = Layers(o.Get("mask"), d.Mask)
	d.Sensor = o.Get("sensor").Bool(false)
	if v.Sound() {
		Blame(o, d.Check())
	}
	return d
}

// Probe reads the shape of a query, which has only geometry and may be a circle
// of radius 0. If v is then sound, Overlap accepts the shape.
func Probe(v *jsonfile.Value) physics.ShapeDef {
	o := v.Object()
	d := geometry(o, 0)
	d.Density = 0
	if v.Sound() && d.Kind != physics.KindCircle {
		Blame(o, d.Check())
	}
	return d
}

func geometry(o jsonfile.Object, leastRadius fixed.Q32, otherKeys ...string) physics.ShapeDef {
	allow := func(keys ...string) { o.Only(slices.Concat([]string{"kind"}, keys, otherKeys)...) }
	radius := func() fixed.Q32 { return o.Get("radius").Need("0.5").Q32(0, leastRadius, physics.MaxExtent) }
	end := func(key string) fixed.Vec { return o.Get(key).Need("[1, 0]").Vec(physics.MaxExtent) }
	kind := o.Get("kind").Need(`"circle"`).Choice("shape kind", "circle", "box", "capsule", "segment", "polygon")
	switch physics.KindCircle + physics.ShapeKind(kind) {
	case physics.KindCircle:
		allow("radius", "center")
		return physics.Circle(radius()).At(o.Get("center").Vec(physics.MaxExtent), 0)
	case physics.KindBox:
		allow("size", "center", "angle")
		size := o.Get("size").Need("[1, 1]").Vec(2 * physics.MaxExtent)
		return physics.Box(size.X, size.Y).At(o.Get("center").Vec(physics.MaxExtent), Angle(o.Get("angle")))
	case physics.KindCapsule:
		allow("a", "b", "radius")
		return physics.Capsule(end("a"), end("b"), radius())
	case physics.KindSegment:
		allow("a", "b")
		return physics.Segment(end("a"), end("b"))
	case physics.KindPolygon:
		allow("points")
		var points []fixed.Vec
		for _, p := range o.Get("points").Need("[[0, 0], [1, 0], [0, 1]]").Items(jsonfile.MaxValues) {
			points = append(points, p.Vec(physics.MaxExtent))
		}
		return physics.Polygon(points...)
	}
	allow("radius", "center", "size", "angle", "a", "b", "points")
	return physics.ShapeDef{}
}

// Angle reads radians.
func Angle(v *jsonfile.Value) fixed.Q32 { return v.Q32(0, fixed.Min, fixed.Max) }

// Layers reads a list of layer numbers. Layer n is the bit 1<<n.
func Layers(v *jsonfile.Value, fallback physics.Layers) (set physics.Layers) {
	if !v.Present() {
		return fallback
	}
	for _, layer := range v.Items(32) {
		set |= 1 << layer.Int(0, 31)
	}
	return set
}

// Blame records an error of a physics Check, if there is one. Those start with
// the field at fault, so it goes to the first key that its cause mentions.
func Blame(o jsonfile.Object, err error) {
	if err == nil {
		return
	}
	cause, _, _ := strings.Cut(err.Error(), ":")
	words := strings.Fields(cause)
	for i, word := range words {
		// Further on, "a" is the article and not a segment's end.
		if field := o.Get(word); field.Present() && (i == 0 || word != "a") {
			field.Failf("%s", strings.TrimPrefix(err.Error(), word+": "))
			return
		}
	}
	o.Value().Failf("%v", err)
}

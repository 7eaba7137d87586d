package abi

import (
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestQueriesAnswerAsInGo(t *testing.T) {
	h, v := yardView(t, stepYard(t, newYard(t, func(*ticklite.Writer) {}), 3))
	space, high, low, one := v.Physics(), fixed.V(0, 9), fixed.V(0, -9), fixed.One
	box, shapes := physics.Box(fixed.Int(12), one), make([]Shape, 2)
	shapes[1] = describeShape(0, &box)
	var queries []Query
	var want []Hit
	expect := func(q Query, hits ...physics.Hit) {
		for _, x := range hits {
			want = append(want, Hit{x.Body, x.Point, x.Normal, x.Fraction, x.Distance, uint32(len(queries)), uint32(x.Shape), flagIf(x.Inside, 1), 0})
		}
		queries = append(queries, q)
	}
	first := func(hit physics.Hit, found bool) physics.Hit {
		if !found {
			t.Fatalf("query %d should hit", len(queries))
		}
		return hit
	}
	var solid physics.Filter
	expect(Query{From: high, To: low}, first(space.Cast(high, low, 0, solid)))
	expect(Query{From: high, To: fixed.V(0, 20)})
	expect(Query{From: high, To: low, TicksAgo: 2}, first(space.At(1).Cast(high, low, 0, solid)))
	expect(Query{From: high, To: low, Radius: one, Ignore: yardBall}, first(space.Cast(high, low, one, physics.Filter{Ignore: []entity.ID{yardBall}})))
	expect(Query{From: high, To: low, Flags: Sensors, Most: 2}, space.CastAll(nil, high, low, 0, physics.Filter{Sensors: true})[:2]...)
	expect(Query{From: low, To: high, Flags: Sensors, Layers: 4}, first(space.Cast(low, high, 0, physics.Filter{Sensors: true, Layers: 4})))
	expect(Query{From: fixed.V(0, 1), To: low}, physics.Hit{Body: yardBall, Point: fixed.V(0, 1), Inside: true})
	expect(Query{From: fixed.V(0, 1), To: low, Flags: SkipInside}, first(space.Cast(fixed.V(0, 1), low, 0, physics.Filter{SkipInside: true})))
	expect(Query{From: high, To: low, Shape: 2, Angle: one / 8}, first(space.Sweep(box, one/8, high, low, solid)))
	expect(Query{From: high, To: low, Shape: 2, Most: 99}, space.SweepAll(nil, box, 0, high, low, solid)...)
	expect(Query{Kind: Nearest, From: high, Radius: fixed.Int(20)}, first(space.Nearest(high, fixed.Int(20), solid)))
	expect(Query{Kind: Nearest, From: high, Radius: fixed.Int(20), Most: 3}, space.NearestK(nil, high, fixed.Int(20), 3, solid)...)
	expect(Query{Kind: Overlap, Radius: one}, physics.Hit{Body: yardFloor}, physics.Hit{Body: yardBall})
	expect(Query{Kind: Overlap, From: fixed.V(0, 3), Shape: 2, Most: 1}, physics.Hit{Body: yardCrate})
	if got := askTwice(t, func(out Out[Hit]) error { return Ask(h, queries, shapes, out) }); !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	for words, q := range map[string]Query{
		"kind is 3": {Kind: 3}, "flags": {Flags: 4}, "the call has 2": {Shape: 3}, "st_shape_make": {Shape: 1}, "only one": {Shape: 2, Radius: 1},
		"from a point": {Kind: Nearest, Shape: 2}, "limit is 4096": {Kind: Nearest, Most: 1<<32 - 1}, "Lookback": {TicksAgo: 1<<32 - 1},
		"radius": {Radius: -1}, "query 1: ": {To: fixed.Vec{X: -1 << 63}},
	} {
		refusedWith(t, Ask(h, []Query{{}, q}, shapes, Out[Hit]{Needed: new(uint32)}), Invalid, words)
	}
}

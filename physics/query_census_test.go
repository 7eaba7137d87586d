package physics_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/physics"
)

// question is the arguments of one query of each kind.
type question struct {
	filter                physics.Filter
	from, to              fixed.Vec
	radius, angle, within fixed.Q32
	probe                 physics.ShapeDef
	k                     int
}

// answers has every list that a question gives.
type answers struct {
	cast, sweep, nearest []physics.Hit
	overlap, bounds      []entity.ID
}

func (q *question) corners() (low, high fixed.Vec) {
	return q.from, q.from.Add(fixed.Vec{X: q.within, Y: q.radius})
}

// answer tries every shape in id order, and sorts stably.
func (c *census) answer(q *question) (a answers) {
	f, by := q.filter, q.to.Sub(q.from)
	hull, pose, ray := hullOf(q.probe), geom.Pose{Position: q.from, Rot: fixed.Rotation(q.angle)}, geom.NewRay(q.from, by, q.radius)
	low, high := q.corners()
	for i := range c.shapes {
		p := &c.shapes[i]
		if f.Layers != 0 && p.Layer&f.Layers == 0 || p.Sensor && !f.Sensors || slices.Contains(f.Ignore, p.body.ID) {
			continue
		}
		keep := func(hit geom.Hit, ok bool) []physics.Hit {
			if !ok || f.SkipInside && hit.Inside {
				return nil
			}
			return []physics.Hit{{
				Body: p.body.ID, Shape: p.number, Point: hit.Point, Normal: hit.Normal,
				Fraction: hit.Fraction, Distance: by.Len().Mul(hit.Fraction), Inside: hit.Inside,
			}}
		}
		a.cast = append(a.cast, keep(ray.Cast(&p.hull, p.pose))...)
		a.sweep = append(a.sweep, keep(geom.Cast(&hull, pose, by, &p.hull, p.pose))...)
		if d, point := geom.PointDistance(&p.hull, p.pose, q.from); d <= q.within && (!f.SkipInside || d > 0) {
			a.nearest = append(a.nearest, physics.Hit{Body: p.body.ID, Shape: p.number, Point: point, Normal: q.from.Sub(point).Unit(), Distance: d, Inside: d == 0})
		}
		if geom.Overlap(&hull, pose, &p.hull, p.pose) {
			a.overlap = append(a.overlap, p.body.ID)
		}
		if p.hull.Bounds(p.pose).Overlaps(geom.Box{Min: low, Max: high}) {
			a.bounds = append(a.bounds, p.body.ID)
		}
	}
	for _, hits := range [][]physics.Hit{a.cast, a.sweep, a.nearest} {
		slices.SortStableFunc(hits, func(x, y physics.Hit) int {
			return cmp.Or(cmp.Compare(x.Fraction, y.Fraction), cmp.Compare(x.Distance, y.Distance))
		})
	}
	seen := map[entity.ID]int{}
	a.nearest = slices.DeleteFunc(a.nearest, func(h physics.Hit) bool { seen[h.Body]++; return seen[h.Body] > 1 })
	return answers{a.cast, a.sweep, a.nearest[:min(q.k, len(a.nearest))], slices.Compact(a.overlap), slices.Compact(a.bounds)}
}

func sameList[T comparable](t *testing.T, query string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s = %+v, want %+v", query, got, want)
	}
}

func (c *census) checkQueries(t *testing.T, s physics.Space, r *fixed.Rand) {
	t.Helper()
	q := question{
		filter: physics.Filter{Layers: physics.Layers(r.IntN(4)), Sensors: r.Chance(one / 2), SkipInside: r.Chance(one / 2)},
		from:   randomPoint(r, 10), to: randomPoint(r, 10), probe: randomShape(r), k: 1 + r.IntN(5),
		radius: fixed.Q32(r.IntN(3)) * one / 4, angle: r.Between(-4*one, 4*one), within: r.Between(0, 5*one),
	}
	if len(c.bodies) > 0 {
		q.filter.Ignore = []entity.ID{c.bodies[r.IntN(len(c.bodies))].ID}
	}
	want, f := c.answer(&q), q.filter
	listed := func(hit physics.Hit, ok bool) []physics.Hit {
		if !ok {
			return nil
		}
		return []physics.Hit{hit}
	}
	head := func(hits []physics.Hit) []physics.Hit { return hits[:min(1, len(hits))] }
	low, high := q.corners()

	sameList(t, "Cast", listed(s.Cast(q.from, q.to, q.radius, f)), head(want.cast))
	sameList(t, "CastAll", s.CastAll(nil, q.from, q.to, q.radius, f), want.cast)
	sameList(t, "Sweep", listed(s.Sweep(q.probe, q.angle, q.from, q.to, f)), head(want.sweep))
	sameList(t, "SweepAll", s.SweepAll(nil, q.probe, q.angle, q.from, q.to, f), want.sweep)
	sameList(t, "CastAny and SweepAny",
		[]bool{s.CastAny(q.from, q.to, q.radius, f), s.SweepAny(q.probe, q.angle, q.from, q.to, f)}, []bool{len(want.cast) > 0, len(want.sweep) > 0})
	sameList(t, "Nearest", listed(s.Nearest(q.from, q.within, f)), head(want.nearest))
	sameList(t, "NearestK", s.NearestK(make([]physics.Hit, 1), q.from, q.within, q.k, f)[1:], want.nearest)
	sameList(t, "Overlap", s.Overlap(nil, q.probe, q.from, q.angle, f), want.overlap)
	sameList(t, "OverlapBounds", s.OverlapBounds(nil, low, high, f), want.bounds)
}

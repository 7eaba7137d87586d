package abi

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/peek"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
)

// Ask is st_ask.
func Ask(h View, queries []Query, shapes []Shape, out Out[Hit]) error {
	return reading(h, func(a *state.Access) error {
		s, list := takeScratch(), filler[Hit]{out: out}
		defer s.release()
		for i := 0; i < len(queries) && list.count <= MaxResult; i++ {
			q := &queries[i]
			if err := s.answer(a, q, shapes); err != nil {
				return fmt.Errorf("query %d: %w", i, err)
			}
			for _, id := range atMost(s.ids, q.Most) {
				list.add(Hit{Body: id, Query: uint32(i)})
			}
			for _, hit := range atMost(s.hits, q.Most) {
				list.add(Hit{
					Body: hit.Body, Point: hit.Point, Normal: hit.Normal, Fraction: hit.Fraction, Distance: hit.Distance,
					Query: uint32(i), Shape: uint32(hit.Shape), Inside: flagIf(hit.Inside, 1),
				})
			}
		}
		return list.finish()
	})
}

// atMost takes 0 for no bound.
func atMost[T any](items []T, most uint32) []T {
	if most != 0 && int64(most) < int64(len(items)) {
		return items[:most]
	}
	return items
}

func (q *Query) check(shapes int) error {
	switch {
	case q.Kind > Nearest:
		return fmt.Errorf("its kind is %d: use ST_CAST, ST_OVERLAP or ST_NEAREST", q.Kind)
	case q.Flags&^(Sensors|SkipInside) != 0:
		return fmt.Errorf("its flags are %#x: use ST_SENSORS and ST_SKIP_INSIDE", q.Flags)
	case int64(q.Shape) > int64(shapes):
		return fmt.Errorf("its shape is %d, and the call has %d: count them from 1", q.Shape, shapes)
	case q.Shape != 0 && q.Kind == Nearest:
		return errors.New("ST_NEAREST looks from a point: leave its shape 0")
	case q.Shape != 0 && q.Radius != 0:
		return errors.New("it has both a shape and a radius: give only one")
	case q.Kind == Nearest && q.Most > physics.MaxNearest:
		return fmt.Errorf("it wants the %d nearest: the limit is %d", q.Most, physics.MaxNearest)
	}
	return nil
}

// answer leaves the bodies of an overlap in s.ids, and the hits of another query in s.hits.
func (s *scratch) answer(a *state.Access, q *Query, shapes []Shape) (err error) {
	defer catch(&err)
	if err := q.check(len(shapes)); err != nil {
		return err
	}
	space := peek.Space(a)
	if q.TicksAgo != 0 {
		space = space.At(a.Tick - cadence.Tick(q.TicksAgo))
	}
	f := physics.Filter{Layers: physics.Layers(q.Layers), Sensors: q.Flags&Sensors != 0, SkipInside: q.Flags&SkipInside != 0}
	if s.ignore[0] = q.Ignore; q.Ignore != 0 {
		f.Ignore = s.ignore[:]
	}
	s.hits, s.ids = s.hits[:0], s.ids[:0]
	if q.Shape != 0 {
		return s.answerForShape(space, q, &shapes[q.Shape-1], f)
	}
	switch several := q.Most > 1; {
	case q.Kind == Overlap:
		s.ids = space.Overlap(s.ids, physics.Circle(q.Radius), q.From, q.Angle, f)
	case q.Kind == Nearest && several:
		s.hits = space.NearestK(s.hits, q.From, q.Radius, int(q.Most), f)
	case q.Kind == Nearest:
		s.keep(space.Nearest(q.From, q.Radius, f))
	case several:
		s.hits = space.CastAll(s.hits, q.From, q.To, q.Radius, f)
	default:
		s.keep(space.Cast(q.From, q.To, q.Radius, f))
	}
	return nil
}

func (s *scratch) answerForShape(space physics.Space, q *Query, shape *Shape, f physics.Filter) error {
	def, err := shape.def()
	switch {
	case err != nil:
		return err
	case q.Kind == Overlap:
		s.ids = space.Overlap(s.ids, def, q.From, q.Angle, f)
	case q.Most > 1:
		s.hits = space.SweepAll(s.hits, def, q.Angle, q.From, q.To, f)
	default:
		s.keep(space.Sweep(def, q.Angle, q.From, q.To, f))
	}
	return nil
}

func (s *scratch) keep(hit physics.Hit, found bool) {
	if found {
		s.hits = append(s.hits, hit)
	}
}

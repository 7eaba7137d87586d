package query

import (
	"fmt"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

// Refusal stands in for the answer to a query that could not be read.
type Refusal struct {
	Error string `json:"error"`
}

type verdict struct {
	Hit bool `json:"hit"`
}

type castHit struct {
	Hit      bool      `json:"hit"`
	Body     string    `json:"body"`
	Fraction fixed.Q32 `json:"fraction"`
	Point    fixed.Vec `json:"point"`
	Normal   fixed.Vec `json:"normal"`
	Inside   bool      `json:"inside"`
}

type nearestHit struct {
	Hit      bool      `json:"hit"`
	Body     string    `json:"body"`
	Distance fixed.Q32 `json:"distance"`
	Point    fixed.Vec `json:"point"`
}

type hitList struct {
	Hits []any `json:"hits"`
}

type overlaps struct {
	Bodies []string `json:"bodies"`
}

// Answer returns a value for encoding/json. label gives the text for a body. The
// only error is a name to ignore that no body has.
func (q Query) Answer(space physics.Space, label func(entity.ID) string) (_ any, err error) {
	if q.filter.Ignore, err = resolve(q.ignore, space, label); err != nil {
		return nil, err
	}
	switch q.op {
	case opCast:
		if q.hits == anyHit {
			return verdict{q.castAny(space)}, nil
		}
		return present(q.cast(space), q.hits == allHits, func(h physics.Hit) any {
			return castHit{true, label(h.Body), h.Fraction, h.Point, h.Normal, h.Inside}
		}), nil
	case opNearest:
		return present(space.NearestK(nil, q.from, q.reach, max(q.k, 1), q.filter), q.k > 0, func(h physics.Hit) any {
			return nearestHit{true, label(h.Body), h.Distance, h.Point}
		}), nil
	case opBounds:
		return labelled(space.OverlapBounds(nil, q.from, q.to, q.filter), label), nil
	default:
		return labelled(space.Overlap(nil, q.shape, q.from, q.angle, q.filter), label), nil
	}
}

func (q *Query) castAny(space physics.Space) bool {
	if q.shape.Kind != 0 {
		return space.SweepAny(q.shape, q.angle, q.from, q.to, q.filter)
	}
	return space.CastAny(q.from, q.to, q.reach, q.filter)
}

func (q *Query) cast(space physics.Space) []physics.Hit {
	var hit physics.Hit
	switch swept := q.shape.Kind != 0; {
	case q.hits == allHits && swept:
		return space.SweepAll(nil, q.shape, q.angle, q.from, q.to, q.filter)
	case q.hits == allHits:
		return space.CastAll(nil, q.from, q.to, q.reach, q.filter)
	case swept:
		hit, _ = space.Sweep(q.shape, q.angle, q.from, q.to, q.filter)
	default:
		hit, _ = space.Cast(q.from, q.to, q.reach, q.filter)
	}
	if hit.Body == 0 {
		return nil
	}
	return []physics.Hit{hit}
}

func present(hits []physics.Hit, asList bool, show func(physics.Hit) any) any {
	shown := []any{}
	for _, h := range hits {
		shown = append(shown, show(h))
	}
	switch {
	case asList:
		return hitList{shown}
	case len(shown) == 0:
		return verdict{}
	default:
		return shown[0]
	}
}

func labelled(ids []entity.ID, label func(entity.ID) string) overlaps {
	bodies := []string{}
	for _, id := range ids {
		bodies = append(bodies, label(id))
	}
	return overlaps{bodies}
}

// resolve turns the text of ids, and the labels of bodies, into ids.
func resolve(names []string, space physics.Space, label func(entity.ID) string) ([]entity.ID, error) {
	ids := make([]entity.ID, len(names))
	for i, name := range names {
		if ids[i].UnmarshalText([]byte(name)) == nil {
			continue
		}
		for body := range space.Bodies() {
			if label(body.ID) == name {
				ids[i] = body.ID
				break
			}
		}
		if ids[i] == 0 {
			return nil, fmt.Errorf(`ignore: no body is called %.128q: give a body's name, or an id such as "12v1"`, name)
		}
	}
	return ids, nil
}

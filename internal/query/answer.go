package query

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/shadow"
)

// Refusal stands in for the answer to a query that could not be read.
type Refusal struct {
	Error string `json:"error"`
}

type miss struct {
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

type overlaps struct {
	Bodies []string `json:"bodies"`
}

// Answer returns a value for encoding/json. label gives the text for a body.
func (q Query) Answer(view *shadow.View, label func(entity.ID) string) any {
	space := view.Physics()
	switch q.op {
	case opCast:
		if h, ok := space.Cast(q.from, q.to, q.reach, q.filter); ok {
			return castHit{true, label(h.Body), h.Fraction, h.Point, h.Normal, h.Inside}
		}
	case opNearest:
		if h, ok := space.Nearest(q.from, q.reach, q.filter); ok {
			return nearestHit{true, label(h.Body), h.Distance, h.Point}
		}
	case opOverlap:
		bodies := []string{}
		for _, id := range space.Overlap(nil, q.shape, q.from, q.angle, q.filter) {
			bodies = append(bodies, label(id))
		}
		return overlaps{bodies}
	}
	return miss{}
}

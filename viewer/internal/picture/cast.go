package picture

import (
	"cmp"
	"fmt"
	"math"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
)

// CastQuery is the body of a call of cast, less what chooses the views.
type CastQuery struct {
	From []float64 `json:"from"`
	To   []float64 `json:"to"`
}

// Hits is what one ray met in each of two views.
type Hits struct {
	Present Hit `json:"present"`
	Shadow  Hit `json:"shadow"`
}

// Hit has a Contact only if the ray met something.
type Hit struct {
	Tick cadence.Tick `json:"tick"`
	Hit  bool         `json:"hit"`
	*Contact
}

// Contact is the first solid shape on a ray.
type Contact struct {
	Body     entity.ID `json:"body"`
	Name     string    `json:"name"`
	Point    fixed.Vec `json:"point"`
	Normal   fixed.Vec `json:"normal"`
	Fraction fixed.Q32 `json:"fraction"`
	Inside   bool      `json:"inside"`
}

// Cast casts the same ray in both views.
func Cast(present, ghost *shadow.View, q CastQuery) (Hits, error) {
	from, fromErr := pointOf("from", q.From)
	to, toErr := pointOf("to", q.To)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return Hits{}, err
	}
	return Hits{cast(present, from, to), cast(ghost, from, to)}, nil
}

func cast(v *shadow.View, from, to fixed.Vec) Hit {
	h, ok := v.Physics().Cast(from, to, 0, physics.Filter{})
	if !ok {
		return Hit{Tick: v.Tick()}
	}
	return Hit{v.Tick(), true, &Contact{h.Body, Name(v, h.Body), h.Point, h.Normal, h.Fraction, h.Inside}}
}

func pointOf(key string, p []float64) (fixed.Vec, error) {
	if most := physics.MaxPoint.Float64(); len(p) != 2 || !(math.Abs(p[0]) <= most && math.Abs(p[1]) <= most) {
		return fixed.Vec{}, fmt.Errorf("%s is not a point in the world: give x and y, each within %v metres of 0", key, physics.MaxPoint)
	}
	return fixed.Vec{X: fixed.FromFloat64(p[0]), Y: fixed.FromFloat64(p[1])}, nil
}

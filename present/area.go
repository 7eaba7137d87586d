package present

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
)

// MaxRadius bounds the radii of an Area, in metres.
const MaxRadius = float64(int64(physics.MaxExtent / fixed.One))

// Area is a circle of interest that follows a body, such as a player's.
type Area struct {
	_ [0]func() // no == and no unnamed fields, so that any field can be added

	// Around is the entity at the centre. While it has no body the area is empty.
	Around entity.ID
	// A body enters when one of its shapes, solid or sensor, comes within Enter
	// metres, and leaves when none is within Leave. Leave is 1.1 times Enter by
	// default, so that a body on the edge does not flicker.
	Enter, Leave float64
	// Layers, if not zero, counts only the shapes on these layers.
	Layers physics.Layers
}

// WatchArea tells of each body that enters or leaves an area, the one at its centre
// included. A body that is removed leaves. In a frame, all leave before any enter.
func WatchArea(c *Scope, area Area, tell func(id entity.ID, inside bool)) error {
	area.Leave = cmp.Or(area.Leave, min(1.1*area.Enter, MaxRadius))
	if valid := area.Enter > 0 && area.Enter <= area.Leave && area.Leave <= MaxRadius; !valid {
		return fmt.Errorf("Area.Enter is %v and Leave is %v: use 0 < Enter <= Leave <= %v metres", area.Enter, area.Leave, MaxRadius)
	}
	var inside, near, kept []entity.ID // each in id order
	c.subscribe(func(_, after *shadow.View) {
		near, kept = area.within(near[:0], after, area.Enter), area.within(kept[:0], after, area.Leave)
		kept = slices.DeleteFunc(kept, func(id entity.ID) bool { return !holds(inside, id) && !holds(near, id) })
		for _, id := range inside {
			if !holds(kept, id) && c.open() {
				tell(id, false)
			}
		}
		for _, id := range kept {
			if !holds(inside, id) && c.open() {
				tell(id, true)
			}
		}
		inside, kept = kept, inside
	})
	return nil
}

func (a *Area) within(dst []entity.ID, v *shadow.View, radius float64) []entity.ID {
	if v == nil {
		return dst
	}
	centre, ok := v.Physics().Body(a.Around)
	if !ok {
		return dst
	}
	return v.Physics().Overlap(dst, physics.Circle(fixed.FromFloat64(radius)), centre.Position, 0, physics.Filter{Layers: a.Layers, Sensors: true})
}

func holds(sorted []entity.ID, id entity.ID) bool {
	_, found := slices.BinarySearch(sorted, id)
	return found
}

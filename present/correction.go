package present

import (
	"math"
	"slices"

	"github.com/shadowtick/shadowtick/internal/pose"
	"github.com/shadowtick/shadowtick/internal/store"
)

// negligible is the offset, in metres and radians, below which a correction ends.
const negligible = 1e-4

// corrections are how far each body is still drawn from its true place, because a
// rollback moved it.
type corrections struct {
	offsets []Transform // by slot; the ID is zero where there is none
	active  []int
	pages   []int // scratch
}

func (c *corrections) apply(t *Transform) {
	if slot := t.ID.Slot(); slot < len(c.offsets) && c.offsets[slot].ID == t.ID {
		o := &c.offsets[slot]
		t.X, t.Y, t.Angle = t.X+o.X, t.Y+o.Y, wrap(t.Angle+o.Angle)
	}
}

// absorb takes up the difference between one moment as it was shown and as it now
// is. Bodies past serial were added in the steps that were taken again.
func (c *corrections) absorb(shown, actual tween, serial uint32) {
	bodies := pose.Of(actual.to.access)
	c.pages = bodies.ChangedPoses(c.pages[:0], shown.from.access, actual.from.access)
	c.pages = bodies.ChangedPoses(c.pages, shown.to.access, actual.to.access)
	slices.Sort(c.pages)
	for _, index := range slices.Compact(c.pages) {
		old, now := shown.page(index), actual.page(index)
		for row := range store.PageRows {
			var was, is Transform
			if !old.read(row, &was) || !now.read(row, &is) || was.ID != is.ID || was == is {
				continue
			}
			// An id that was handed out again may now be another thing altogether.
			placed := old.is.Teleports != now.is.Teleports || max(old.is.Serial, now.is.Serial) > serial
			if !placed || math.Hypot(was.X-is.X, was.Y-is.Y) <= shown.teleport {
				c.add(Transform{is.ID, was.X - is.X, was.Y - is.Y, was.Angle - is.Angle})
			}
		}
	}
}

func (c *corrections) add(offset Transform) {
	slot := offset.ID.Slot()
	if missing := slot + 1 - len(c.offsets); missing > 0 {
		c.offsets = append(c.offsets, make([]Transform, missing)...)
	}
	o := &c.offsets[slot]
	if o.ID == 0 {
		c.active = append(c.active, slot)
	}
	if o.ID != offset.ID {
		*o = Transform{ID: offset.ID}
	}
	o.X, o.Y, o.Angle = o.X+offset.X, o.Y+offset.Y, wrap(o.Angle+offset.Angle)
}

// fade keeps a part of every offset.
func (c *corrections) fade(keep float64) {
	c.active = slices.DeleteFunc(c.active, func(slot int) bool {
		o := &c.offsets[slot]
		o.X, o.Y, o.Angle = o.X*keep, o.Y*keep, o.Angle*keep
		if max(math.Abs(o.X), math.Abs(o.Y), math.Abs(o.Angle)) < negligible {
			*o = Transform{}
		}
		return o.ID == 0
	})
}

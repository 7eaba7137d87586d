package physics

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/pose"
	"github.com/shadowtick/shadowtick/internal/state"
)

func (w *world) Hull(a *state.Access, id entity.ID) *geom.Hull {
	if shape := w.firstSolid(spaceOf(a), id); shape != nil {
		return &shape.Hull
	}
	return nil
}

func (w *world) Obstacles(a *state.Access, id entity.ID, box geom.Box) (found pose.Obstacles) {
	own, scene := w.firstSolid(spaceOf(a), id), sceneryOf(spaceOf(a))
	if own == nil {
		return found
	}
	scene.tree.Overlap(boxtree.Quantize(box), func(item uint32) bool {
		other := scene.shapes.At(int(item))
		if other.Body != id && !other.Sensor && own.Layer&other.Mask != 0 && other.Layer&own.Mask != 0 &&
			other.Hull.Bounds(scene.pose(other)).Overlaps(box) {
			found.Add(pose.Obstacle{Body: other.Body, Shape: uint16(other.Number), Layer: uint32(other.Layer), Hull: &other.Hull})
		}
		return true
	})
	return found
}

func (w *world) firstSolid(s Space, id entity.ID) *shapeRow {
	body := w.body(s.at, id)
	if body == nil {
		return nil
	}
	for next := body.FirstShape; next != 0; {
		shape := w.shapes.In(s.at).At(next.row())
		if !shape.Sensor {
			return shape
		}
		next = shape.Next
	}
	return nil
}

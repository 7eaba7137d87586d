package physics

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// HullOf is for the runtime. It returns the first solid shape of a body, or nil.
// The hull must not be changed, or kept past the next write.
func HullOf(s Space, id entity.ID) *geom.Hull {
	if shape := worldOf(s).firstSolid(s, id); shape != nil {
		return &shape.Hull
	}
	return nil
}

// ObstaclesOf is for the runtime. It visits, in no fixed order, the solid shapes of
// other bodies whose bounds touch a box and that can meet the shape of HullOf.
func ObstaclesOf(s Space, id entity.ID, box geom.Box, visit func(entity.ID, ShapeNumber, Layers, *geom.Hull)) {
	own, scene := worldOf(s).firstSolid(s, id), sceneryOf(s)
	if own == nil {
		return
	}
	scene.tree.Overlap(boxtree.Quantize(box), func(item uint32) bool {
		other := scene.shapes.At(int(item))
		if other.Body != id && !other.Sensor && own.Layer&other.Mask != 0 && other.Layer&own.Mask != 0 &&
			other.Hull.Bounds(scene.pose(other)).Overlaps(box) {
			visit(other.Body, other.Number, other.Layer, &other.Hull)
		}
		return true
	})
}

func (w *World) firstSolid(s Space, id entity.ID) *shapeRow {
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

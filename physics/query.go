package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/boxtree"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/store"
)

// Filter chooses the shapes that a query sees. The zero value sees every solid one.
type Filter struct {
	// Layers, if not zero, keeps only the shapes whose Layer shares a bit with it.
	Layers Layers
	// Sensors includes sensors too.
	Sensors bool
	// SkipInside leaves out a shape that a cast starts in, or that holds the
	// point given to Nearest. Overlaps ignore it.
	SkipInside bool
	// Ignore lists bodies to leave out, such as the caller's own.
	Ignore []entity.ID
}

func (f *Filter) sees(shape *shapeRow) bool {
	return (f.Layers == 0 || f.Layers&shape.Layer != 0) && (f.Sensors || !shape.Sensor) && !slices.Contains(f.Ignore, shape.Body)
}

// Hit is a shape that a cast, a sweep or a search for the nearest found.
type Hit struct {
	Body  entity.ID
	Shape ShapeNumber
	// Point is on the shape's surface, and Normal points out of it.
	Point, Normal fixed.Vec
	// Fraction is how much of a cast comes before the hit, from 0 to 1. Distance
	// is the same in metres, or for Nearest how far away Point is.
	Fraction, Distance fixed.Q32
	// Inside means that the query starts in or on the shape. Point is then the
	// start, and Normal, Fraction and Distance are zero.
	Inside bool
}

// byID breaks a tie between two hits.
func byID(a, b *Hit) int {
	if a.Body != b.Body {
		return cmp.Compare(a.Body, b.Body)
	}
	return cmp.Compare(a.Shape, b.Shape)
}

// scenery is the version of the tables that a query reads.
type scenery struct {
	tree      boxtree.Index
	shapes    store.Rows[shapeRow]
	positions store.Rows[fixed.Vec]
	turning   store.Rows[turningRow]
}

func sceneryOf(s Space) scenery {
	w := worldOf(s)
	return scenery{w.tree.In(s.at), w.shapes.In(s.at), w.positions.In(s.at), w.turning.In(s.at)}
}

// pose spares a round shape the fetch of a rotation that makes no difference to it.
func (s *scenery) pose(shape *shapeRow) geom.Pose {
	slot := shape.Body.Slot()
	if shape.round() {
		return geom.Pose{Position: *s.positions.At(slot), Rot: fixed.Rot{Cos: fixed.One}}
	}
	return geom.Pose{Position: *s.positions.At(slot), Rot: s.turning.At(slot).Rot}
}

func mustBeValid(query string, err error) {
	if err != nil {
		panic(fmt.Errorf("physics.Space.%s: %w", query, err))
	}
}

package solve

import (
	"iter"
	"slices"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

// seamGap, about a quarter of a millimetre, is how near a corner must be to
// another piece's outline to count as on it.
const seamGap = fixed.One >> 12

// ground lists the pieces that each shape is paired with. Its indexes count from
// 1, so that 0 is none.
type ground struct {
	shapes []groundShape // follows the frame's, or is empty if there can be no seam
	links  []link
	pieces []piece
}

type groundShape struct {
	firstLink, piece int32
	isPiece          bool
}

type link struct{ shape, next int32 }

// piece is a segment or polygon of the ground, placed in the world.
type piece struct {
	geom.Hull
	box geom.Box
	// group is the body of a piece that is dynamic, and -1 for all the others.
	group int32
}

// Link lets Collide treat pieces of ground that meet as one surface. Call it
// whenever the pairs or the poses have changed.
//
// A piece is a segment, or a polygon on a body that is not dynamic. Pieces on a
// dynamic body join only each other. A shape that is near a seam is paired with
// the pieces on both sides, so the frame's own pairs show every seam that matters.
func (f *Frame) Link() {
	g := &f.ground
	g.shapes, g.links, g.pieces = slices.Grow(g.shapes[:0], len(f.Shapes))[:len(f.Shapes)], g.links[:0], g.pieces[:0]
	pieces := 0
	for i, s := range f.Shapes {
		isPiece := s.Hull.Radius == 0 && (s.Hull.Count == 2 || s.Hull.Count > 2 && !f.Bodies[s.Body].Dynamic)
		g.shapes[i] = groundShape{isPiece: isPiece}
		if isPiece {
			pieces++
		}
	}
	if pieces < 2 {
		g.shapes = g.shapes[:0]
		return
	}
	for i := range f.Pairs {
		under, rider, ok := f.roles(&f.Pairs[i])
		if !ok {
			continue
		}
		first := &g.shapes[rider].firstLink
		if *first != 0 {
			f.place(under)
			f.place(g.links[*first-1].shape)
		}
		g.links = append(g.links, link{under, *first})
		*first = int32(len(g.links))
	}
}

// roles says which shape of a pair is the ground, and which rides on it.
func (f *Frame) roles(p *Pair) (under, rider int32, ok bool) {
	a, b := f.ground.shapes[p.A].isPiece, f.ground.shapes[p.B].isPiece
	if a && b {
		a, b = !f.Bodies[f.Shapes[p.A].Body].Dynamic, !f.Bodies[f.Shapes[p.B].Body].Dynamic
	}
	if a {
		return p.A, p.B, true
	}
	return p.B, p.A, b
}

func (f *Frame) place(shape int32) {
	g := &f.ground
	if g.shapes[shape].piece != 0 {
		return
	}
	s := f.Shapes[shape]
	body := &f.Bodies[s.Body]
	p := piece{Hull: placed(s.Hull, body.Pose), box: s.Hull.Bounds(body.Pose).Grow(seamGap), group: -1}
	if body.Dynamic {
		p.group = s.Body
	}
	g.pieces = append(g.pieces, p)
	g.shapes[shape].piece = int32(len(g.pieces))
}

func placed(local *geom.Hull, pose geom.Pose) geom.Hull {
	h := geom.Hull{Count: local.Count, Radius: local.Radius}
	for i := range local.Count {
		h.Points[i], h.Normals[i] = pose.Apply(local.Points[i]), pose.Rot.Apply(local.Normals[i])
	}
	return h
}

// Seamed reports whether a pair may be at a seam. A solver with a narrow phase of
// its own must leave such a pair to Collide.
func (f *Frame) Seamed(p *Pair) bool {
	if len(f.ground.pieces) == 0 {
		return false
	}
	if under, rider, ok := f.roles(p); ok && f.ground.shapes[under].piece != 0 {
		for range f.ground.neighbours(under, rider) {
			return true
		}
	}
	return false
}

func (g *ground) piece(shape int32) *piece { return &g.pieces[g.shapes[shape].piece-1] }

// neighbours yields the rider's other pieces that may meet the one under it.
func (g *ground) neighbours(under, rider int32) iter.Seq[*piece] {
	return func(yield func(*piece) bool) {
		own := g.piece(under)
		for i := g.shapes[rider].firstLink; i != 0; i = g.links[i-1].next {
			shape := g.links[i-1].shape
			if shape == under || g.shapes[shape].piece == 0 {
				continue
			}
			if other := g.piece(shape); other.group == own.group && other.box.Overlaps(own.box) && !yield(other) {
				return
			}
		}
	}
}

package arena

import (
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

// The field is a stack of lanes, with red on the left. More agents make a longer
// front, and none starts further from the enemy. Lengths are in metres.
const (
	halfWidth  = 28 * fixed.One
	laneHeight = 10 * fixed.One
	margin     = 3 * fixed.One // between the outer wall and any goal

	// Each team has a block of posts in each lane.
	postRows, postColumns = 5, 4
	frontLine             = 14 * fixed.One // from the centre to the first column
	postSpacing           = 3 * fixed.One
)

// fieldCorner is the top right of the field, whose centre is the origin.
var fieldCorner = attributes.DefineGlobal[fixed.Vec]("field corner")

type field struct{ lanes int }

func fieldFor(agents int) field {
	const perLane = 2 * postRows * postColumns
	return field{(agents + perLane - 1) / perLane}
}

func (f field) corner() fixed.Vec {
	return fixed.Vec{X: halfWidth, Y: laneHeight.Mul(fixed.Int(f.lanes)) / 2}
}

func (f field) laneBottom(lane int) fixed.Q32 { return laneHeight.Mul(fixed.Int(lane)) - f.corner().Y }

// post returns where a team's nth agent spawns.
func (f field) post(t team, n int) fixed.Vec {
	lane, place := n%f.lanes, n/f.lanes
	column, row := place/postRows, place%postRows
	return fixed.Vec{
		X: t.side(frontLine + postSpacing.Mul(fixed.Int(column))),
		Y: f.laneBottom(lane) + laneHeight.Mul(fixed.Ratio(int64(2*row+1), 2*postRows)),
	}
}

func (f field) build(w *ticklite.Writer) {
	const thickness = 2 * fixed.One
	corner := f.corner()
	fieldCorner.Set(w, corner)
	for _, t := range []team{red, blue} {
		addWall(w, "wall", fixed.Vec{X: t.side(corner.X + thickness/2)}, thickness, 2*(corner.Y+thickness))
		addWall(w, "wall", fixed.Vec{Y: t.side(corner.Y + thickness/2)}, 2*corner.X, thickness)
	}
	// Cover is random, but the same for both teams, and leaves a way round.
	random := w.Rand()
	for lane := range f.lanes {
		at := fixed.Vec{
			X: random.Between(fixed.Int(3), fixed.Int(10)),
			Y: f.laneBottom(lane) + random.Between(fixed.Int(4), fixed.Int(6)),
		}
		length := random.Between(fixed.Int(2), fixed.Int(4))
		addWall(w, "cover", at, fixed.One, length)
		addWall(w, "cover", at.Neg(), fixed.One, length)
	}
}

func addWall(w *ticklite.Writer, name string, center fixed.Vec, width, height fixed.Q32) {
	id := w.Spawn()
	label.Name.Set(w, id, name)
	shape := physics.Box(width, height)
	shape.Layer = wallLayer
	physics.AddBody(w, id, physics.BodyDef{Type: physics.Static, Position: center}, shape)
}

// within moves a point clear of the outer wall.
func within(corner, p fixed.Vec) fixed.Vec {
	return fixed.Vec{
		X: p.X.Clamp(margin-corner.X, corner.X-margin),
		Y: p.Y.Clamp(margin-corner.Y, corner.Y-margin),
	}
}

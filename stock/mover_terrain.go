package stock

import (
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
	"github.com/shadowtick/shadowtick/internal/pose"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

const (
	// A path that cuts less than skinGraze into the skin is clear. So the seam
	// between two tiles, which lies at the very edge of the skin, stops nothing.
	skinGraze = MoverSkin / 10
	// moverEpsilon, about a micrometre or a microradian, is above all rounding.
	moverEpsilon = fixed.Q32(1 << 12)
	// terrainMargin is how far off a platform is seen coming.
	terrainMargin = fixed.Half
	// maxApproaches bounds the search for the time of a hit. A face takes one.
	maxApproaches = 24
)

// obstacle is a shape where it will be at the end of the step.
type obstacle struct {
	body  entity.ID
	shape physics.ShapeNumber
	// A loose obstacle is a dynamic body: it blocks the mover but cannot displace it.
	loose, oneWay, static bool
	hull                  *geom.Hull
	pose                  geom.Pose
	bounds                geom.Box
}

// terrain holds the obstacles within an area. Their order is that of the broad
// phase, so each choice among them breaks its ties by id.
type terrain struct {
	area  geom.Box
	count int
	few   [pose.FewObstacles]obstacle
	more  []obstacle
}

func (t *terrain) at(i int) *obstacle {
	if i < len(t.few) {
		return &t.few[i]
	}
	return &t.more[i-len(t.few)]
}

func (t *terrain) add(o obstacle) {
	if t.count++; t.count > len(t.few) {
		t.more = append(t.more, o)
	} else {
		t.few[t.count-1] = o
	}
}

// touch is where an obstacle is nearest to the mover.
type touch struct {
	obstacle
	gap           fixed.Q32 // negative in an overlap
	point, normal fixed.Vec // on the obstacle, and out of it
}

func (t *touch) found() bool { return t.body != 0 }

// beats reports whether t, with one score, goes before other with another.
func (t *touch) beats(score fixed.Q32, other *touch, otherScore fixed.Q32) bool {
	switch {
	case !other.found():
		return true
	case score != otherScore:
		return score < otherScore
	case t.body != other.body:
		return t.body < other.body
	}
	return t.shape < other.shape
}

func (s *stride) touch(o *obstacle, position fixed.Vec) touch {
	pose := geom.Pose{Position: position, Rot: s.rot}
	g := geom.Distance(o.hull, o.pose, s.hull, pose)
	t := touch{*o, g.Distance, g.PointA, g.Normal}
	if g.Distance == 0 {
		var m geom.Manifold
		geom.Collide(o.hull, o.pose, s.hull, pose, MoverSkin, &m)
		for _, p := range m.Points[:m.Count] {
			t.gap = min(t.gap, p.Separation)
		}
	}
	return t
}

// survey makes sure that the terrain covers a move, and returns the bounds of that.
func (s *stride) survey(by fixed.Vec) geom.Box {
	box := geom.Box{Min: s.bounds.Min.Add(s.position), Max: s.bounds.Max.Add(s.position)}
	box = box.Union(geom.Box{Min: box.Min.Add(by), Max: box.Max.Add(by)}).Grow(2 * MoverSkin)
	if !s.terrain.area.Contains(box.Grow(terrainMargin / 2)) {
		s.terrain.area, s.terrain.count, s.terrain.more = box.Grow(terrainMargin), 0, nil
		s.gather()
	}
	return box
}

func (s *stride) gather() {
	var body physics.Body
	var now, then geom.Pose
	var rival bool
	a := state.Reading(s.view)
	found := pose.Of(a).Obstacles(a, s.id, s.terrain.area)
	for i := range found.Count {
		near := found.At(i)
		id, shape, layer, hull := near.Body, physics.ShapeNumber(near.Shape), physics.Layers(near.Layer), near.Hull
		if id != body.ID {
			body, _ = s.space.Body(id)
			now, then = s.poses(&body)
			rival = body.Type == physics.Kinematic && id != s.last.Ground && Movers.Has(s.view, id)
		}
		dynamic := body.Type == physics.Dynamic
		if dynamic && layer&s.Pushes != 0 {
			continue
		}
		o := obstacle{
			body: id, shape: shape, hull: hull, pose: now,
			loose: dynamic && id != s.last.Ground, oneWay: layer&s.OneWay != 0, static: body.Type == physics.Static,
		}
		if o.oneWay {
			from := s.start
			if id == s.last.Ground {
				from = from.Add(s.slip)
			}
			if s.steering.Drop || s.touch(&o, from).gap < 0 {
				continue
			}
		}
		if o.pose = then; rival {
			// Two movers plan at once, so each may use only half of the room between them.
			t := s.touch(&o, s.start)
			o.pose.Position = o.pose.Position.Add(t.normal.Scale((t.gap - MoverSkin) / 2))
		}
		o.bounds = hull.Bounds(o.pose)
		s.terrain.add(o)
	}
}

// poses returns where a body is, and where it is expected after this step. Only
// platforms and the ground are taken to keep their velocity.
func (s *stride) poses(b *physics.Body) (now, then geom.Pose) {
	now = geom.Pose{Position: b.Position, Rot: fixed.Rot{Cos: fixed.One}}
	if b.Angle != 0 {
		now.Rot = fixed.Rotation(b.Angle)
	}
	if b.Velocity == (fixed.Vec{}) && b.Spin == 0 || b.Type == physics.Dynamic && b.ID != s.last.Ground || Movers.Has(s.view, b.ID) {
		return now, now
	}
	then = geom.Pose{Position: b.Position.Add(s.perTick(b.Velocity)), Rot: now.Rot}
	if b.Spin != 0 {
		then.Rot = fixed.Rotation(b.Angle + b.Spin/fixed.Q32(s.rate))
		arm := b.Position.Sub(b.Center)
		then.Position = then.Position.Sub(arm).Add(then.Rot.Apply(now.Rot.Unapply(arm)))
	}
	return now, then
}

// sweep moves the mover until its skin meets an obstacle, and returns that and the
// share of the move that is left.
func (s *stride) sweep(by fixed.Vec) (first touch, left fixed.Q32) {
	if by == (fixed.Vec{}) {
		return first, 0
	}
	box, share := s.survey(by), fixed.One
	for i := range s.terrain.count {
		o := s.terrain.at(i)
		if !o.bounds.Overlaps(box) || o.body == s.ignored {
			continue
		}
		if t, at := s.meet(o, by); t.found() && s.solid(&t) && t.beats(at, &first, share) {
			first, share = t, at
		}
	}
	s.position = s.position.Add(by.Scale(share))
	return first, fixed.One - share
}

// meet finds the share of a move at which the skin reaches an obstacle.
func (s *stride) meet(o *obstacle, by fixed.Vec) (touch, fixed.Q32) {
	t := s.touch(o, s.position)
	if s.escaping && t.gap < 0 {
		return touch{}, 0
	}
	if t.gap <= MoverSkin+moverEpsilon {
		// The error of a normal tells over a long move.
		if -by.Dot(t.normal) > moverEpsilon+(by.X.Abs()+by.Y.Abs())>>18 {
			return t, 0
		}
		return touch{}, 0
	}
	t, at := s.approach(t, 0, by, MoverSkin)
	if t.found() {
		if deeper, _ := s.approach(t, at, by, MoverSkin-skinGraze); deeper.found() {
			return t, at
		}
	}
	return touch{}, 0
}

// approach goes on along a move, from a share of it, until a gap has shrunk to some
// width. The gap is a convex function of the share, so Newton's method never
// oversteps, whatever the speed.
func (s *stride) approach(t touch, at fixed.Q32, by fixed.Vec, gap fixed.Q32) (touch, fixed.Q32) {
	for i := 0; i < maxApproaches && t.gap > gap+moverEpsilon; i++ {
		closing := -by.Dot(t.normal)
		if closing.Mul(fixed.One-at) < t.gap-gap {
			return touch{}, 0
		}
		at = min(at+(t.gap-gap).Div(closing), fixed.One)
		t = s.touch(&t.obstacle, s.position.Add(by.Scale(at)))
	}
	return t, at
}

// solid reports whether a touch counts, as one on the side of a one-way shape does not.
func (s *stride) solid(t *touch) bool { return !t.oneWay || s.bears(t) }

// hullOf returns the first solid shape of the body of a view's owner, or nil.
func hullOf(v *ticklite.View) *geom.Hull {
	a := state.Reading(v)
	return pose.Of(a).Hull(a, v.Owner())
}

package stock

import "github.com/shadowtick/shadowtick/fixed"

const (
	// Two surfaces within about 3° of facing each other leave no way out between them.
	leastWedge = fixed.One / 20
	// A buried mover looks for room in escapeTries steps of a quarter of its size.
	escapeTries = 8
)

// deepest returns the obstacle that reaches furthest into the skin.
func (s *stride) deepest() (worst touch) {
	box := s.survey(fixed.Vec{})
	for i := range s.terrain.count {
		if o := s.terrain.at(i); !o.loose && o.bounds.Overlaps(box) {
			if t := s.touch(o, s.position); t.gap < MoverSkin-moverEpsilon && s.solid(&t) && t.beats(t.gap, &worst, worst.gap) {
				worst = t
			}
		}
	}
	return worst
}

// separate takes the mover out of what it overlaps. It is swept on the way, so no
// platform can press it through a wall.
func (s *stride) separate() {
	t := s.deepest()
	for i := 0; i < maxSlides && t.found(); i++ {
		from, depth := s.position, MoverSkin-t.gap
		if block, left := s.sweep(t.normal.Scale(depth)); block.found() {
			along := block.normal.Perp()
			if gain := along.Dot(t.normal); gain.Abs() > leastWedge {
				s.sweep(along.Scale(depth.Mul(left).Div(gain)))
			}
		}
		if s.position.Dist(from) <= moverEpsilon {
			break
		}
		t = s.deepest()
	}
	s.next.Crushed = t.gap < 0 && (!t.static || !s.escape())
}

// escape looks for room straight up, to each side and down, for a mover whose
// obstacles push it into one another, as tiles do. It crosses only what it is in.
func (s *stride) escape() bool {
	from, size := s.position, s.bounds.Max.Sub(s.bounds.Min)
	up := s.up
	if up == (fixed.Vec{}) {
		up.Y = fixed.One
	}
	for i := range escapeTries {
		for _, way := range [...]fixed.Vec{up, up.Perp(), up.Perp().Neg(), up.Neg()} {
			s.escaping = true
			s.sweep(way.Scale((max(size.X, size.Y)/4 + MoverSkin) * fixed.Q32(i+1)))
			if s.escaping = false; s.deepest().gap >= 0 {
				return true
			}
			s.position = from
		}
	}
	return false
}

package solve

import (
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/geom"
)

func v(x, y float64) fixed.Vec { return fixed.Vec{X: fixed.FromFloat64(x), Y: fixed.FromFloat64(y)} }

func segment(x1, y1, x2, y2 float64) geom.Hull { return geom.Capsule(v(x1, y1), v(x2, y2), 0) }

func rect(x, y, width, height float64) geom.Hull {
	return geom.Rect(v(x, y), v(width, height), fixed.Rotation(0))
}

// riding pairs a dynamic hull with each of some static ones.
func riding(rider geom.Hull, swapped bool, pieces ...geom.Hull) *Frame {
	pose := geom.Pose{Rot: fixed.Rotation(0)}
	f := &Frame{Bodies: []Body{{Pose: pose, Dynamic: true}, {Pose: pose}}, Shapes: []Shape{{Hull: &rider}}}
	for i := range pieces {
		pair := Pair{A: int32(i + 1)}
		if swapped {
			pair.A, pair.B = pair.B, pair.A
		}
		f.Shapes, f.Pairs = append(f.Shapes, Shape{Hull: &pieces[i], Body: 1}), append(f.Pairs, pair)
	}
	f.Link()
	return f
}

func TestSeams(t *testing.T) {
	// The box has sunk 5 mm into y = 0, and reaches 1 mm past x = 0.
	box, left := rect(-0.499, 0.495, 1, 1), segment(-5, 0, 0, 0)
	up, back, none := v(0, 1), v(-1, 0), fixed.Vec{}
	for _, c := range []struct {
		name                    string
		rider, piece, neighbour geom.Hull
		want                    fixed.Vec
	}{
		{"flat", box, segment(0, 0, 5, 0), left, up},
		{"flat, laid backwards", box, segment(5, 0, 0, 0), left, up},
		{"flat, from below", rect(-0.499, -0.495, 1, 1), segment(0, 0, 5, 0), left, v(0, -1)},
		{"flat, under a circle", geom.Circle(v(-0.03, 0.495), fixed.One/2), segment(0, 0, 5, 0), left, none},
		{"overlapping", box, segment(0, 0, 5, 0), segment(-5, 0, 1, 0), up},
		{"tiles", box, rect(0.5, -0.5, 1, 1), rect(-1, -1, 2, 2), up},
		{"ramp", box, segment(0, 0, 3, 4), left, v(-0.8, 0.6)},
		{"wall", box, segment(0, 0, 0, 5), left, back},
		{"cliff", box, segment(0, 0, 0, -5), left, none},
		{"stem of a T", box, segment(0, 0, 0, -5), segment(-5, 0, 5, 0), none},
		{"under a table", rect(-0.499, -0.495, 1, 1), segment(0, 0, 0, -5), left, back},
		{"free end", box, segment(0, 0, 5, 0), segment(5, 0, 9, 0), back},
		{"gap", box, segment(0, 0, 5, 0), segment(-5, 0, -0.01, 0), back},
		{"plank over a kerb", rect(-1, 0.045, 6, 0.1), segment(0, 0, 5, 0), segment(0, 0, 0, 0.001), up},
	} {
		for _, swapped := range []bool{false, true} {
			f, want := riding(c.rider, swapped, c.piece, c.neighbour), c.want
			if swapped {
				want = want.Neg()
			}
			var m geom.Manifold
			if f.Collide(&f.Pairs[0], 0, &m); m.Normal.Dist(want) > level {
				t.Errorf("%s: normal = %v, want %v", c.name, m.Normal, want)
			}
		}
	}
}

// A point keeps its warm start only if both ways of making it name it alike.
func TestFaceAgreesWithGeom(t *testing.T) {
	r, floor := fixed.NewRand(1, 0, 0), segment(-1, 0, 1, 0)
	for i := range 200 {
		rider := geom.Rect(fixed.Vec{X: r.Between(-fixed.One, fixed.One), Y: fixed.One / 2}, v(1, 1.02), fixed.Rotation(0))
		swapped := i%2 == 0
		f := riding(rider, swapped, floor)
		var got, want geom.Manifold
		f.Collide(&f.Pairs[0], 0, &want)
		top := faceOf(&floor, 1)
		top.collide(&rider, 0, &got)
		express(&got, fixed.Vec{}, swapped)
		for k, point := range want.Points {
			if g := got.Points[k]; got.Normal != want.Normal || g.Feature != point.Feature || g.Anchor.Dist(point.Anchor) > 16 || g.Separation != point.Separation {
				t.Fatalf("manifold = %v, want %v", got, want)
			}
		}
	}
}

func TestSeamsDoNotAllocate(t *testing.T) {
	f := riding(rect(-0.499, 0.495, 1, 1), false, segment(0, 0, 5, 0), segment(-5, 0, 0, 0))
	var m geom.Manifold
	if n := testing.AllocsPerRun(10, func() { f.Link(); f.Collide(&f.Pairs[0], Margin, &m) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkLinkWithoutGround(b *testing.B) {
	circles := make([]geom.Hull, 1000)
	for i := range circles {
		circles[i] = geom.Circle(fixed.V(i, 0), fixed.One)
	}
	f := riding(circles[0], false, circles...)
	for b.Loop() {
		f.Link()
	}
}

package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
)

func ExampleChain() {
	valley := physics.Chain(fixed.V(-9, 3), fixed.V(-2, 0), fixed.V(2, 0), fixed.V(2, 0), fixed.V(9, 3))
	fmt.Println(len(valley), valley[0].Kind, len(physics.Chain()))
	// Output: 3 segment 0
}

// riders are all 1 high.
var riders = []physics.ShapeDef{physics.Box(one, one), physics.Capsule(v(-0.5, 0), v(0.5, 0), one/2), physics.Circle(one / 2)}

// flatGrounds lay a surface along y = 0 from x = 0, in 40 pieces of a length.
var flatGrounds = map[string]func(r *rig, length float64){
	"one body": func(r *rig, length float64) {
		var points []fixed.Vec
		for i := range 41 {
			points = append(points, v(float64(i)*length, 0))
		}
		r.add(fixedAt(0, 0), physics.Chain(points...)...)
	},
	"turned bodies": func(r *rig, length float64) {
		for i := range 40 {
			def := fixedAt((float64(i)+0.5)*length, 0)
			def.Angle = fixed.Q32(i%2) * fixed.Pi
			r.add(def, physics.Segment(v(-length/2, 0), v(length/2, 0)))
		}
	},
	"tiles": func(r *rig, length float64) {
		for i := range 40 {
			r.add(fixedAt((float64(i)+0.5)*length, -0.5), physics.Box(q(length), one))
		}
	},
	"stems": func(r *rig, length float64) {
		r.add(fixedAt(0, 0), physics.Segment(v(0, 0), v(40*length, 0)))
		for i := range 40 {
			r.add(fixedAt(float64(i)*length, 0), physics.Segment(v(0, 0), v(0, -1)))
		}
	},
}

func onEachSolver(t *testing.T, test func(t *testing.T, fresh func(gravity fixed.Vec) *rig)) {
	for _, solver := range solvers {
		t.Run(solver.Name(), func(t *testing.T) {
			test(t, func(gravity fixed.Vec) *rig { return newRig(t, physics.Config{Gravity: gravity, Solver: solver}) })
		})
	}
}

func TestNothingCatchesOnFlatGround(t *testing.T) {
	onEachSolver(t, func(t *testing.T, fresh func(fixed.Vec) *rig) {
		for name, lay := range flatGrounds {
			caught := 0
			for seed := range uint64(60) {
				random := fixed.NewRand(seed, 0, 0)
				length, speed, side := random.Between(one/4, one).Float64(), random.Between(one/2, 4*one), 1
				if seed%4 >= 2 && name != "tiles" && name != "stems" {
					side = -1
				}
				if seed%2 == 1 {
					speed = -speed
				}
				r := fresh(fixed.V(0, -10*side))
				lay(r, length)
				var ids []entity.ID
				for _, shape := range riders {
					def := at(20*length, float64(side)*random.Between(q(0.49), q(0.52)).Float64())
					def.Velocity.X = speed
					ids = append(ids, r.add(def, layered(material(shape, 0, 0), 2, 1)))
				}
				r.step(rate)
				if slices.ContainsFunc(ids, func(id entity.ID) bool {
					b := r.body(id)
					return (b.Velocity.X-speed).Abs() > q(0.005) || (b.Position.Y.Abs()-one/2).Abs() > q(0.01)
				}) {
					caught++
				}
			}
			if caught > 0 {
				t.Errorf("%s: caught in %d of 60 runs", name, caught)
			}
		}
	})
}

func TestCornersStaySolid(t *testing.T) {
	onEachSolver(t, func(_ *testing.T, fresh func(fixed.Vec) *rig) {
		for _, shape := range riders {
			for _, c := range []struct {
				name   string
				ground []physics.ShapeDef
			}{
				{"a join", physics.Chain(v(-3, 0), v(0, 0), v(3, 0))},
				{"a peak", physics.Chain(v(-3, -1), v(0, 0), v(3, -1))},
				{"a spike", physics.Chain(v(-0.1, -3), v(0, 0), v(0.1, -3))},
				{"a free end", physics.Chain(v(0, 0), v(0, -1), v(0, -2))},
				{"a T", append(physics.Chain(v(-3, 0), v(0, 0), v(3, 0)), physics.Segment(v(0, 0), v(0, -3)))},
			} {
				r := fresh(earth)
				r.add(fixedAt(0, 0), c.ground...)
				id := r.add(at(0, 1), shape)
				r.step(rate * 2 / 3)
				r.nearVec(fmt.Sprint("a ", shape.Kind, " on ", c.name), r.body(id).Position, 0, 0.5, 0.02)
			}

			r := fresh(v(5, -10))
			r.add(fixedAt(0, 0), physics.Chain(v(-9, 0), v(-2, 0), v(0, 0), v(0, 0.25), v(0, 3))...)
			id := r.add(at(-3, 0.5), material(shape, 0, 0))
			r.step(2 * rate)
			r.nearVec(fmt.Sprint("a ", shape.Kind, " against a wall"), r.body(id).Position, -(shape.Points[1].X + shape.Radius).Float64(), 0.5, 0.02)
		}
	})
}

func TestSlidingOffACliff(t *testing.T) {
	onEachSolver(t, func(_ *testing.T, fresh func(fixed.Vec) *rig) {
		for i := range 20 {
			r, def := fresh(earth), at(-1, 0.495)
			def.Velocity.X = q(1 + 0.013*float64(i))
			r.add(fixedAt(0, 0), physics.Chain(v(-9, 0), v(0, 0), v(0, -9))...)
			id := r.add(def, material(riders[0], 0, 0))
			r.step(rate * 2 / 3)
			r.near("speed at the edge", r.body(id).Velocity.X, def.Velocity.X.Float64(), 0.005)
		}
	})
}

// Dropping both contacts at a seam would let a corner through.
func TestNothingLeaksThroughJaggedGround(t *testing.T) {
	onEachSolver(t, func(t *testing.T, fresh func(fixed.Vec) *rig) {
		for seed := range uint64(30) {
			r, random := fresh(earth), fixed.NewRand(seed, 0, 0)
			points := []fixed.Vec{v(-4, 20)}
			for i := range 17 {
				points = append(points, fixed.Vec{X: fixed.Int(i-8) / 2, Y: random.Between(-one, 0) >> (seed % 5)})
			}
			points = append(points, v(4, 20))
			r.add(fixedAt(0, 0), physics.Chain(points...)...)
			shapes := append([]physics.ShapeDef{physics.Polygon(v(0, -0.5), v(0.3, 0.3), v(-0.3, 0.3)), physics.Box(2*one, one/4)}, riders...)
			var ids []entity.ID
			for _, shape := range shapes {
				def := at(float64(random.IntN(9)-4)/2, 1.1)
				def.Angle = random.Between(-one, one) * fixed.Q32(seed%2)
				ids = append(ids, r.add(def, layered(material(shape, 0.1, 0), 2, 1)))
			}
			r.step(3 * rate)
			for i := range len(points) - 1 {
				// Each segment, moved 2 cm into the ground, must be clear.
				along := points[i+1].Sub(points[i]).Unit()
				inset, down := along.Scale(q(0.1)), along.Perp().Scale(q(-0.02))
				if hit, ok := r.space().Cast(points[i].Add(inset).Add(down), points[i+1].Sub(inset).Add(down), 0, physics.Filter{Layers: 2}); ok {
					t.Errorf("seed %d: %v is in the ground at %v", seed, hit.Body, hit.Point)
				}
			}
			for _, id := range ids {
				if b := r.body(id); b.Position.Y < -one {
					t.Errorf("seed %d: %v fell through to %v", seed, id, b.Position)
				}
			}
		}
	})
}

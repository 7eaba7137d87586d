package boxtree

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/store"
)

const (
	radius = 0.5
	margin = 0.2 // about a tenth of the circles cross it in a tick
)

type circle struct{ x, y, dx, dy, fatX, fatY float64 }

// swarm is a walled grid of circles that pass through each other, at 120 Hz.
type swarm struct {
	store        *store.Store
	tree         *Tree
	width        float64
	circles      []circle
	movers       []uint32
	moves, pairs int
}

func newSwarm(tb testing.TB, side, moving int, spacing float64) *swarm {
	s := &swarm{width: float64(side) * spacing, circles: make([]circle, side*side)}
	s.store, s.tree = newTree(tb)
	half := s.width / 2
	for i, wall := range [][4]float64{{half, 0, half, 0.5}, {half, s.width, half, 0.5}, {0, half, 0.5, half}, {s.width, half, 0.5, half}} {
		s.tree.Insert(uint32(side*side+i), boxAt(wall[0], wall[1], wall[2], wall[3]))
	}
	random := rand.New(rand.NewPCG(1, 5))
	for i := range s.circles {
		x, y := (float64(i%side)+0.5)*spacing, (float64(i/side)+0.5)*spacing
		sin, cos := math.Sincos(random.Float64() * 2 * math.Pi)
		speed := random.Float64() * 5 / 120
		s.circles[i] = circle{x, y, cos * speed, sin * speed, x, y}
		s.tree.Insert(uint32(i), boxAt(x, y, radius+margin, radius+margin))
		if i%(side*side/moving) == 0 {
			s.movers = append(s.movers, uint32(i))
		}
	}
	s.store.Commit()
	return s
}

// run advances by some ticks, each as long as stride real ones.
func (s *swarm) run(ticks int, stride float64) {
	for range ticks {
		for _, i := range s.movers {
			c := &s.circles[i]
			c.x, c.y = c.x+c.dx*stride, c.y+c.dy*stride
			if math.Abs(c.x-c.fatX) > margin || math.Abs(c.y-c.fatY) > margin {
				s.refatten(i, c)
			}
		}
		s.store.Commit()
	}
}

func (s *swarm) refatten(item uint32, c *circle) {
	if c.x < 1 || c.x > s.width-1 {
		c.dx = math.Copysign(c.dx, s.width/2-c.x)
	}
	if c.y < 1 || c.y > s.width-1 {
		c.dy = math.Copysign(c.dy, s.width/2-c.y)
	}
	c.fatX, c.fatY = c.x, c.y
	box := boxAt(c.x, c.y, radius+margin, radius+margin)
	s.moves++
	s.tree.Move(item, box)
	s.tree.In(nil).Overlap(Quantize(box), func(uint32) bool { s.pairs++; return true })
}

// crossings is the mean number of nodes that a line across the swarm meets.
func (s *swarm) crossings() (sum float64) {
	for n := uint32(1); n <= s.tree.header.In(nil).last; n++ {
		if r := s.tree.node(n).bounds(); r != (Rect{}) {
			sum += float64(r.girth()-2*span) / (metre >> quantumShift)
		}
	}
	return sum / (2 * s.width)
}

func TestQualityDoesNotDecay(t *testing.T) {
	s := newSwarm(t, 30, 900, 3)
	fresh := s.crossings()
	s.run(1000, 10)
	if worn := s.crossings(); worn > 1.1*fresh {
		t.Errorf("a line met %.1f nodes at first, and %.1f after 10,000 ticks", fresh, worn)
	}
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	s := newSwarm(t, 20, 400, 3)
	s.run(10*retained, 5)
	if n := testing.AllocsPerRun(100, func() { s.run(1, 5) }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

// BenchmarkTick includes moving the circles, an Overlap for each Move, and the commit.
func BenchmarkTick(b *testing.B) {
	for _, scene := range []struct {
		name         string
		side, moving int
		spacing      float64
	}{
		{"swarm", 100, 10_000, 3},
		{"100 alone", 10, 100, 3},
		{"100 among 100000", 317, 100, 3},
		{"pile", 32, 1024, 1},
	} {
		b.Run(scene.name, func(b *testing.B) {
			s := newSwarm(b, scene.side, scene.moving, scene.spacing)
			s.run(200, 5)
			s.moves = 0
			for b.Loop() {
				s.run(1, 1)
			}
			b.ReportMetric(float64(s.moves)/float64(b.N), "moves/op")
			b.ReportMetric(s.crossings(), "nodes/line")
		})
	}
}

// cast returns the distance to the first hit, of 30 m at most.
func (s *swarm) cast(x, y, cos, sin, size float64) float64 {
	nearest := 30.0
	s.tree.In(nil).Cast(vec(x, y), vec(30*cos, 30*sin), vec(size, size), func(item uint32) fixed.Q32 {
		if int(item) < len(s.circles) {
			c := &s.circles[item]
			along, across := (c.x-x)*cos+(c.y-y)*sin, (c.x-x)*sin-(c.y-y)*cos
			if depth := (radius+size)*(radius+size) - across*across; depth >= 0 && along > 0 {
				nearest = min(nearest, max(along-math.Sqrt(depth), 0))
			}
		}
		return fixed.Q32(nearest * (whole / 30.0))
	})
	return nearest
}

func BenchmarkQuery(b *testing.B) {
	s := newSwarm(b, 100, 10_000, 3)
	s.run(300, 10)
	random := rand.New(rand.NewPCG(1, 6))
	queries := make([][4]float64, 1<<14)
	for i := range queries {
		sin, cos := math.Sincos(random.Float64() * 2 * math.Pi)
		queries[i] = [4]float64{random.Float64() * s.width, random.Float64() * s.width, cos, sin}
	}
	run := func(name, unit string, query func(x, y, cos, sin float64) float64) {
		b.Run(name, func(b *testing.B) {
			var sum float64
			for i := 0; b.Loop(); i++ {
				q := &queries[i%len(queries)]
				sum += query(q[0], q[1], q[2], q[3])
			}
			b.ReportMetric(sum/float64(b.N), unit)
		})
	}
	run("ray", "m/op", func(x, y, cos, sin float64) float64 { return s.cast(x, y, cos, sin, 0) })
	run("circle", "m/op", func(x, y, cos, sin float64) float64 { return s.cast(x, y, cos, sin, 0.25) })
	run("overlap", "items/op", func(x, y, _, _ float64) (items float64) {
		s.tree.In(nil).Overlap(Quantize(boxAt(x, y, 0.7, 0.7)), func(uint32) bool { items++; return true })
		return items
	})
}

package picture

import (
	"encoding/json"
	"math"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/scene/arena"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// views returns the state after some ticks, and state 0.
func views(t testing.TB, config sim.Config, ticks int) (last, first *shadow.View) {
	t.Helper()
	s := must(sim.New(config))
	t.Cleanup(func() { _ = s.Close() })
	first = must(s.Pin())
	for range ticks {
		if err := s.StepWait(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return must(s.Pin()), first
}

// door slides out of the line from the origin to the target in its first tick.
func door(t *testing.T) (last, first *shadow.View) {
	t.Helper()
	return views(t, must(scene.Parse("door", []byte(`{"rate": 1, "bodies": [
		{"name": "<door>", "type": "kinematic", "position": [5, 0], "velocity": [0, -4], "shapes": [{"kind": "capsule", "a": [0, -1], "b": [0, 1], "radius": 0.25}]},
		{"name": "target", "type": "static", "position": [9, 0], "angle": 0.5, "shapes": [{"kind": "circle", "radius": 1}]},
		{"type": "static", "position": [20, 0], "shapes": [{"kind": "circle", "radius": 1}]},
		{"name": "zone", "type": "static", "position": [9, 0], "shapes": [{"kind": "circle", "radius": 3, "sensor": true}]}]}`), nil)).Config(), 1)
}

type frame struct {
	Tick, GhostTick, Total         int
	Clipped                        bool
	Bounds, Bodies, Ghosts, Joints []float64
	Looks                          []json.RawMessage
}

func frameOf(t *testing.T, present, ghost *shadow.View, box ...float64) (f frame) {
	t.Helper()
	if err := json.Unmarshal(must(Frame(nil, present, ghost, FrameQuery{box})), &f); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAFrameHasBodiesGhostsAndEachLookOnce(t *testing.T) {
	last, first := door(t)
	want := frame{
		Tick: 1, Total: 4, Bounds: []float64{4.75, -5.25, 21, 3},
		Bodies: []float64{0, 1, 5, -4, 0, 0, 1, 1, 9, 0, 0.5, 1, 2, 1, 20, 0, 0, 1, 3, 1, 9, 0, 0, 2},
		Ghosts: []float64{0, 1, 5, 0, 0, 0}, Joints: []float64{},
		Looks: []json.RawMessage{
			[]byte(`{"type":"kinematic","asleep":false,"layers":1,"shapes":[{"points":[0,-1,0,1],"radius":0.25,"sensor":false}]}`),
			[]byte(`{"type":"static","asleep":false,"layers":1,"shapes":[{"points":[0,0],"radius":1,"sensor":false}]}`),
			[]byte(`{"type":"static","asleep":false,"layers":1,"shapes":[{"points":[0,0],"radius":3,"sensor":true}]}`),
		},
	}
	if diff := cmp.Diff(want, frameOf(t, last, first)); diff != "" {
		t.Error(diff)
	}
	want.Bodies, want.Ghosts, want.Looks = []float64{2, 1, 20, 0, 0, 0}, []float64{}, want.Looks[1:2]
	if diff := cmp.Diff(want, frameOf(t, last, first, 20.5, -1, 30, 1)); diff != "" {
		t.Errorf("a box that holds only an edge: %s", diff)
	}
	for _, box := range [][]float64{{1, 2, 3}, {1, 0, 0, 1}, {0, 1, 1, 0}} {
		if _, err := Frame(nil, last, first, FrameQuery{box}); err == nil {
			t.Errorf("box %v was taken", box)
		}
	}
}

func TestJointsAreInTheWorldsFrame(t *testing.T) {
	v, _ := views(t, sim.Config{Setup: func(w *ticklite.Writer) {
		bob := w.Spawn()
		physics.AddBody(w, bob, physics.BodyDef{Position: fixed.V(4, 0), Angle: fixed.Pi / 2}, physics.Circle(fixed.One))
		physics.AddJoint(w, w.Spawn(), physics.JointDef{Kind: physics.DistanceJoint, B: bob, AnchorA: fixed.V(0, 7), AnchorB: fixed.V(1, 0)})
	}}, 0)
	if diff := cmp.Diff([]float64{0, 7, 4, 1}, frameOf(t, v, v).Joints); diff != "" {
		t.Error(diff)
	}
	if got := frameOf(t, v, v, 50, 50, 60, 60).Joints; len(got) != 0 {
		t.Errorf("outside the box: %v", got)
	}
}

func TestAFrameIsClippedAtItsLimits(t *testing.T) {
	v, _ := views(t, sim.Config{Setup: func(w *ticklite.Writer) {
		for range MaxBodies + 1 {
			physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static})
		}
	}}, 0)
	if f := frameOf(t, v, v); !f.Clipped || f.Total != MaxBodies+1 || len(f.Bodies) != 6*MaxBodies {
		t.Errorf("clipped %t, with %d numbers of %d bodies", f.Clipped, len(f.Bodies), f.Total)
	}
	full := looks{shapes: MaxShapes}
	if _, ok := full.index(&look{shapes: []physics.ShapeDef{physics.Circle(fixed.One)}}); ok {
		t.Error("a look past MaxShapes was taken")
	}
}

func TestThousandthsAreAsStrconvWritesThem(t *testing.T) {
	for n := -30_000; n <= 30_000; n += 7 {
		x := fixed.FromFloat64(float64(n) / 9973)
		want := strconv.FormatFloat(float64(int64(math.Round(x.Float64()*1000)))/1000, 'f', -1, 64) + ","
		if got := string(appendThousandths(nil, x)); got != want {
			t.Fatalf("%v: got %s, want %s", x, got, want)
		}
	}
}

func TestAFrameAllocatesNothingForEachBody(t *testing.T) {
	config := must(arena.Config(arena.Options{Agents: 500}))
	config.Systems = nil // their goroutines' allocations would be counted
	v, _ := views(t, config, 0)
	text := must(Frame(nil, v, v, FrameQuery{}))
	if n := testing.AllocsPerRun(3, func() { must(Frame(text[:0], v, v, FrameQuery{})) }); n > 100 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkFrameOf5000Agents(b *testing.B) {
	last, first := views(b, must(arena.Config(arena.Options{Agents: 5000})), 60)
	var text []byte
	b.ReportAllocs()
	for b.Loop() {
		text = must(Frame(text[:0], last, first, FrameQuery{}))
	}
	b.ReportMetric(float64(len(text)), "B/frame")
}

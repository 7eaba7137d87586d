package stock_test

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

const courseRate = 60

func metres(x float64) fixed.Q32 { return fixed.FromFloat64(x) }
func xy(x, y float64) fixed.Vec  { return fixed.Vec{X: metres(x), Y: metres(y)} }

// slab is the box from one corner to another.
func slab(x0, y0, x1, y1 float64) physics.ShapeDef {
	return physics.Polygon(xy(x0, y0), xy(x1, y0), xy(x1, y1), xy(x0, y1))
}

func outline(coordinates ...float64) []physics.ShapeDef {
	var points []fixed.Vec
	for i := 0; i < len(coordinates); i += 2 {
		points = append(points, xy(coordinates[i], coordinates[i+1]))
	}
	return physics.Chain(points...)
}

func walker() stock.Mover { return stock.Mover{Gravity: fixed.V(0, -20), Step: metres(0.3)} }

// eachFigure runs a test for shapes that are 0.8 wide and stand on their origin.
func eachFigure(t *testing.T, test func(t *testing.T, figure physics.ShapeDef)) {
	t.Helper()
	for _, figure := range []physics.ShapeDef{
		slab(-0.4, 0, 0.4, 1.6), physics.Capsule(xy(0, 0.4), xy(0, 1.2), metres(0.4)), physics.Circle(metres(0.4)).At(xy(0, 0.4), 0),
	} {
		t.Run(figure.Kind.String(), func(t *testing.T) { test(t, figure) })
	}
}

// course is a world with one mover in it, and what its last step came to.
type course struct {
	stock.Motion
	t          testing.TB
	sim        *sim.Sim
	hero, land entity.ID
	at, moved  fixed.Vec
	pending    func(w *ticklite.Writer)
}

// stagehand lets a test write in the Normal phase of a step.
type stagehand struct{}

var stagehandWork func(w *ticklite.Writer)

func (*stagehand) Apply(w *ticklite.Writer) {
	if stagehandWork != nil {
		stagehandWork(w)
	}
}

func newCourse(t testing.TB, m stock.Mover, figure physics.ShapeDef, at fixed.Vec, land ...physics.ShapeDef) *course {
	t.Helper()
	c, hands := &course{t: t, at: at}, ticklite.Define[stagehand]("stagehand")
	var err error
	c.sim, err = sim.New(sim.Config{
		Rate: courseRate, Workers: 1, Definitions: stock.Definitions(hands), Physics: physics.Config{Gravity: m.Gravity},
		Setup: func(w *ticklite.Writer) {
			c.hero, c.land = w.Spawn(), w.Spawn()
			physics.AddBody(w, c.land, physics.BodyDef{Type: physics.Static}, land...)
			physics.AddBody(w, c.hero, physics.BodyDef{Type: physics.Kinematic, Position: at}, figure)
			stock.AddMover(w, c.hero, m)
			hands.Add(w, stagehand{})
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.sim.Close() })
	return c
}

func (c *course) try() error {
	stagehandWork, c.pending = c.pending, nil
	defer func() { stagehandWork = nil }()
	return c.sim.Step()
}

func (c *course) look(read func(v *shadow.View)) {
	v, err := c.sim.Pin()
	if err != nil {
		c.t.Fatal(err)
	}
	defer v.Release()
	read(v)
}

// run takes steps, and makes some checks after each.
func (c *course) run(ticks int, checks ...func()) {
	c.t.Helper()
	for range ticks {
		if err := c.try(); err != nil {
			c.t.Fatal(err)
		}
		c.look(func(v *shadow.View) {
			at := v.Physics().Position(c.hero)
			c.Motion, c.at, c.moved = stock.Motions.Get(v, c.hero), at, at.Sub(c.at)
		})
		for _, check := range checks {
			check()
		}
	}
}

// do takes one step with some writes in it.
func (c *course) do(write func(w *ticklite.Writer)) {
	c.pending = write
	c.run(1)
}

// steer takes effect in the next step.
func (c *course) steer(s stock.Steering) {
	c.pending = func(w *ticklite.Writer) { stock.Steer.Set(w, c.hero, s) }
}

func (c *course) head(x, y float64) { c.steer(stock.Steering{Velocity: xy(x, y)}) }

func (c *course) add(def physics.BodyDef, shapes ...physics.ShapeDef) (id entity.ID) {
	c.do(func(w *ticklite.Writer) {
		id = w.Spawn()
		physics.AddBody(w, id, def, shapes...)
	})
	return id
}

func (c *course) body(id entity.ID) (body physics.Body) {
	c.look(func(v *shadow.View) { body, _ = v.Physics().Body(id) })
	return body
}

func (c *course) must(ok bool, what string) {
	c.t.Helper()
	if !ok {
		c.t.Fatalf("tick %d, at %v after a move of %v: want %s\n%+v", c.sim.Tick(), c.at, c.moved, what, c.Motion)
	}
}

func nearly(got fixed.Q32, want, within float64) bool { return math.Abs(got.Float64()-want) <= within }

func (c *course) mustBeAt(x, y, within float64) {
	c.t.Helper()
	c.must(nearly(c.at.X, x, within) && nearly(c.at.Y, y, within), "to be at "+xy(x, y).String())
}

func (c *course) grounded() { c.t.Helper(); c.must(c.Grounded, "to be grounded") }
func (c *course) still()    { c.t.Helper(); c.must(c.moved == fixed.Vec{}, "to be quite still") }

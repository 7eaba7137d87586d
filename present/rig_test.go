package present_test

import (
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	health  = attributes.Define[int32]("health")
	score   = attributes.DefineGlobal[int32]("score")
	status  = attributes.DefineTags("status", "stunned")
	stunned = status.Tag("stunned")
)

// theatre is a game whose every step does what the test says.
type theatre struct {
	*sim.Sim
	tb    testing.TB
	stage *present.Stage
	now   time.Duration
	first entity.ID
	act   func(*ticklite.Writer)
}

// director runs the act of the theatre that is stepping. No test here is parallel.
type director struct{}

var (
	directing = ticklite.Define[director]("director")
	directed  *theatre
)

func (*director) Apply(w *ticklite.Writer) {
	if directed.act != nil {
		directed.act(w)
	}
}

// newTheatre has a body for each definition, and no stage.
func newTheatre(tb testing.TB, rate, history int, bodies ...physics.BodyDef) *theatre {
	tb.Helper()
	th := &theatre{tb: tb}
	var err error
	th.Sim, err = sim.New(sim.Config{
		Rate: rate, Workers: 1, History: history, Definitions: []sim.Definition{health, score, status, directing},
		Setup: func(w *ticklite.Writer) {
			directing.Add(w, director{})
			for i, def := range bodies {
				if id := addBall(w, def); i == 0 {
					th.first = id
				}
			}
		},
	})
	th.must(err)
	tb.Cleanup(func() { th.must(th.Close()) })
	return th
}

func staged(tb testing.TB, rate int, bodies ...physics.BodyDef) *theatre {
	tb.Helper()
	return newTheatre(tb, rate, 0, bodies...).withStage()
}

func (th *theatre) withStage() *theatre {
	var err error
	th.stage, err = present.New(th.Sim, present.Options{})
	th.must(err)
	th.tb.Cleanup(th.stage.Close)
	th.stage.Frame(0)
	return th
}

func addBall(w *ticklite.Writer, def physics.BodyDef) entity.ID {
	id := w.Spawn()
	physics.AddBody(w, id, def, physics.Circle(fixed.One/2))
	return id
}

func glider(x, speed int) physics.BodyDef {
	return physics.BodyDef{Type: physics.Kinematic, Position: vec(x, 0), Velocity: vec(speed, 0)}
}

func vec(x, y int) fixed.Vec {
	return fixed.Vec{X: fixed.Q32(x) * fixed.One, Y: fixed.Q32(y) * fixed.One}
}

func (th *theatre) must(err error) {
	th.tb.Helper()
	if err != nil {
		th.tb.Fatal(err)
	}
}

func (th *theatre) do(act func(*ticklite.Writer)) {
	th.act, directed = act, th
	if err := th.Step(); err != nil {
		th.tb.Error(err)
	}
}

func (th *theatre) idle(steps int) {
	for range steps {
		th.do(nil)
	}
}

func (th *theatre) frame(dt time.Duration) *present.Frame {
	th.now += dt
	return th.stage.Frame(th.now)
}

// settle draws until the stage shows the newest tick.
func (th *theatre) settle() *present.Frame {
	th.tb.Helper()
	for range 100 {
		if f := th.frame(100 * time.Millisecond); f.Time == float64(th.Tick()) {
			return f
		}
	}
	th.tb.Fatalf("the stage does not get to tick %d", th.Tick())
	return nil
}

func (th *theatre) where(f *present.Frame, id entity.ID) present.Transform {
	th.tb.Helper()
	t, ok := f.Transform(id)
	if !ok {
		th.tb.Fatalf("%v has no transform at %.2f", id, f.Time)
	}
	return t
}

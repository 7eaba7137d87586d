package stock_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

// world is a simulation under test, with one entity made before the test's setup.
type world struct {
	*sim.Sim
	t    testing.TB
	hero entity.ID
	// log has every event so far, as in "3 stock.died".
	log    []string
	events []stock.Event
}

var (
	marks   = attributes.DefineTags("marks", "open", "seen")
	open    = marks.Tag("open")
	seen    = marks.Tag("seen")
	stamina = attributes.Define[fixed.Q32]("stamina")
)

func newWorld(t testing.TB, setup func(w *ticklite.Writer, hero entity.ID), more ...sim.Definition) *world {
	t.Helper()
	x := &world{t: t}
	x.start(sim.Config{Definitions: stock.Definitions(append(more, marks, stamina)...), Setup: func(w *ticklite.Writer) {
		x.hero = w.Spawn()
		setup(w, x.hero)
	}})
	return x
}

func (x *world) start(config sim.Config) {
	x.t.Helper()
	var err error
	if x.Sim, err = sim.New(config); err != nil {
		x.t.Fatal(err)
	}
	x.t.Cleanup(func() {
		if err := x.Close(); err != nil {
			x.t.Error(err)
		}
	})
}

// at starts a timer whose event, in the step that makes a tick, has the tick's name.
func at(w *ticklite.Writer, tick int, owner entity.ID) {
	stock.Timers.Add(w, stock.Timer{Then: stock.Action{Event: strconv.Itoa(tick)}}, stock.After(tick), ticklite.Owner(owner))
}

func (x *world) runTo(tick cadence.Tick) {
	x.t.Helper()
	for x.Tick() < tick {
		if err := x.StepWait(x.t.Context()); err != nil {
			x.t.Fatal(err)
		}
		x.look(func(v *shadow.View) {
			for e := range stock.Events(v) {
				x.log, x.events = append(x.log, fmt.Sprint(v.Tick(), " ", e.Name)), append(x.events, e)
			}
		})
	}
}

func (x *world) look(read func(v *shadow.View)) {
	x.t.Helper()
	v, err := x.Pin()
	if err != nil {
		x.t.Fatal(err)
	}
	defer v.Release()
	read(v)
}

func (x *world) number(a attributes.Attribute[fixed.Q32], id entity.ID) (n fixed.Q32) {
	x.look(func(v *shadow.View) { n = a.Get(v, id) })
	return n
}

func (x *world) body(id entity.ID) (b physics.Body) {
	x.look(func(v *shadow.View) { b, _ = v.Physics().Body(id) })
	return b
}

func (x *world) wantLog(want ...string) {
	x.t.Helper()
	if !slices.Equal(x.log, want) {
		x.t.Errorf("events are %q, want %q", x.log, want)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func addBall(w access.Writer, def physics.BodyDef) entity.ID {
	id := w.Spawn()
	physics.AddBody(w, id, def, physics.Circle(fixed.Half))
	return id
}

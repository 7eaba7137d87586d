package document_test

import (
	"math"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

type stats struct {
	Name    string
	Level   int8
	Worth   int64
	Seed    uint64
	Aim     fixed.Q16
	Friends plain.List[entity.ID]
	Home    struct {
		At    fixed.Vec
		Rooms [2]bool
	}
}

type burn struct {
	Damage fixed.Q32
	By     entity.ID
}

func (b *burn) Apply(w *ticklite.Writer) { attributes.Add(w, health, w.Owner(), -b.Damage) }

var (
	health  = attributes.Define[fixed.Q32]("health")
	sheet   = attributes.Define[stats]("sheet")
	claims  = attributes.DefineGlobal[plain.Grid[entity.ID]]("claims")
	status  = attributes.DefineTags("status", "wet", "burning")
	targets = attributes.DefineLink("targets")
	parent  = attributes.DefineParent("parent")
	burns   = ticklite.Define[burn]("burn")
	say     = ticklite.DefineCommand[string]("say")
)

// The entities of populate.
const (
	hero  entity.ID = 1<<32 | 1
	cart  entity.ID = 2<<32 | 1
	hitch entity.ID = 3<<32 | 1
	rail  entity.ID = 4<<32 | 1
)

func game(setup func(w *ticklite.Writer)) sim.Config {
	return sim.Config{
		Definitions: []sim.Definition{health, sheet, claims, status, targets, parent, burns, say, document.Patches()},
		Setup: func(w *ticklite.Writer) {
			document.Accept(w, 0)
			setup(w)
		},
	}
}

// populate uses everything that a document can hold, and leaves slot 0 vacant.
func populate(w *ticklite.Writer) {
	dead := w.Spawn()
	for range 4 {
		w.Spawn()
	}
	w.Despawn(dead)
	health.Set(w, hero, fixed.Ratio(1000, 3))
	sheet.Set(w, hero, stats{Name: "Zoë \"<Z>\"", Level: -128, Worth: math.MinInt64, Seed: math.MaxUint64, Aim: 1, Friends: plain.ListOf(cart, dead, hero)})
	sheet.Set(w, cart, stats{Name: "\xff\x00"})
	claims.Set(w, plain.NewGrid[entity.ID](20, 9).With(plain.Pt(17, 8), cart).With(plain.Pt(1, 1), hero))
	status.Tag("wet").Add(w, hero)
	targets.Add(w, hero, hitch)
	targets.Add(w, hero, cart)
	parent.Set(w, hitch, cart)
	burns.Add(w, burn{fixed.Half, cart}, ticklite.Owner(hero), ticklite.Every(7), ticklite.Offset(3), ticklite.For(500))
	burns.Add(w, burn{By: hero})
	physics.AddBody(w, hero, physics.BodyDef{Spin: fixed.Int(40), NoGravity: true}, physics.Circle(fixed.Half),
		physics.Capsule(fixed.V(0, 0), fixed.V(0, 1), fixed.Half/2), physics.Segment(fixed.V(0, 0), fixed.V(1, 0)))
	physics.RemoveShape(w, hero, 1)
	physics.AddBody(w, cart, physics.BodyDef{Position: fixed.V(3, 0), Angle: fixed.One, Velocity: fixed.V(1, 2)},
		physics.Box(fixed.One, fixed.Half).At(fixed.V(0, 1), fixed.One/3), physics.Polygon(fixed.V(0, 0), fixed.V(0, 1), fixed.V(1, 0)))
	physics.AddJoint(w, hitch, physics.JointDef{Kind: physics.RevoluteJoint, A: hero, B: cart, AnchorB: fixed.V(-3, 0)})
	physics.AddJoint(w, rail, physics.JointDef{Kind: physics.PrismaticJoint, B: cart, Axis: fixed.V(3, 7)})
}

// still is populate with nothing that moves or burns.
func still(w *ticklite.Writer) {
	populate(w)
	physics.RemoveBody(w, hero)
	physics.AddBody(w, cart, physics.BodyDef{Type: physics.Static}, physics.Circle(fixed.One))
	for id := range burns.OwnedBy(w, hero) {
		w.Cancel(id)
	}
}

func export(t *testing.T, r access.Reader, o document.Options) string {
	t.Helper()
	data, err := document.Export(r, o)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func order(t *testing.T, s *sim.Sim, patch string) ticklite.Order {
	t.Helper()
	o, err := document.Patch(rig.Pin(t, s), "edit", []byte(patch))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// give takes one step with some patches.
func give(t *testing.T, s *sim.Sim, patches ...string) {
	t.Helper()
	var input ticklite.Input
	for _, patch := range patches {
		input.Orders = append(input.Orders, order(t, s, patch))
	}
	rig.Steps(t, s, 1, input)
}

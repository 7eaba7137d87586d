package released_test

import (
	"context"
	"errors"
	"strconv"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/document"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/integration/statetree"
	"github.com/shadowtick/shadowtick/internal/frozen"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/plain"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/tables"
	"github.com/shadowtick/shadowtick/ticklite"
)

// This is a user's game of release 1, and the fixtures are its files. It must stay
// as it is: a later release's fixtures get a game of their own.

// character has a field of every plain type but a grid.
type character struct {
	Flag   bool
	I8     int8
	I16    int16
	I32    int32
	I64    int64
	U8     uint8
	U16    uint16
	U32    uint32
	U64    uint64
	Small  fixed.Q16
	Large  fixed.Q32
	Title  string
	Friend entity.ID
	Spot   fixed.Vec
	Pair   [2]int32
	Path   plain.List[fixed.Vec]
	Weapon tables.Key[weapon]
	Mark   attributes.Tag
	Inner  struct {
		When cadence.Tick
		Job  ticklite.ID
	}
}

var (
	sheet   = attributes.Define[character]("sheet", attributes.Lookback(2))
	gold    = attributes.Define[int32]("gold")
	maps    = attributes.Define[plain.Grid[uint8]]("map")
	terrain = attributes.DefineGlobal[plain.Grid[uint8]]("terrain")
	score   = attributes.DefineGlobal[int64]("score")
	status  = attributes.DefineTags("status", "burning", "wet")
	sees    = attributes.DefineLink("sees")
	parent  = attributes.DefineParent("parent")
	mines   = ticklite.Define[mine]("mine", ticklite.Every(3))
	hosts   = ticklite.Define[host]("host", ticklite.In(ticklite.Early))
	dig     = ticklite.DefineCommand[site]("dig")
	clang   = ticklite.DefineCue[int32]("clang")
	surveys = harvester.DefineJob("survey", harvester.JobConfig{Longest: 30}, survey)
)

// The entities of game.scene.json.
const (
	floor entity.ID = iota<<32 | 1
	hero
	wheel
	walker
	axle
)

type mine struct{ Yield, dug int32 }

func (m *mine) Calculate(v *ticklite.View) {
	m.dug += m.Yield + int32(v.Held(0).Buttons&7) + int32(v.Rand().Uint64()%3)
}

func (m *mine) Apply(w *ticklite.Writer) { score.Set(w, score.Get(w)+int64(m.dug)) }

type site struct{ X, Y int32 }

// host starts a job for each order.
type host struct{}

func (*host) Calculate(*ticklite.View) {}

func (*host) Apply(w *ticklite.Writer) {
	for _, at := range dig.All(w) {
		surveys.Start(w, at, 25, ticklite.Owner(hero))
	}
}

func survey(_ context.Context, w *harvester.Window, at site) error {
	return w.Batch(hero, func(b *harvester.Batch) {
		terrain.Set(b, terrain.Get(w).With(plain.Pt(int(at.X), int(at.Y)), uint8(score.Get(w))))
	})
}

// coach remembers how many windows it has had. It makes every kind of request, and
// as it is owned, a replay holds their bytes.
func coach() harvester.System {
	count := 0
	return harvester.System{
		Name:     "coach",
		Snapshot: func() ([]byte, error) { return []byte(strconv.Itoa(count)), nil },
		Restore: func(memory []byte) error {
			count, _ = strconv.Atoi(string(memory)) // none is 0
			return nil
		},
		Run: func(_ context.Context, w *harvester.Window) error {
			count++
			return errors.Join(
				w.Batch(hero, func(b *harvester.Batch) { askForData(w, b, count) }),
				w.Batch(wheel, func(b *harvester.Batch) { askOfPhysics(w, b) }),
				w.Batch(walker, func(b *harvester.Batch) { askOfStock(b, count) }),
				w.Batch(floor, func(b *harvester.Batch) {
					score.Require(b, -1) // which fails
					b.Despawn(floor)
				}))
		},
	}
}

func askForData(w *harvester.Window, b *harvester.Batch, count int) {
	b.RequireAlive(hero)
	sheet.Require(b, hero, sheet.Get(w, hero))
	status.Tag("burning").Require(b, hero, false)
	trained := sheet.Get(w, hero)
	trained.I32 += int32(count)
	sheet.Set(b, hero, trained)
	attributes.AddGlobal(b, score, 1000)
	pupil := b.Spawn()
	gold.Set(b, pupil, 1)
	gold.Remove(b, pupil)
	status.Tag("wet").Add(b, pupil)
	status.Tag("wet").Remove(b, hero)
	sees.Add(b, pupil, hero)
	sees.Clear(b, pupil)
	sees.Add(b, hero, pupil)
	sees.Remove(b, hero, floor)
	parent.Set(b, pupil, wheel)
	parent.Remove(b, pupil)
	mines.Add(b, mine{Yield: 1}, ticklite.Owner(pupil), ticklite.Every(2), ticklite.Offset(1), ticklite.For(15))
	clang.Emit(b, pupil, 4)
	surveys.Start(b, site{int32(count), 3}, 4)
	if count%2 == 0 {
		b.Despawn(pupil)
	}
	if count == 9 {
		guard.Send(b, hero, statetree.Event{Name: "alarm", About: wheel})
	}
	guard.Stop(b, wheel)
	guard.Start(b, wheel)
}

func askOfPhysics(w *harvester.Window, b *harvester.Batch) {
	rock, pin := b.Spawn(), b.Spawn()
	at := fixed.Vec{X: fixed.Int(2) + fixed.Q32(w.Rand(wheel).Uint64()>>31), Y: fixed.One}
	physics.AddBody(b, rock, physics.BodyDef{Position: at}, physics.Box(fixed.One, fixed.Half))
	physics.AddShape(b, rock, physics.Circle(fixed.One))
	physics.AddShape(b, rock, physics.Circle(fixed.One))
	physics.SetShape(b, rock, 1, physics.Circle(fixed.Half))
	physics.RemoveShape(b, rock, 2)
	physics.AddJoint(b, pin, physics.JointDef{Kind: physics.RevoluteJoint, B: rock, AnchorA: at})
	physics.RemoveJoint(b, pin)
	physics.AddBody(b, pin, physics.BodyDef{}, physics.Circle(fixed.One))
	physics.RemoveBody(b, pin)
	physics.SetPosition(b, rock, fixed.Vec{X: -at.X, Y: fixed.One})
	physics.SetAngle(b, rock, fixed.Half)
	physics.SetVelocity(b, rock, fixed.V(1, -2))
	physics.SetSpin(b, rock, fixed.One)
	physics.SetGravityScale(b, rock, fixed.Int(2))
	physics.ApplyImpulse(b, rock, fixed.V(1, 0))
	physics.ApplyImpulseAt(b, rock, fixed.V(0, -1), fixed.V(-3, 1))
	physics.ApplyAngularImpulse(b, rock, fixed.Half)
	physics.ApplyForce(b, hero, fixed.V(9, 0))
	physics.ApplyForceAt(b, hero, fixed.V(0, 9), fixed.V(1, 1))
	physics.ApplyTorque(b, hero, fixed.One)
	physics.SetMotor(b, axle, fixed.One, fixed.Int(50))
	physics.Wake(b, wheel)
}

func askOfStock(b *harvester.Batch, count int) {
	if count == 1 {
		stock.AddMover(b, walker, stock.Mover{Gravity: fixed.V(0, -30), Step: fixed.Half, Pushes: 1})
		stock.Weapons.Set(b, walker, stock.Weapon{Cooldown: 2, Magazine: 3, ReloadTicks: 15})
		return
	}
	stock.Fire(b, walker)
	stock.Steer.Set(b, walker, stock.Steering{Velocity: fixed.V(3, 0), Jump: fixed.One})
	stock.Launch(b, physics.BodyDef{Position: fixed.V(9, 2), Velocity: fixed.V(-9, 0)}, stock.Projectile{Damage: stock.Damage{Amount: fixed.Int(4), Source: walker}})
	stock.Hurt(b, hero, stock.Damage{Amount: fixed.One, Source: walker})
	if count == 4 {
		stock.Reload(b, walker)
	}
}

func registry(tree *statetree.Tree[senses]) scene.Registry {
	think := tree.System()
	think.Name = "guard"
	return scene.Stock(
		scene.Attribute(sheet), scene.Attribute(gold), scene.Attribute(maps), scene.Global(terrain), scene.Global(score),
		scene.Tags(status), scene.Link(sees), scene.Parent(parent), scene.Ticklite(mines),
		scene.Table(weapons), scene.Table(ammo), scene.Table(ranks), scene.System(think), scene.System(coach()),
		scene.Hidden(tree), scene.Hidden(hosts), scene.Hidden(dig), scene.Hidden(clang), scene.Hidden(surveys), scene.Hidden(document.Patches()),
	)
}

// game returns a config for one simulation.
func game(t testing.TB) sim.Config {
	t.Helper()
	config := must(scene.Load(frozen.Path(t, "v1/game.scene.json"), registry(guardTree(t)))).Config()
	config.Version = "1.0"
	return then(config, func(w *ticklite.Writer) {
		document.Accept(w, 0)
		hosts.Add(w, host{})
		guard.Start(w, hero)
	})
}

// then adds to a config's setup.
func then(config sim.Config, more func(*ticklite.Writer)) sim.Config {
	setup := config.Setup
	config.Setup = func(w *ticklite.Writer) {
		setup(w)
		more(w)
	}
	return config
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

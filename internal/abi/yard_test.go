package abi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/access"
	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/internal/label"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/stock"
	"github.com/shadowtick/shadowtick/ticklite"
)

var (
	yardHeat   = attributes.Define[fixed.Q32]("heat", attributes.Lookback(2))
	yardScore  = attributes.DefineGlobal[int64]("score")
	yardTags   = attributes.DefineTags("state", "wet")
	yardWet    = yardTags.Tag("wet")
	yardLink   = attributes.DefineLink("sees")
	yardParent = attributes.DefineParent("parent")
	yardBid    = ticklite.DefineCommand[int64]("bid")
	yardBang   = ticklite.DefineCue[int64]("bang")
	yardPeek   = ticklite.Define[peeker]("peek")

	onPeek func(*ticklite.View)
)

type peeker struct{}

func (*peeker) Calculate(v *ticklite.View) { onPeek(v) }
func (*peeker) Apply(*ticklite.Writer)     {}

// The entities of a yard, in order of spawning.
const (
	yardFloor entity.ID = iota<<32 | 1
	yardBall
	yardCrate
	yardHero
	yardHinge
	yardBare
	yardDead
)

func buildYard(w *ticklite.Writer) {
	for range 7 {
		w.Spawn()
	}
	w.Despawn(yardDead)
	sensor := physics.Circle(fixed.One).At(fixed.V(0, 5), 0)
	sensor.Sensor, sensor.Layer = true, 4
	physics.AddBody(w, yardFloor, physics.BodyDef{Type: physics.Static, Position: fixed.V(0, -1)}, physics.Box(fixed.Int(40), fixed.Int(2)), sensor)
	physics.AddBody(w, yardBall, physics.BodyDef{Position: fixed.V(0, 1), Velocity: fixed.V(1, -1), Bullet: true}, physics.Circle(fixed.One))
	physics.AddBody(w, yardCrate, physics.BodyDef{Position: fixed.V(5, 3), NoGravity: true}, physics.Box(fixed.One, fixed.One))
	physics.AddBody(w, yardHero, physics.BodyDef{Type: physics.Kinematic, Position: fixed.V(-5, 2)}, physics.Circle(fixed.One))
	physics.AddJoint(w, yardHinge, physics.JointDef{Kind: physics.RevoluteJoint, B: yardCrate, AnchorA: fixed.V(5, 3)})
	label.Name.Set(w, yardCrate, "crate")
	yardHeat.Set(w, yardBall, fixed.Int(3))
	yardHeat.Set(w, yardCrate, fixed.Int(4))
	yardWet.Add(w, yardBall)
	yardLink.Add(w, yardBall, yardCrate)
	yardParent.Set(w, yardBare, yardHero)
	stock.Health.Set(w, yardCrate, fixed.Int(10))
	stock.Shield.Set(w, yardCrate, fixed.Int(1))
	stock.Weapons.Set(w, yardHero, stock.Weapon{Magazine: 3, Spent: 1, ReloadTicks: 2, Cooldown: 5})
	stock.Repeats.Add(w, stock.Repeat{Do: stock.Action{Event: "act"}})
}

// newYard returns a small game that calls act in the Apply of each step.
func newYard(t testing.TB, act func(*ticklite.Writer), more ...sim.Definition) *sim.Sim {
	t.Helper()
	s, err := sim.New(sim.Config{
		Definitions: stock.Definitions(append(more, yardHeat, yardScore, yardTags, yardLink, yardParent, yardBid, yardBang, yardPeek, label.Name,
			stock.On("act", func(w *ticklite.Writer, _ stock.Event) { act(w) }))...),
		Physics: physics.Config{Gravity: fixed.V(0, -10), Lookback: 2}, InputLookback: 2, Workers: 1, Setup: buildYard,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func stepYard(t testing.TB, s *sim.Sim, steps int) *sim.Sim {
	t.Helper()
	for range steps {
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// yardView pins the latest tick for the host and for Go.
func yardView(t testing.TB, s *sim.Sim) (View, *shadow.View) {
	t.Helper()
	v, err := s.Pin()
	if err != nil {
		t.Fatal(err)
	}
	h, err := newHandle[View]("view", &pinned{viewGrant(v), v}, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dropHandle(h) })
	return h, v
}

// asHost runs calls as a callback's, and fails the step as a callback's caller must.
func asHost(r access.Reader, calls func(h uint64)) {
	if err := lend(r, func(h uint64) int32 { calls(h); return 0 }); err != nil {
		panic(err)
	}
}

// recordedBatch stands in for a harvester's, and shows its bytes.
type recordedBatch struct {
	state.Writes
	state.Requests
	record state.Batch
}

func (b *recordedBatch) Spawn() entity.ID { return state.Writing(b).Spawn() }

func yardBatch(t testing.TB, s *sim.Sim) (Writer, *recordedBatch) {
	t.Helper()
	_, v := yardView(t, s)
	b := new(recordedBatch)
	a := &state.Access{World: state.Reading(v).World, Batch: &b.record}
	b.Writes, b.Requests = a.Writes(), a.Requests()
	h, err := newHandle[Writer]("batch", batchGrant(b), 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dropHandle(h) })
	return h, b
}

// twinWrite is one change, as Go makes it and as a host does.
type twinWrite struct {
	name string
	inGo func(w access.Writer)
	host func(h Writer) error
}

func (c twinWrite) sameBytes(t *testing.T, s *sim.Sim) {
	t.Helper()
	_, want := yardBatch(t, s)
	h, got := yardBatch(t, s)
	c.inGo(want)
	if err := c.host(h); err != nil || len(got.record.Bytes) == 0 || !bytes.Equal(got.record.Bytes, want.record.Bytes) {
		t.Errorf("%s: the batch is %q with error %v, want %q", c.name, got.record.Bytes, err, want.record.Bytes)
	}
	if _, err := state.Writing(got).World.Check(&got.record); err != nil {
		t.Errorf("%s: %v", c.name, err)
	}
}

// sameAsGo makes each change in a batch and in a step.
func sameAsGo(t *testing.T, cases []twinWrite) {
	t.Helper()
	const steps = 8
	var act func(*ticklite.Writer)
	s := newYard(t, func(w *ticklite.Writer) {
		if w.Tick() == 0 {
			act(w)
		}
	})
	hashAfter := func(change func(*ticklite.Writer)) uint64 {
		if err := s.Rollback(0); err != nil {
			t.Fatal(err)
		}
		act = change
		return stepYard(t, s, steps).Hash()
	}
	idle := hashAfter(func(*ticklite.Writer) {})
	for _, c := range cases {
		c.sameBytes(t, s)
		want := hashAfter(func(w *ticklite.Writer) { c.inGo(w) })
		got := hashAfter(func(w *ticklite.Writer) { asHost(w, func(h uint64) { _ = c.host(Writer(h)) }) })
		if got != want || got == idle {
			t.Errorf("%s: the hash is %x, Go's %x, and with no change %x", c.name, got, want, idle)
		}
	}
}

func wordBytes[T ~int64 | ~uint64](words ...T) (data []byte) {
	for _, w := range words {
		data = binary.LittleEndian.AppendUint64(data, uint64(w))
	}
	return data
}

// askTwice gets a result as a host would: its size, and then with just enough room.
func askTwice[T any](t *testing.T, call func(Out[T]) error) []T {
	t.Helper()
	var needed, again uint32
	if err := call(Out[T]{Needed: &needed}); needed == 0 {
		if err != nil {
			t.Fatal(err)
		}
		return nil
	}
	room := make([]T, needed)
	if err := call(Out[T]{room[:needed-1], &again}); !errors.Is(err, ShortBuffer) || again != needed {
		t.Fatalf("one short of %d gave %d and error %v", needed, again, err)
	}
	if err := call(Out[T]{room, &again}); err != nil || again != needed {
		t.Fatalf("room for %d gave %d and error %v", needed, again, err)
	}
	return room
}

func refusedWith(t *testing.T, err error, status Status, words string) {
	t.Helper()
	if err == nil || StatusOf(err) != status || !strings.Contains(err.Error(), words) {
		t.Errorf("got status %d and %v, want %d and %q", StatusOf(err), err, status, words)
	}
}

package replay

import (
	"bytes"
	"context"
	"testing"

	"go.uber.org/goleak"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/physics/chipmunk"
	"github.com/shadowtick/shadowtick/physics/portable"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// In WebAssembly the runtime keeps a goroutine for events from JavaScript.
func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent"))
}

// The fixtures are recordings of this game, so its rules must not change. Player 0
// pushes a ball, anyone may tip it, and a taxman takes a tenth of its coins.
var (
	coins   = attributes.Define[int64]("coins")
	tip     = ticklite.DefineCommand[int32]("tip")
	rolling = ticklite.Define[roll]("roll")
)

type roll struct {
	push   fixed.Vec
	earned int64
}

func (r *roll) Calculate(v *ticklite.View) {
	r.push, r.earned = v.Held(0).Sticks[0], int64(v.Held(1).Buttons+v.Rand().Uint64()%4)
	for _, amount := range tip.All(v) {
		r.earned += int64(amount)
	}
}

func (r *roll) Apply(w *ticklite.Writer) {
	physics.ApplyForce(w, w.Owner(), r.push)
	attributes.Add(w, coins, w.Owner(), r.earned)
}

// game has a taxman who takes one coin too many in the window that is due at the
// tick cheat, if that is not 0.
func game(solver physics.Solver, cheat cadence.Tick) sim.Config {
	tax := func(_ context.Context, w *harvester.Window) error {
		return w.Batch(0, func(b *harvester.Batch) {
			for id, held := range coins.All(w) {
				if w.Due() == cheat {
					held += 10
				}
				attributes.Add(b, coins, id, -held/10)
			}
		})
	}
	return sim.Config{
		Version: "1", Rate: 30, Seed: 5, Workers: 1, History: 8,
		Definitions: []sim.Definition{coins, tip, rolling},
		Systems:     []harvester.System{{Name: "taxman", Width: 4, Run: tax}},
		Physics:     physics.Config{Gravity: fixed.V(0, -10), Solver: solver},
		Setup: func(w *ticklite.Writer) {
			physics.AddBody(w, w.Spawn(), physics.BodyDef{Type: physics.Static}, physics.Box(fixed.Int(200), fixed.One))
			ball := w.Spawn()
			physics.AddBody(w, ball, physics.BodyDef{Position: fixed.V(0, 2)}, physics.Circle(fixed.Half))
			coins.Set(w, ball, 100)
			rolling.Add(w, roll{}, ticklite.Owner(ball))
		},
	}
}

func plainGame() sim.Config { return game(nil, 0) }

// script has one to three players, who change some of what they hold.
func script(from cadence.Tick) []ticklite.Input {
	inputs := make([]ticklite.Input, 1+from/5%3)
	inputs[0].Held.Sticks[0] = fixed.V(int(from/7%5)-2, 0)
	for player := 1; player < len(inputs); player++ {
		inputs[player].Held.Buttons = uint64(from / 3 % 4)
		inputs[player].Held.Sticks[3].Y = -fixed.One
	}
	if from%11 == 0 {
		inputs[len(inputs)-1].Orders = []ticklite.Order{tip.Order(int32(from)), tip.Order(7)}
	}
	return inputs
}

func onBothSolvers(t *testing.T, test func(t *testing.T, solver physics.Solver)) {
	for _, solver := range []physics.Solver{portable.Solver(), chipmunk.Solver()} {
		t.Run(solver.Name(), func(t *testing.T) { test(t, solver) })
	}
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

func start(t testing.TB, config sim.Config) *sim.Sim {
	s := must(sim.New(config))
	t.Cleanup(func() { ok(s.Close()) })
	return s
}

func runTo(t testing.TB, s *sim.Sim, tick cadence.Tick) {
	for s.Tick() < tick {
		ok(s.StepWait(t.Context(), script(s.Tick())...))
	}
}

// tape records the script to a tick.
func tape(t testing.TB, s *sim.Sim, to cadence.Tick, keyframeEvery int) []byte {
	var out bytes.Buffer
	r := must(Record(&out, s, Options{Meta: map[string]string{"title": "ball"}, KeyframeEvery: keyframeEvery}))
	runTo(t, s, to)
	ok(r.Close())
	return out.Bytes()
}

func read(data []byte) (*Replay, error) { return Read(bytes.NewReader(data), int64(len(data))) }

func play(t testing.TB, data []byte, config sim.Config) *Player {
	p := must(NewPlayer(must(read(data)), config))
	t.Cleanup(func() { ok(p.Close()) })
	return p
}

// verify plays a whole recording, and returns its Info.
func verify(t *testing.T, data []byte, config sim.Config) Info {
	t.Helper()
	p := play(t, data, config)
	if err := p.FastForward(t.Context(), p.replay.Last, nil); err != nil || p.Sim().Hash() != p.replay.Hash {
		t.Fatalf("it does not verify: %v", err)
	}
	return p.replay.Info
}

func hashesTo(t *testing.T, config sim.Config, last cadence.Tick) (hashes []uint64) {
	s := start(t, config)
	for tick := range last + 1 {
		runTo(t, s, tick)
		hashes = append(hashes, s.Hash())
	}
	return hashes
}

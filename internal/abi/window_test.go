package abi

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/stock"
)

const penScene = `{"seed": 7, "bodies": [
	{"position": [0, 0], "shapes": [{"kind": "circle", "radius": 0.5}]},
	{"position": [1, 0], "shapes": [{"kind": "circle", "radius": 0.5}]}]}`

// pen is a game of two sheep, and a system "ai" that herds them.
type pen struct {
	*testing.T
	game Game
	// counting makes the AI's requests depend on a memory of its own.
	counting bool
}

func newPen(t *testing.T, def SystemDef) *pen {
	p := &pen{T: t}
	p.ok(GameCreate(&p.game))
	t.Cleanup(func() { p.ok(GameDestroy(p.game)) })
	p.ok(DefineAttribute(p.game, "mood", "integer", 0))
	p.ok(DefineCommand(p.game, "whistle", "integer"))
	p.ok(DefineCue(p.game, "bleat", "integer"))
	p.ok(DefineSystem(p.game, "ai", &def))
	p.ok(GameScene(p.game, "pen.json", []byte(penScene)))
	return p
}

func (p *pen) ok(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *pen) gives(want Status, err error, phrases ...string) {
	p.Helper()
	if got := StatusOf(err); got != want {
		p.Fatalf("the status is %d (%v), want %d", got, err, want)
	}
	if len(phrases) > 0 {
		rig.Mentions(p, err, phrases...)
	}
}

func (p *pen) world() (w World) {
	p.Helper()
	p.ok(WorldCreate(p.game, &Options{Workers: 1}, &w))
	p.Cleanup(func() { _ = WorldDestroy(w) })
	return w
}

// fetch sizes a buffer as a host does.
func fetch[T any](p *pen, call func(Out[T]) error) []T {
	p.Helper()
	out := Out[T]{Needed: new(uint32)}
	err := call(out)
	if StatusOf(err) == ShortBuffer {
		out.Room = make([]T, *out.Needed)
		err = call(out)
	}
	p.ok(err)
	return out.Room
}

func word(n int64) []byte { return binary.LittleEndian.AppendUint64(nil, uint64(n)) }

func (p *pen) sheep(v View) []entity.ID {
	return fetch(p, func(out Out[entity.ID]) error { return Entities(v, out) })
}

func (p *pen) poll(w World) (win Window, info WindowInfo) {
	p.Helper()
	p.ok(WindowPoll(w, "ai", 0, &win, &info))
	return win, info
}

func (p *pen) batch(win Window, source entity.ID) (b Writer) {
	p.Helper()
	p.ok(BatchOpen(win, source, &b))
	return b
}

// herd leaves one batch open for the submit to close. herdInGo is its twin.
func (p *pen) herd(win Window) error {
	var memory []byte
	if p.counting {
		memory = append(fetch(p, func(out Out[byte]) error { return WindowRecall(win, out) }), '+')
		p.ok(WindowRemember(win, memory))
	}
	for i, id := range slices.Backward(p.sheep(View(win))[:2]) {
		var random Random
		var speed int64
		var lamb entity.ID
		p.ok(WindowRandom(win, id, &random))
		p.ok(RandomBetween(&random, int64(-fixed.One), int64(fixed.One), &speed))
		b := p.batch(win, id)
		p.ok(RequireAlive(b, id))
		p.ok(Push(b, []PhysicsInput{{Entity: id, Kind: SetVelocity, Value: fixed.Vec{X: fixed.Q32(speed)}}}))
		p.ok(Spawn(b, &lamb))
		p.ok(Write(b, Add, "stock.health", []entity.ID{lamb}, word(int64(len(memory)+1))))
		if i > 0 {
			_ = BatchClose(b) // the submit says the same
		}
	}
	return WindowSubmit(win, nil)
}

func herdInGo(w *harvester.Window, memory []byte) error {
	return w.FanOut(1, slices.Collect(w.Entities())[:2], func(id entity.ID, b *harvester.Batch) {
		b.RequireAlive(id)
		physics.SetVelocity(b, id, fixed.Vec{X: w.Rand(id).Between(-fixed.One, fixed.One)})
		attributes.Add(b, stock.Health, b.Spawn(), fixed.Q32(len(memory)+1))
	})
}

// hashInGo plays the game with a Go system in place of the host's.
func (p *pen) hashInGo(ticks int) uint64 {
	plan, err := planOf(p.game, &Options{Workers: 1})
	p.ok(err)
	var memory []byte
	ai := &plan.config.Systems[0]
	ai.Inbox, ai.Snapshot, ai.Restore = nil, nil, nil
	ai.Run = func(_ context.Context, w *harvester.Window) error {
		if p.counting {
			memory = append(memory, '+')
		}
		return herdInGo(w, memory)
	}
	if p.counting {
		ai.Snapshot = func() ([]byte, error) { return memory, nil }
		ai.Restore = func(data []byte) error { memory = data; return nil }
	}
	return rig.Steps(p.T, rig.New(p, plan.config), ticks)[ticks-1]
}

func (p *pen) progress(w World) (progress Progress) {
	p.ok(WorldProgress(w, &progress))
	return progress
}

// play steps to a tick, serves the system on the way, and returns the hash.
func (p *pen) play(w World, tick cadence.Tick) uint64 {
	p.Helper()
	err := WorldStepTo(w, tick)
	for ; StatusOf(err) == Serve; err = WorldStepTo(w, tick) {
		win, _ := p.poll(w)
		p.ok(p.herd(win))
	}
	p.ok(err)
	return p.progress(w).Hash
}

func TestAHostsSystemGivesTheHashOfItsGoTwin(t *testing.T) {
	for _, def := range []SystemDef{{}, {Width: 5, Lag: 2, Offset: 1}, {Mode: Owned}} {
		for _, counting := range []bool{false, true} {
			p := newPen(t, def)
			p.counting = counting
			if got, want := p.play(p.world(), 40), p.hashInGo(40); got != want {
				t.Errorf("%+v, with memory %v: the hash is %x, and Go's %x", def, counting, got, want)
			}
		}
	}
}

func TestASystemThatIsNeverWaitedForIsStillServed(t *testing.T) {
	p := newPen(t, SystemDef{Mode: Owned, Late: Drop})
	w := p.world()
	if p.play(w, 40); p.progress(w).Windows != 5 {
		t.Errorf("%d of 5 windows were issued", p.progress(w).Windows)
	}
}

func TestASystemOnItsOwnThread(t *testing.T) {
	p := newPen(t, SystemDef{OwnThread: 1})
	w := p.world()
	var thread sync.WaitGroup
	thread.Go(func() {
		for range 5 {
			var win Window
			p.ok(WindowPoll(w, "ai", 60_000, &win, nil))
			p.ok(p.herd(win))
		}
	})
	p.ok(WorldStepTo(w, 40))
	thread.Wait()
	if got, want := p.progress(w).Hash, p.hashInGo(40); got != want {
		t.Errorf("the hash is %x, and Go's %x", got, want)
	}
}

func TestAPollWaitsUntilItsTimeOrTheWorldsEnd(t *testing.T) {
	p := newPen(t, SystemDef{Offset: 1, OwnThread: 1})
	w := p.world()
	p.gives(Invalid, WindowPoll(w, "nobody", 0, new(Window), nil), "nobody", "st_define_system")
	ended := make(chan error)
	go func() { ended <- WindowPoll(w, "ai", 1<<32-1, new(Window), nil) }()
	p.gives(Nothing, WindowPoll(w, "ai", 20, new(Window), nil))
	p.ok(WorldDestroy(w))
	p.gives(BadHandle, <-ended)
}

func TestARollbackOrLoadWithAWindowOut(t *testing.T) {
	for _, broken := range []uint32{Retried, Loaded} { // the rollback leads to the same view again
		p := newPen(t, SystemDef{})
		p.counting = true
		w := p.world()
		p.play(w, 10)
		saved := fetch(p, func(out Out[byte]) error { return WorldSave(w, -1, out) })
		p.play(w, 24)
		stale, _ := p.poll(w)
		b := p.batch(stale, 0)
		p.ok(Despawn(b, p.sheep(View(stale))[0]))
		if broken == Loaded {
			p.ok(WorldLoad(w, saved))
		} else {
			p.ok(WorldRollback(w, 10))
		}

		p.gives(Serve, WorldStepTo(w, 40))
		p.gives(Nothing, WindowPoll(w, "ai", 0, new(Window), nil))
		p.gives(WrongState, BatchClose(b), "no longer wanted")
		p.gives(Nothing, p.herd(stale))
		win, info := p.poll(w)
		if info.Broken != broken || info.Due != info.Tick+8 {
			t.Errorf("the next window is %+v, want the break %d", info, broken)
		}
		p.ok(p.herd(win))
		if got, want := p.play(w, 40), p.hashInGo(40); got != want {
			t.Errorf("after break %d the hash is %x, and Go's %x", broken, got, want)
		}

		p.ok(WorldRollback(w, 30))
		p.ok(WorldHold(w, 0, &Held{Buttons: 1}))
		p.gives(Serve, WorldStepTo(w, 40))
		if _, info := p.poll(w); info.Broken != RolledBack {
			t.Errorf("the window of another future is %+v", info)
		}
	}
}

func TestAFailedWindowIssuesNothingAndComesAgain(t *testing.T) {
	p := newPen(t, SystemDef{})
	p.counting = true
	w := p.world()
	win, _ := p.poll(w)
	p.gives(Invalid, WindowRemember(win, make([]byte, harvester.MaxSnapshotBytes+1)), "limit")
	p.ok(WindowRemember(win, []byte("forget this")))
	p.ok(Despawn(p.batch(win, 0), p.sheep(View(win))[0]))
	p.ok(WindowSubmit(win, new("out of ideas")))
	p.gives(BadHandle, WindowSubmit(win, nil))
	p.gives(Failed, WorldStepTo(w, 8), "out of ideas")

	p.gives(Serve, WorldStepTo(w, 8))
	win, info := p.poll(w)
	if info.Broken != Retried {
		t.Errorf("the window after a failure is %+v", info)
	}
	b := p.batch(win, 0)
	p.gives(Invalid, Write(b, Set, "wool", p.sheep(View(win))[:1], word(1)))
	p.gives(Failed, WindowSubmit(win, nil), "wool")
	p.gives(BadHandle, BatchClose(b))
	p.gives(Failed, WorldStepTo(w, 8), "wool")
	if got, want := p.play(w, 24), p.hashInGo(24); got != want {
		t.Errorf("the hash is %x, and Go's %x", got, want)
	}
}

func TestAWindowReportsOnTheLastBlock(t *testing.T) {
	p := newPen(t, SystemDef{})
	w := p.world()
	win, _ := p.poll(w)
	gone := p.sheep(View(win))[1]
	b := p.batch(win, gone)
	p.ok(Spawn(b, new(entity.ID)))
	p.ok(Despawn(b, gone))
	p.ok(Despawn(b, gone))
	p.ok(WindowSubmit(win, nil))
	p.ok(WorldStepTo(w, 8))

	win, info := p.poll(w)
	got := string(fetch(p, func(out Out[byte]) error { return WindowReport(win, out) }))
	want := fmt.Sprintf(`{"skipped":[{"source":%d,"request":2}],"spawned":[{"source":%[1]d,"id":%d}]}`, gone, p.sheep(View(win))[1])
	if strings.TrimSuffix(got, "\x00") != want || info != (WindowInfo{Tick: 8, Due: 16, LastFate: Issued}) {
		t.Errorf("got %+v and %s, want %s", info, got, want)
	}
	p.gives(BadHandle, ViewRelease(View(win)))
}

func TestDestroyingAWorldUnderItsWindow(t *testing.T) {
	p := newPen(t, SystemDef{OwnThread: 1})
	for range 20 {
		w := p.world()
		win, _ := p.poll(w)
		held := p.batch(win, 0)
		var threads, started sync.WaitGroup
		for range 3 {
			started.Add(1)
			threads.Go(func() {
				started.Done()
				var b Writer
				for BatchOpen(win, 0, &b) == nil {
					for _, err := range []error{Spawn(b, new(entity.ID)), Alive(View(win), 0), WindowRemember(win, word(1)), BatchClose(b)} {
						if !slices.Contains([]Status{OK, Nothing, BadHandle, WrongState}, StatusOf(err)) {
							t.Error(err)
						}
					}
				}
			})
		}
		started.Wait()
		p.ok(WorldDestroy(w))
		threads.Wait()
		p.gives(BadHandle, BatchClose(held))
		p.gives(BadHandle, WindowSubmit(win, nil))
	}
}

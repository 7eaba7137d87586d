package harvester_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/attributes"
	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/fixed"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/sim"
)

// served is a simulation whose one system the test serves by hand, so that it
// decides exactly when each block is ready.
type served struct {
	*sim.Sim
	t     *testing.T
	inbox *harvester.Inbox
	clock *cadence.ManualClock
	log   bytes.Buffer
}

func serve(t *testing.T, system harvester.System) *served {
	s := &served{t: t, inbox: &harvester.Inbox{SameGoroutine: true}, clock: cadence.NewManualClock()}
	system.Name, system.Inbox = "ai", s.inbox
	config := world(nil)
	config.Systems, config.Clock = []harvester.System{system}, s.clock
	config.Logger = slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s.Sim = rig.New(t, config)
	return s
}

func (s *served) poll(start cadence.Tick) *harvester.Window {
	s.t.Helper()
	w := s.inbox.Poll()
	if w == nil || w.Tick() != start {
		s.t.Fatalf("at tick %d the inbox has %v, want the window of tick %d", s.Tick(), w, start)
	}
	return w
}

// stamp submits a block that records which view it came from.
func stamp(w *harvester.Window) error {
	return w.Submit(w.Batch(0, func(b *harvester.Batch) { last.Set(b, 100+int64(w.Tick())) }))
}

func (s *served) stepTo(tick cadence.Tick) (stamped int64) {
	s.t.Helper()
	rig.Steps(s.t, s.Sim, int(tick-s.Tick()))
	return last.Get(rig.Pin(s.t, s.Sim))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOneGoroutineCanStepAndServe(t *testing.T) {
	s := serve(t, harvester.System{})
	s.stepTo(7)
	var stall *harvester.Stall
	if err := s.StepWait(t.Context()); !errors.As(err, &stall) {
		t.Fatalf("StepWait gives %v, want a stall", err)
	}
	w := s.poll(0)
	if s.inbox.Poll() != nil {
		t.Error("the window came twice")
	}
	s.clock.Advance(30 * time.Millisecond)
	check(t, stamp(w))
	rig.Mentions(t, w.Submit(nil), "only once")
	if got := s.stepTo(8); got != 100 {
		t.Errorf("the block left %d", got)
	}

	check(t, stamp(s.poll(8)))
	s.clock.Advance(50 * time.Millisecond)
	s.stepTo(16)
	stats := s.Stats()[0]
	if stats.Stalls != 1 || stats.Open != 1 || stats.Think.Max != 30*time.Millisecond || stats.Think.Mean != 15*time.Millisecond ||
		stats.Slack.Min != -30*time.Millisecond || stats.Slack.Last != 50*time.Millisecond {
		t.Errorf("the figures are %+v", stats)
	}
	slog.New(slog.NewTextHandler(&s.log, nil)).Info("end", "ai", stats)
	rig.Mentions(t, errors.New(s.log.String()), "tick=0 requests=1 think=30ms slack=-30ms", "ai.stalls=1", "ai.max_think=30ms")

	rig.Mentions(t, s.poll(16).Submit(errors.New("no route")), "no route")
	s.stepTo(23)
	rig.Mentions(t, s.Step(), `system "ai" failed`, "no route")
	if err := s.Step(); !errors.As(err, &stall) || s.poll(16).Report().Break != harvester.Retried {
		t.Errorf("the window is not offered again as a retry: %v", err)
	}
}

func TestDropGoesOnWithoutTheBlock(t *testing.T) {
	s := serve(t, harvester.System{Mode: harvester.Owned, Late: harvester.Drop})
	slow := s.poll(0)
	if got := s.stepTo(9); got != 0 || slow.Context().Err() == nil || s.inbox.Poll() != nil {
		t.Fatalf("the state has %d, or the window is still wanted, or calls overlap", got)
	}
	if count.Get(slow); !errors.Is(stamp(slow), harvester.ErrClosed) { // its view outlasts the drop
		t.Error("a dropped window took a block")
	}
	next := s.poll(8)
	if r := next.Report(); r.Fate != harvester.Dropped || r.Start != 0 || r.Break != harvester.NoBreak {
		t.Errorf("the report is %+v", r)
	}
	check(t, stamp(next))
	if got := s.stepTo(100); got != 108 || s.Stats()[0].Dropped != 11 || s.Stats()[0].Stalls != 0 || s.Stats()[0].Open != 1 {
		t.Errorf("the state has %d, and the figures are %+v", got, s.Stats()[0])
	}
	rig.Mentions(t, s.poll(96).Submit(errors.New("no route")), "no route")
	s.stepTo(104)
	rig.Mentions(t, s.Stats()[0].LastError, "no route")
	rig.Mentions(t, errors.New(s.log.String()), "window was dropped", "goes on without its block")
}

func TestDeferIssuesAtTheFirstExpiryItCanMeet(t *testing.T) {
	s := serve(t, harvester.System{Mode: harvester.Owned, Late: harvester.Defer, MaxAge: 32})
	slow := s.poll(0)
	s.stepTo(18)
	check(t, stamp(slow))
	if s.inbox.Poll() != nil || s.stepTo(23) != 0 || s.stepTo(24) != 100 {
		t.Fatal("a skipped window was offered, or the block missed tick 24")
	}
	slow = s.poll(24)
	if r := slow.Report(); r.Fate != harvester.Issued || r.Start != 0 {
		t.Errorf("the report is %+v", r)
	}
	if s.stepTo(55); slow.Context().Err() != nil {
		t.Error("the window was dropped before its MaxAge")
	}
	if s.stepTo(56); !errors.Is(stamp(slow), harvester.ErrClosed) {
		t.Error("the window outlived its MaxAge")
	}
	s.poll(56)
	if stats := s.Stats()[0]; stats.Late != 1 || stats.Dropped != 1 || stats.Stalls != 0 {
		t.Errorf("the figures are %+v", stats)
	}
}

func TestALoadReplacesAnOverdueWindowByThatOfItsOwnTick(t *testing.T) {
	s := serve(t, harvester.System{Mode: harvester.Owned, Late: harvester.Defer})
	overdue := s.poll(0)
	s.stepTo(18)
	file, err := s.Save()
	check(t, err)
	_, err = s.Load(file)
	check(t, err)
	if !errors.Is(stamp(overdue), harvester.ErrClosed) {
		t.Error("the overdue window outlived the load")
	}
	check(t, stamp(s.poll(16)))
	if s.stepTo(23) != 0 || s.stepTo(24) != 116 {
		t.Error("the block of tick 16 was not issued at tick 24")
	}
}

func TestAFollowerAndARollbackRepeatTheOwnersVerdicts(t *testing.T) {
	for _, late := range []harvester.Late{harvester.Wait, harvester.Drop, harvester.Defer} {
		owner := serve(t, harvester.System{Mode: harvester.Owned, Late: late, Width: 4, Lag: 1})
		config := world(nil)
		config.Follower = true
		config.Systems = []harvester.System{{Name: "ai", Mode: harvester.Owned, Width: 4, Lag: 1, Run: func(context.Context, *harvester.Window) error {
			t.Error("a follower ran the system")
			return nil
		}}}
		follower := rig.New(t, config)
		stop := owner.Watch(func(p sim.Progress) {
			for _, v := range p.Verdicts {
				check(t, follower.Accept(v))
			}
		})
		r := rand.New(rand.NewPCG(1, uint64(late)))
		var open *harvester.Window
		var hashes []uint64
		for owner.Tick() < 200 {
			if open == nil {
				open = owner.inbox.Poll()
			} else if r.IntN(3) == 0 {
				_ = open.Submit(open.Batch(0, func(b *harvester.Batch) { attributes.AddGlobal(b, count, r.Int64N(99)) }))
				open = nil
			}
			if owner.Step() == nil {
				hashes = append(hashes, owner.Hash())
			}
		}
		stop()
		if !slices.Equal(rig.Steps(t, follower, 200), hashes) || owner.Stats()[0].Windows < 10 {
			t.Errorf("policy %d: the follower differs, or few blocks came: %+v", late, owner.Stats()[0])
		}
		for _, s := range []*sim.Sim{owner.Sim, follower} {
			if check(t, s.Rollback(170)); !slices.Equal(rig.Steps(t, s, 30), hashes[170:]) {
				t.Errorf("policy %d: the rollback changed the past", late)
			}
		}
	}
}

func TestAnUnfinishedOwnedWindowRunsAgainAfterALoad(t *testing.T) {
	s := serve(t, harvester.System{Mode: harvester.Owned})
	stale := s.poll(0)
	s.stepTo(3)
	file, err := s.Save()
	check(t, err)
	_, err = s.Load(file)
	check(t, err)
	if !errors.Is(stamp(stale), harvester.ErrClosed) {
		t.Error("the window from before the load took a block")
	}
	again := s.poll(0)
	if check(t, stamp(again)); again.Report().Break != harvester.Loaded || s.stepTo(8) != 100 {
		t.Errorf("the report is %+v, or the block is missing", again.Report())
	}
}

func TestBadVerdictsAreRefused(t *testing.T) {
	config := world(countUp)
	config.Systems[0].Mode = harvester.Owned
	owner := rig.New(t, config)
	var good harvester.Verdict
	owner.Watch(func(p sim.Progress) {
		for _, good = range p.Verdicts { //nolint:revive // the loop's assignment is the work
		}
	})
	rig.Steps(t, owner, 8)
	rig.Mentions(t, owner.Accept(good), "Config.Follower")
	config.Follower = true
	follower := rig.New(t, config)
	for phrase, spoil := range map[string]func(*harvester.Verdict){
		"no owned system":     func(v *harvester.Verdict) { v.System = "other" },
		"before its step":     func(v *harvester.Verdict) { v.Due = 0 },
		"at most 4096":        func(v *harvester.Verdict) { v.Due = 8000 },
		"no window from tick": func(v *harvester.Verdict) { v.Due++ },
		"cut short":           func(v *harvester.Verdict) { v.Block = v.Block[:len(v.Block)-1] },
		"has no request":      func(v *harvester.Verdict) { v.Block = bytes.Replace(v.Block, []byte("add"), []byte("mul"), 1) },
	} {
		bad := good
		spoil(&bad)
		rig.Mentions(t, follower.Accept(bad), phrase)
	}
	if check(t, follower.Accept(good)); rig.Steps(t, follower, 8)[7] != owner.Hash() {
		t.Error("a refused verdict left a trace")
	}
}

func TestTheReportListsSkipsAndSpawns(t *testing.T) {
	s := serve(t, harvester.System{})
	w := s.poll(0)
	if w.Report().Fate != harvester.NoBlock {
		t.Errorf("the first report is %+v", w.Report())
	}
	check(t, w.Submit(errors.Join(
		w.Batch(first, func(b *harvester.Batch) { b.Despawn(third); order.Set(b, third, 1); b.Spawn() }),
		w.Batch(second, func(b *harvester.Batch) { last.Require(b, 5); b.Spawn() }),
	)))
	s.stepTo(8)
	if got, want := fmt.Sprint(s.poll(8).Report()), "{1 0 [{0v1 1} {1v1 0}] [{0v1 2v2}] 0}"; got != want {
		t.Errorf("the report is %s, want %s", got, want)
	}
}

// counting has a system that remembers how often it was called.
func counting() sim.Config {
	calls := 0
	config := world(func(_ context.Context, w *harvester.Window) error {
		calls++
		return w.Batch(0, func(b *harvester.Batch) { attributes.AddGlobal(b, count, int64(calls)) })
	})
	config.Systems[0].Snapshot = func() ([]byte, error) { return []byte(strconv.Itoa(calls)), nil }
	config.Systems[0].Restore = func(memory []byte) (err error) {
		calls, err = strconv.Atoi("0" + string(memory))
		return err
	}
	return config
}

func TestHooksCarryAPrivateMemoryThroughRollbacksAndLoads(t *testing.T) {
	want := rig.Steps(t, rig.New(t, counting()), 60)
	s := rig.New(t, counting())
	for tick, hash := range want {
		if tick%7 == 6 {
			file, err := s.Save()
			check(t, err)
			_, err = s.Load(file)
			check(t, err)
		} else if tick%3 == 0 {
			rig.Steps(t, s, 20, pressed)
			check(t, s.Rollback(cadence.Tick(tick)))
		}
		if rig.Steps(t, s, 1); s.Hash() != hash {
			t.Fatalf("tick %d differs from the straight run", s.Tick())
		}
	}
}

func TestABlockReusedFromAnOlderCallIsABreak(t *testing.T) {
	want := rig.Steps(t, rig.New(t, counting()), 40)
	s := rig.New(t, counting())
	rig.Steps(t, s, 24)
	check(t, s.Rollback(4))
	rig.Steps(t, s, 12, pressed) // the window at 8 runs again, and that at 16 does not
	check(t, s.Rollback(4))
	if rig.Steps(t, s, 36); s.Hash() != want[39] {
		t.Error("the system went on from the memory of another future")
	}
}

func TestAnotherCadenceKeepsTheMemory(t *testing.T) {
	s, config := rig.New(t, counting()), counting()
	rig.Steps(t, s, 24)
	file, err := s.Save()
	check(t, err)
	config.Systems[0].Lag = 1
	later := rig.New(t, config)
	_, err = later.Load(file)
	check(t, err)
	if rig.Steps(t, later, 16); count.Get(rig.Pin(t, later)) != 1+2+3+4 {
		t.Errorf("the calls add up to %d", count.Get(rig.Pin(t, later)))
	}
}

// FuzzAccept is for the decoder of blocks, which come from replays.
func FuzzAccept(f *testing.F) {
	config := world(func(_ context.Context, w *harvester.Window) error {
		return w.Batch(first, func(b *harvester.Batch) {
			cub := b.Spawn()
			order.Require(b, first, 0)
			physics.AddBody(b, cub, physics.BodyDef{}, physics.Circle(fixed.One))
			physics.SetVelocity(b, cub, fixed.V(3, 0))
			bumps.Add(b, bump{cub})
		})
	})
	config.Systems[0].Mode, config.Systems[0].Width = harvester.Owned, 4
	owner := rig.New(f, config)
	owner.Watch(func(p sim.Progress) {
		for _, v := range p.Verdicts {
			f.Add(v.Block)
		}
	})
	rig.Steps(f, owner, 4)
	config.Follower = true
	f.Fuzz(func(t *testing.T, block []byte) {
		s := rig.New(t, config)
		if s.Accept(harvester.Verdict{System: "ai", Due: 4, Block: block}) == nil {
			rig.Steps(t, s, 6) // a block that was accepted must not fail a step
		}
	})
}

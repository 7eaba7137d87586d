package harvester_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/rig"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// tenant is a follower that owns its one system, which the test serves by hand.
type tenant struct {
	*served
	owner *sim.Owner
}

func follow(t *testing.T, system harvester.System, history int) *tenant {
	s := &served{t: t, inbox: &harvester.Inbox{SameGoroutine: true}, clock: cadence.NewManualClock()}
	system.Name, system.Mode, system.Inbox = "ai", harvester.Owned, s.inbox
	config := world(nil)
	config.Systems, config.Clock, config.Follower, config.History = []harvester.System{system}, s.clock, true, history
	s.Sim = rig.New(t, config)
	return &tenant{served: s}
}

func (s *tenant) own(firstDue cadence.Tick) *tenant {
	s.t.Helper()
	var err error
	s.owner, err = s.Own("ai", firstDue)
	check(s.t, err)
	return s
}

func (s *tenant) confirm(tick cadence.Tick) {
	s.t.Helper()
	s.stepTo(max(tick, s.Tick()))
	check(s.t, s.Confirm(tick))
}

func (s *tenant) idle() {
	s.t.Helper()
	if w := s.inbox.Poll(); w != nil {
		s.t.Fatalf("at tick %d the window of tick %d is open", s.Tick(), w.Tick())
	}
}

// decides wants "START>DUE" for each block, and "-DUE" for each verdict of none.
func (s *tenant) decides(through cadence.Tick, want string) []harvester.Verdict {
	s.t.Helper()
	var got []string
	verdicts := s.owner.Decide(through)
	for _, v := range verdicts {
		if got = append(got, fmt.Sprint("-", v.Due)); v.Block != nil {
			got[len(got)-1] = fmt.Sprint(v.Start, ">", v.Due)
		}
	}
	if strings.Join(got, " ") != want {
		s.t.Fatalf("the verdicts through tick %d are %q, want %q", through, got, want)
	}
	return verdicts
}

func TestAnOwnerSeesOnlyConfirmedViewsAndActsOnlyThroughAccept(t *testing.T) {
	s := follow(t, harvester.System{Lag: 2}, 0).own(8)
	s.idle()
	s.stepTo(2)
	w := s.poll(0)
	s.decides(8, "")
	s.stepTo(12) // no stall, though the policy is Wait
	check(t, s.Rollback(0))
	rig.Steps(t, s.Sim, 12, pressed)
	check(t, stamp(w))
	s.decides(7, "")
	v := s.decides(99, "0>8")[0]
	s.decides(99, "")
	s.idle()
	if check(t, s.Rollback(7)); s.stepTo(8) != 0 {
		t.Error("a verdict acted without Accept")
	}
	check(t, s.Rollback(7))
	check(t, s.Accept(v))
	s.confirm(8)
	s.idle()
	s.stepTo(10)
	next := s.poll(8)
	if r := next.Report(); w.Report().Break != harvester.HandedOver || r.Break != harvester.NoBreak || r.Fate != harvester.Issued || last.Get(next) != 100 {
		t.Errorf("the reports are %+v and %+v", w.Report(), r)
	}
	check(t, next.Submit(nil))
	s.decides(16, "8>16") // an empty block is not none
}

func TestAVerdictOfNoneWithdrawsABlock(t *testing.T) {
	s := follow(t, harvester.System{}, 0).own(0)
	check(t, stamp(s.poll(0)))
	v := s.decides(8, "0>8")[0]
	check(t, s.Accept(v))
	v.Block = nil
	if check(t, s.Accept(v)); rig.Steps(t, s.Sim, 8)[7] != rig.Steps(t, follow(t, harvester.System{}, 0).Sim, 8)[7] {
		t.Error("none left a trace")
	}
}

func TestWaitGivesNoneForAFailedOrHungWindow(t *testing.T) {
	s := follow(t, harvester.System{}, 0).own(8)
	rig.Mentions(t, s.poll(0).Submit(errors.New("no route")), "no route")
	s.decides(16, "-8")
	s.confirm(8)
	hung := s.poll(8)
	s.decides(16, "")
	s.clock.Advance(harvester.DefaultTimeout)
	s.decides(16, "-16")
	if stats := s.Stats()[0]; stats.Failures != 2 || !errors.Is(stats.LastError, harvester.ErrTimeout) || !errors.Is(stamp(hung), harvester.ErrClosed) {
		t.Errorf("the figures are %+v", stats)
	}
}

func TestAnOwnerDropsWhatIsLateOrUnconfirmed(t *testing.T) {
	s := follow(t, harvester.System{Late: harvester.Drop}, 0).own(8)
	slow := s.poll(0)
	s.decides(16, "-8 -16")
	if s.confirm(15); !errors.Is(stamp(slow), harvester.ErrClosed) || s.Stats()[0].Dropped != 2 {
		t.Errorf("a dropped window took a block, or the figures are %+v", s.Stats()[0])
	}
	s.idle()
	s.confirm(16)
	check(t, stamp(s.poll(16)))
	s.decides(24, "16>24")
}

func TestAnOwnerDefers(t *testing.T) {
	s := follow(t, harvester.System{Late: harvester.Defer, MaxAge: 24}, 0).own(8)
	slow := s.poll(0)
	s.decides(16, "-8 -16")
	s.confirm(16)
	check(t, stamp(slow))
	s.decides(24, "0>24")
	s.confirm(23)
	s.idle() // the view of tick 16 would not show that block
	s.decides(32, "-32")
	s.confirm(24)
	slow = s.poll(24) // its own expiry is gone, but it can meet the next
	s.decides(48, "-40 -48")
	if !errors.Is(stamp(slow), harvester.ErrClosed) {
		t.Error("the window outlived its MaxAge")
	}
	s.decides(72, "-56 -64 -72")
	s.confirm(55)
	s.idle() // too old for tick 80
	s.confirm(56)
	check(t, stamp(s.poll(56)))
	s.decides(80, "56>80")
}

func TestANewOwnerTakesUpOverdueWindowsAndOldViews(t *testing.T) {
	for late, want := range map[harvester.Late]string{harvester.Wait: "", harvester.Drop: "-67", harvester.Defer: "-67"} {
		s := follow(t, harvester.System{Late: late, Width: 32, Offset: 3}, 4)
		s.stepTo(70) // the view of tick 35 left the history long ago
		s.own(30)
		s.decides(70, strings.TrimSpace("-35 "+want))
		if late == harvester.Drop {
			continue
		}
		old := s.poll(35)
		for tick := range old.Ticks() {
			ticklite.HeldAt(old, 0, tick)
		}
		check(t, stamp(old))
		if late == harvester.Wait {
			s.decides(99, "35>67")
		} else {
			s.decides(99, "35>99")
		}
	}
}

func TestAHandOverRestoresTheMemory(t *testing.T) {
	memory := ""
	s := follow(t, harvester.System{
		Snapshot: func() ([]byte, error) { return []byte(memory), nil },
		Restore:  func(saved []byte) error { memory = string(saved); return nil },
	}, 0).own(8)
	w := s.poll(0)
	memory = "issued"
	check(t, stamp(w))
	check(t, s.Accept(s.decides(8, "0>8")[0]))
	s.confirm(8)
	w = s.poll(8)
	memory = "lost"
	first := s.owner
	first.Close()
	if s.decides(99, ""); !errors.Is(stamp(w), harvester.ErrClosed) {
		t.Error("a closed owner's window took a block")
	}
	s.own(16).owner.Close() // its window is never polled
	s.own(16)
	first.Close()
	if w = s.poll(8); memory != "issued" || w.Report().Break != harvester.HandedOver || w.Report().Fate != harvester.Issued {
		t.Errorf("the memory is %q, and the report %+v", memory, w.Report())
	}
}

func TestAnOwnerOutlastsALoad(t *testing.T) {
	s := follow(t, harvester.System{}, 0).own(8)
	check(t, stamp(s.poll(0)))
	s.decides(8, "0>8")
	s.confirm(11)
	stale := s.poll(8)
	load := func(from *sim.Sim, tick cadence.Tick) {
		file, err := from.SaveAt(tick)
		check(t, err)
		_, err = s.Load(file)
		check(t, err)
	}
	if load(s.Sim, 5); !errors.Is(stamp(stale), harvester.ErrClosed) {
		t.Error("the window from before the load took a block")
	}
	s.idle() // the verdict for tick 8 was given
	s.confirm(8)
	w := s.poll(8)
	if check(t, stamp(w)); w.Report().Break != harvester.Loaded {
		t.Errorf("the report is %+v", w.Report())
	}
	ahead := follow(t, harvester.System{}, 0)
	ahead.stepTo(29)
	load(ahead.Sim, 29)
	s.decides(32, "-16 -24")
	check(t, stamp(s.poll(24)))
	s.decides(32, "24>32")
}

func TestOwnIsRefusedWithTheReason(t *testing.T) {
	s := follow(t, harvester.System{Late: harvester.Drop}, 0)
	own := func(s *sim.Sim, system string, firstDue cadence.Tick) error {
		_, err := s.Own(system, firstDue)
		return err
	}
	rig.Mentions(t, own(s.Sim, "other", 8), "no owned system")
	rig.Mentions(t, own(s.Sim, "ai", -1), "first missing verdict")
	rig.Mentions(t, own(serve(t, harvester.System{Mode: harvester.Owned}).Sim, "ai", 8), "Config.Follower")
	rig.Mentions(t, own(s.own(8).Sim, "ai", 8), "an owner already")
	if got := len(s.owner.Decide(1 << 62)); got != harvester.MaxVerdictLead/8 {
		t.Errorf("%d verdicts came at once", got)
	}
	check(t, s.Close())
	if s.owner.Close(); !errors.Is(own(s.Sim, "ai", 8), sim.ErrClosed) {
		t.Error("a closed simulation got an owner")
	}
}

// The owner predicts, rolls back, thinks and changes at random. A plain follower
// that gets the same verdicts in time must make the same confirmed states.
func TestAPredictingOwnerAgreesWithAFollower(t *testing.T) {
	for seed := range uint64(30) {
		predictAndFollow(t, seed)
	}
}

func predictAndFollow(t *testing.T, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 0))
	system := harvester.System{Late: harvester.Late(seed % 3), Width: 2 + r.IntN(7)}
	system.Lag, system.Offset = r.IntN(system.Width-1), r.IntN(system.Width)
	s, plain := follow(t, system, 8).own(0), follow(t, system, 8)
	next := cadence.Tick(system.Offset + system.Width)
	var open *harvester.Window
	hashes := []uint64{plain.Hash()}
	for turn := 0; plain.Tick() < 150; turn++ {
		if turn == 5000 {
			t.Fatalf("seed %d: stuck at tick %d", seed, plain.Tick())
		}
		if open != nil && r.IntN(2) == 0 {
			_, open = stamp(open), nil
		} else if w := s.inbox.Poll(); w != nil {
			if open = w; !slices.Contains(hashes, w.Hash()) {
				t.Fatalf("seed %d: the view of tick %d is a prediction", seed, w.Tick())
			}
		}
		check(t, s.Rollback(plain.Tick()))
		for _, v := range s.owner.Decide(plain.Tick() + cadence.Tick(r.IntN(3))) {
			if check(t, errors.Join(s.Accept(v), plain.Accept(v))); v.Due != next {
				t.Fatalf("seed %d: a verdict for tick %d came in place of %d", seed, v.Due, next)
			}
			next += cadence.Tick(system.Width)
		}
		if plain.Tick()+1 < next {
			hashes = append(hashes, rig.Steps(t, plain.Sim, 1)...)
			if s.confirm(plain.Tick()); s.Hash() != plain.Hash() {
				t.Fatalf("seed %d: tick %d differs", seed, s.Tick())
			}
		}
		if rig.Steps(t, s.Sim, r.IntN(8), pressed); r.IntN(40) == 0 {
			s.owner.Close()
			s.own(next)
		}
	}
	if plain.Stats()[0].Windows == 0 {
		t.Errorf("seed %d: no block came", seed)
	}
}

func TestSkipGivesNoneUntilTheCancelledCallReturns(t *testing.T) {
	s := follow(t, harvester.System{}, 0).own(8)
	w := s.poll(0)
	s.decides(8, "")
	if v, ok := s.owner.Skip(); !ok || v.Due != 8 || v.Block != nil || w.Context().Err() == nil {
		t.Fatalf("Skip gave %+v, %v", v, ok)
	}
	s.confirm(8)
	s.decides(16, "-16")
	if err := w.Submit(nil); !errors.Is(err, harvester.ErrClosed) {
		t.Fatalf("the skipped window was submitted with %v", err)
	}
	s.confirm(16)
	w = s.poll(16)
	s.decides(24, "")
	check(t, w.Submit(nil))
	s.decides(24, "16>24")
	s.owner.Close()
	if _, ok := s.owner.Skip(); ok {
		t.Error("a closed owner gave a verdict")
	}
}

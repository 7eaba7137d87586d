package present_test

import (
	"math"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/present"
	"github.com/shadowtick/shadowtick/ticklite"
)

func TestACorrectionIsBlendedOutAndNeverShownHalfDone(t *testing.T) {
	th := staged(t, 10, glider(0, pace))
	th.play(20, nil, nil)
	before := *th.frame(0)
	was, hash := th.where(&before, th.first), before.View.Hash()
	th.must(th.Rollback(10))
	for th.Tick() < 20 {
		if f := th.frame(0); f.Time != before.Time || f.View.Hash() != hash || th.where(f, th.first) != was {
			t.Fatalf("tick %d of the re-simulation was shown", th.Tick())
		}
		th.do(func(w *ticklite.Writer) { physics.SetVelocity(w, th.first, vec(pace, 3)) })
	}
	if f := th.frame(0); f.View.Hash() == hash || f.Cut || !near(th.where(f, th.first).Y, 0) {
		t.Fatalf("the corrected frame has the body at %+v", th.where(f, th.first))
	}
	offset, start := (before.Time-10)*0.3, th.now
	th.play(10, nil, func(f *present.Frame) {
		got, want := th.where(f, th.first), (f.Time-10)*0.3-offset*math.Pow(0.05, (th.now-start).Seconds()/0.2)
		if !near(got.Y, want) || !near(got.X, f.Time*pace/10) {
			t.Fatalf("at %.2f: got %+v, want Y %v", f.Time, got, want)
		}
	})
}

func TestMotionGoesOnThroughARollbackOnEveryTick(t *testing.T) {
	th := staged(t, 10, glider(0, pace))
	th.play(20, nil, nil)
	x := th.where(th.frame(0), th.first).X
	for range 30 {
		th.must(th.Rollback(th.Tick() - 4))
		for i := range 5 {
			if th.idle(1); i == 0 {
				continue
			}
			f := th.frame(25 * time.Millisecond)
			moved := th.where(f, th.first).X - x
			if x += moved; f.Cut || f.Time > 30 && math.Abs(moved/0.025/pace-1) > 0.06 {
				t.Fatalf("at %.2f the body moved %v m", f.Time, moved)
			}
		}
	}
}

func TestACorrectionSnapsForATeleportOrAnIDThatChangedHands(t *testing.T) {
	th := staged(t, 10, glider(0, 0))
	th.play(5, nil, nil)
	var shot, again entity.ID
	th.play(1, func(w *ticklite.Writer) { shot = addBall(w, glider(-30, 0)) }, nil)
	th.play(4, nil, nil)
	th.must(th.Rollback(5))
	th.do(func(w *ticklite.Writer) {
		physics.SetPosition(w, th.first, vec(70, 0))
		again = addBall(w, glider(30, 0))
	})
	th.idle(4)
	if f := th.frame(0); again != shot || th.where(f, th.first).X != 70 || th.where(f, shot).X != 30 {
		t.Errorf("got %+v", f.Transforms(nil))
	}
}

func TestARewindIsShownAfterCutOrPatience(t *testing.T) {
	th := staged(t, 10, glider(0, 10))
	th.play(20, nil, nil)
	th.must(th.Rollback(15))
	th.stage.Cut()
	if f := th.frame(0); !f.Cut || f.Time != 15 || !near(th.where(f, th.first).X, 15) {
		t.Errorf("after Cut the frame is at %v", f.Time)
	}
	th.must(th.Rollback(5))
	th.frame(0)
	if f := th.frame(time.Second); f.Cut || f.Time != 15 {
		t.Errorf("within Patience the frame is at %v", f.Time)
	}
	if f := th.frame(time.Millisecond); !f.Cut || f.Time != 5 {
		t.Errorf("past Patience the frame is at %v", f.Time)
	}
}

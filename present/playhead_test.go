package present_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/physics"
	"github.com/shadowtick/shadowtick/ticklite"
)

const pace = 6 // metres a second

// take is a body that glides at pace, filmed while ticks arrive on a timetable.
type take struct {
	rate, fps int
	seconds   float64
	// due returns when a tick arrives, in seconds.
	due func(tick float64) float64
	// At tick teleport the body is put 100 m on.
	teleport int
}

// sample is a frame: its time, the body's speed as a part of pace, and the lag in ticks.
type sample struct{ time, speed, lag float64 }

func (k take) film(t *testing.T) (samples []sample, jumps int) {
	th, twin := staged(t, k.rate, glider(0, pace)), newTheatre(t, k.rate, 0, glider(0, pace))
	jump := func(w *ticklite.Writer) {
		if int(w.Tick()) == k.teleport && k.teleport > 0 {
			physics.SetPosition(w, th.first, w.Physics().Position(th.first).Add(vec(100, 0)))
		}
	}
	dt, x, due := time.Second/time.Duration(k.fps), 0.0, k.due(1)
	for th.now.Seconds() < k.seconds {
		for ; due <= (th.now + dt).Seconds(); due = k.due(float64(th.Tick() + 1)) {
			th.do(jump)
			if twin.do(jump); th.Hash() != twin.Hash() {
				t.Fatalf("the stage changed the hash of tick %d", th.Tick())
			}
		}
		f := th.frame(dt)
		moved := th.where(f, th.first).X - x
		if x += moved; moved > 50 {
			moved, jumps = moved-100, jumps+1
		}
		if moved < -1e-6 {
			t.Fatalf("the body went back %v m at %v", moved, th.now)
		}
		samples = append(samples, sample{th.now.Seconds(), moved / dt.Seconds() / pace, float64(th.Tick()) - f.Time})
	}
	return samples, jumps
}

// worst returns how far any frame's speed between two times is from a scale, as a
// part of it, and the greatest lag.
func worst(samples []sample, from, to, scale float64) (off, lag float64) {
	for _, s := range samples {
		if s.time >= from && s.time <= to {
			off, lag = max(off, math.Abs(s.speed/scale-1)), max(lag, s.lag)
		}
	}
	return off, lag
}

func eachPairing(t *testing.T, test func(t *testing.T, rate, fps int)) {
	for _, rate := range []int{10, 120} {
		for _, fps := range []int{30, 60, 144} {
			t.Run(fmt.Sprintf("%dHz/%dfps", rate, fps), func(t *testing.T) { test(t, rate, fps) })
		}
	}
}

func TestMotionIsSmoothAcrossATeleportAndChangesNoHash(t *testing.T) {
	eachPairing(t, func(t *testing.T, rate, fps int) {
		hz := float64(rate)
		for _, jitter := range []float64{0, 0.025} {
			r := rand.New(rand.NewPCG(1, 2))
			samples, jumps := take{rate, fps, 8, func(tick float64) float64 { return tick/hz + 0.001 + jitter*r.Float64() }, 5 * rate}.film(t)
			off, lag := worst(samples, 1.5, 8, 1)
			t.Logf("jitter %v s: speed off by %.1f%%, lag %.0f ms", jitter, 100*off, 1000*lag/hz)
			if off > 0.06 || jumps != 1 || lag/hz > 1.5/hz+1/float64(fps)+jitter+0.01 {
				t.Errorf("jitter %v s: speed off by %.3f, %d jumps, lag %.2f ticks", jitter, off, jumps, lag)
			}
		}
	})
}

func TestMotionFollowsAChangeOfTimeScale(t *testing.T) {
	eachPairing(t, func(t *testing.T, rate, fps int) {
		hz := float64(rate)
		for _, scale := range []float64{1.0 / 16, 0.5, 0.8, 1.25, 4} {
			from := 1 + max(2, 30/(hz*scale))
			samples, _ := take{rate, fps, from + 2, func(tick float64) float64 { return min(tick/hz, 1) + max(0, tick/hz-1)/scale + 0.001 }, 0}.film(t)
			off, _ := worst(samples, from, from+2, scale)
			if t.Logf("scale %v: speed off by %.1f%%", scale, 100*off); off > 0.1 {
				t.Errorf("at scale %v the speed is off by %.3f", scale, off)
			}
		}
	})
}

func TestAPauseStopsAtTheNewestTickAndResumesAtPace(t *testing.T) {
	eachPairing(t, func(t *testing.T, rate, fps int) {
		hz := float64(rate)
		samples, _ := take{rate, fps, 8, func(tick float64) float64 { return tick/hz + 0.001 + 3*math.Floor(tick/hz/2.001) }, 0}.film(t)
		for _, s := range samples {
			if s.time > 2.4 && s.time < 5 && (s.speed != 0 || s.lag != 0) || s.speed > 1.15 {
				t.Fatalf("frame %+v", s)
			}
		}
		if off, _ := worst(samples, 5.2, 7, 1); off > 0.1 {
			t.Errorf("after the pause the speed is off by %.3f", off)
		}
	})
}

func TestCatchingUpIsSpreadOverFrames(t *testing.T) {
	eachPairing(t, func(t *testing.T, rate, fps int) {
		hz := float64(rate)
		samples, _ := take{rate, fps, 8, func(tick float64) float64 {
			if tick > 2*hz {
				return max(tick/hz+0.001, 2.4+tick/1e6)
			}
			return tick/hz + 0.001
		}, 0}.film(t)
		fastest, _ := worst(samples, 2.41, 8, 1)
		off, lag := worst(samples, 4.5, 8, 1)
		if fastest > 1.01 || off > 0.06 || lag/hz > 1.5/hz+1/float64(fps)+0.01 {
			t.Errorf("speed off by %.2f at most and %.3f later, with a lag of %.2f ticks", fastest, off, lag)
		}
	})
}

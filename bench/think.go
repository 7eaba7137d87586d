package bench

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// MaxThink bounds each time in a [Think], and cuts off a heavy tail.
const MaxThink = 5 * time.Second

// Think says how long a system takes over a window. The zero value is [Own].
//
// As text it is "own", "fixed:20ms", "jitter:5ms-40ms", "tail:10ms-60ms",
// "frame:60" or "frame:60:5ms", with the arguments in the order of the functions.
type Think struct {
	kind      string
	low, high time.Duration
	fps       int
}

// Own is the time that the system really takes.
func Own() Think { return Think{} }

// Fixed is the same time for every window.
func Fixed(d time.Duration) Think { return Think{kind: "fixed", low: d, high: d} }

// Jittery is spread evenly between two times.
func Jittery(low, high time.Duration) Think { return Think{kind: "jitter", low: low, high: high} }

// HeavyTailed is the Pareto distribution with a median and a 99th percentile.
func HeavyTailed(median, p99 time.Duration) Think { return Think{kind: "tail", low: median, high: p99} }

// Framed is a host that takes a window at the start of its next frame, and
// submits it after some work: 0 means the whole frame. Its frames run 1% fast, so
// that they meet the ticks in every phase.
func Framed(fps int, work time.Duration) Think {
	return Think{kind: "frame", low: work, high: work, fps: fps}
}

func (t Think) String() string {
	text := ""
	switch {
	case t == Own():
		return "own"
	case t.kind == "fixed":
		text = t.low.String()
	case t.kind != "frame":
		text = fmt.Sprintf("%v-%v", t.low, t.high)
	case t.low == 0:
		text = strconv.Itoa(t.fps)
	default:
		text = fmt.Sprintf("%d:%v", t.fps, t.low)
	}
	return t.kind + ":" + strings.ReplaceAll(text, "µ", "u")
}

// MarshalText returns the text that UnmarshalText reads.
func (t Think) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads one of the forms listed at [Think].
func (t *Think) UnmarshalText(text []byte) error {
	think, ok := parseThink(string(text))
	if !ok {
		return fmt.Errorf("%.64q is not a think time: write own, fixed:20ms, jitter:5ms-40ms, tail:10ms-60ms, frame:60 or frame:60:5ms", text)
	}
	if err := think.check(); err != nil {
		return err
	}
	*t = think
	return nil
}

func parseThink(text string) (think Think, ok bool) {
	switch kind, rest, _ := strings.Cut(text, ":"); kind {
	case "fixed":
		d, err := time.ParseDuration(rest)
		return Fixed(d), err == nil
	case "jitter", "tail":
		first, second, _ := strings.Cut(rest, "-")
		low, errLow := time.ParseDuration(first)
		high, errHigh := time.ParseDuration(second)
		return Think{kind: kind, low: low, high: high}, errLow == nil && errHigh == nil
	case "frame":
		first, second, _ := strings.Cut(rest, ":")
		fps, errRate := strconv.Atoi(first)
		work, errWork := time.ParseDuration(cmp.Or(second, "0"))
		return Framed(fps, work), errRate == nil && errWork == nil
	}
	return Own(), text == "own"
}

func (t Think) check() error {
	switch {
	case min(t.low, t.high) < 0 || max(t.low, t.high) > MaxThink:
		return fmt.Errorf("the think time %v is out of range: use times from 0 to %v", t, MaxThink)
	case t.low > t.high:
		return fmt.Errorf("the think time %v is backwards: put the shorter time first", t)
	case t.kind == "tail" && t.low == 0:
		return fmt.Errorf("the think time %v has a median of 0: use a positive one", t)
	case t.kind == "frame" && (t.fps < 1 || t.fps > cadence.MaxFrameRate):
		return fmt.Errorf("the think time %v is out of range: use 1 to %d frames a second", t, cadence.MaxFrameRate)
	}
	return nil
}

// thinker returns how long a window takes that opens at a time since the start of
// a trial. It serves one window at a time.
type thinker func(opened time.Duration) time.Duration

// thinker draws the same sequence for a seed, so that Widths are compared on the
// same luck. For Own it adds nothing to the system's real time.
func (t Think) thinker(seed uint64) thinker {
	random := rand.New(rand.NewPCG(seed, 0))
	switch t.kind {
	case "jitter":
		return func(time.Duration) time.Duration {
			return t.low + time.Duration(random.Int64N(int64(t.high-t.low)+1))
		}
	case "tail":
		// The median is passed 50 times as often as the 99th percentile.
		power := math.Log(float64(t.high)/float64(t.low)) / math.Log(50)
		return func(time.Duration) time.Duration {
			d := float64(t.low) * math.Pow(2*(1-random.Float64()), -power)
			return time.Duration(min(d, float64(MaxThink))).Round(time.Microsecond)
		}
	case "frame":
		frame := 100 * time.Second / time.Duration(101*t.fps)
		phase := time.Duration(random.Int64N(int64(frame)))
		return func(opened time.Duration) time.Duration {
			return (frame-(opened+phase)%frame)%frame + cmp.Or(t.low, frame)
		}
	}
	return func(time.Duration) time.Duration { return t.low }
}

package bench

import (
	"strings"
	"testing"
	"time"
)

func TestThinkAsText(t *testing.T) {
	for text, want := range map[string]Think{
		"own": Own(), "fixed:0s": Fixed(0), "fixed:500us": Fixed(ms / 2), "jitter:5ms-40ms": Jittery(5*ms, 40*ms),
		"tail:10ms-1s": HeavyTailed(10*ms, time.Second), "frame:60": Framed(60, 0), "frame:30:5ms": Framed(30, 5*ms),
	} {
		var got Think
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want || want.String() != text {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"": "write own", "own:1": "write own", "fixed:20": "write own", "jitter:5ms": "write own", "frame:x": "write own",
		"fixed:-1ms": "0 to 5s", "fixed:6s": "0 to 5s", "tail:9ms-1ms": "backwards", "tail:0-1ms": "median", "frame:0": "frames a second",
	} {
		got := Fixed(ms)
		if err := got.UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || got != Fixed(ms) {
			t.Errorf("%q: got %v, %v, want %q", text, got, err, want)
		}
	}
}

func TestModelsHaveTheirPercentiles(t *testing.T) {
	for think, want := range map[Think]Spread{
		Jittery(10*ms, 110*ms):     {60 * ms, 109 * ms, 110 * ms},
		HeavyTailed(10*ms, 300*ms): {10 * ms, 300 * ms, MaxThink},
		Framed(50, 0):              {29700 * time.Microsecond, 39400 * time.Microsecond, 39600 * time.Microsecond},
		Framed(50, 5*ms):           {14900 * time.Microsecond, 24600 * time.Microsecond, 24800 * time.Microsecond},
	} {
		draw, samples := think.thinker(1), make([]time.Duration, 100_000)
		for i := range samples {
			samples[i] = draw(time.Duration(i) * 40 * ms)
		}
		got := spreadOf(samples)
		if (got.P50-want.P50).Abs() > want.P50/50 || (got.P99-want.P99).Abs() > want.P99/15 || (got.Max-want.Max).Abs() > want.Max/100 {
			t.Errorf("%v: got %v, want about %v", think, got, want)
		}
	}
}

package bench_test

import (
	"context"
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/bench"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/sim"
)

func ExampleCadence() {
	think := func(context.Context, *harvester.Window) error { return nil }
	game := func() sim.Config { return sim.Config{Systems: []harvester.System{{Name: "brain", Run: think}}} }

	report, err := bench.Cadence(context.Background(), game, bench.Sweep{
		Widths: []int{2, 4, 6},
		Lags:   []int{2},
		Thinks: []bench.Think{bench.Fixed(20 * time.Millisecond), bench.Fixed(40 * time.Millisecond)},
		Ticks:  1200,
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(report)
	// Output:
	// System "brain": trials of 1200 ticks on a simulated clock, seed 0. Times are in ms.
	//
	// 120 Hz, Lag 2, think fixed:20ms
	//   skipped, as not above the Lag: Width 2
	//   Width  delay p50    p99    max  late p50   p99   max  think p99  stalled  missed  speed
	//       4      33.33  33.33  36.67      0.00  3.33  3.33      20.00      25%      0%   1.00
	//       6      50.00  50.00  50.00      0.00  0.00  0.00      20.00       0%      0%   1.00  < narrowest
	//
	// 120 Hz, Lag 2, think fixed:40ms
	//   skipped, as not above the Lag: Width 2
	//   Width  delay p50    p99    max  late p50    p99    max  think p99  stalled  missed  speed
	//       4      40.00  40.00  56.67     56.67  80.00  80.00      40.00      25%      0%   0.83
	//       6      50.00  50.00  56.67      0.00   6.67   6.67      40.00    16.7%      0%   1.00
	//
	// Narrowest Width with at most 0% of ticks stalled or missed
	//   120 Hz  Lag 2  fixed:20ms  Width 6, with a delay of 50.00 ms at p99
	//   120 Hz  Lag 2  fixed:40ms  none of those tried, up to Width 6
}

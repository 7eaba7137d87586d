package bench

import (
	"math"
	"strings"
	"testing"
)

func TestSweepsThatAreRefused(t *testing.T) {
	upTo := func(n int) (list []int) {
		for i := range n {
			list = append(list, i+1)
		}
		return list
	}
	for want, sweep := range map[string]Sweep{
		"tick rate of 0":        {Rates: []int{0}},
		"Width of 1025":         {Widths: []int{1025}},
		"Lag of -1":             {Lags: []int{-1}},
		"tick count of 1000001": {Ticks: MaxTicks + 1},
		"budget of NaN":         {Budget: math.NaN()},
		"step time of -1ms":     {Step: -ms},
		"catch-up of -1":        {CatchUp: -1},
		"backwards":             {Thinks: []Think{Jittery(2*ms, ms)}},
		"9 think times":         {Thinks: make([]Think, MaxThinks+1)},
		"260 series":            {Rates: upTo(52)},
		"5120 trials":           {Widths: upTo(1024)},
		"Width of 5 or more":    {Widths: []int{2, 4}, Lags: []int{4}},
		"simulated clock":       {RealTime: true, Step: ms},
		"no window of Width 32": {Ticks: 31},
	} {
		if _, err := Cadence(t.Context(), plainGame, sweep); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

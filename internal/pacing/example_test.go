package pacing_test

import (
	"fmt"
	"log"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/internal/pacing"
)

func ExampleWindow() {
	w := pacing.Window{Width: 8, Lag: 6}
	fmt.Println(w.Start(21))
	fmt.Println(w.CheckWide(cadence.DefaultRate, 60))
	// Output:
	// 16 true
	// cadence: not wide: Width 8 with Lag 6 at 120 Hz leaves 16.667ms, less than two frames at 60 fps: use Width 10 or more
}

// A host with a frame loop of its own runs the ticks that are due in each frame.
func ExamplePacer() {
	clock := cadence.NewManualClock()
	pacer, err := pacing.NewPacer(100, 0, clock.Now())
	if err != nil {
		log.Fatal(err)
	}
	clock.Advance(25 * time.Millisecond)
	now := clock.Now()
	for late, ok := pacer.Take(now); ok; late, ok = pacer.Take(now) {
		fmt.Println("step, late by", late)
	}
	fmt.Println("next at", pacer.Deadline())
	// Output:
	// step, late by 15ms
	// step, late by 5ms
	// next at 30ms
}

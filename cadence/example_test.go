package cadence_test

import (
	"fmt"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
)

// A wait on a manual clock ends when the test says that the time has passed.
func ExampleManualClock() {
	clock := cadence.NewManualClock()
	rung, stop := clock.After(time.Hour)
	defer stop()
	clock.Advance(90 * time.Minute)
	<-rung
	fmt.Println(clock.Now())
	// Output: 1h30m0s
}

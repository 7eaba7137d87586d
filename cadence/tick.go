// Package cadence says when things happen: ticks, the clocks that pace them, and the
// range of each setting of time.
//
// Leave sim.Config.Clock nil in a game, and give it a [ManualClock] in a test.
package cadence

// Tick is the number of a state: state t is the world after t steps.
type Tick int64

// Package cadence says when things happen: ticks and their rate, the windows in
// which outside systems work, and the pacing of steps against a clock.
//
// A [Window] is a rule of the game. The rest affects only timing: a [Pacer]
// works out deadlines, a [Waiter] waits for them on a [Clock], and together they
// make a fixed-rate loop:
//
//	for waiter.Wait(pacer.Deadline(), ctx.Done()) {
//		if _, ok := pacer.Take(clock.Now()); ok {
//			step()
//		}
//	}
//
// Use [SystemClock] in a game and a [ManualClock] in its tests.
package cadence

// Package locksteptest plays a game on several peers inside a test.
//
// Call [Check]. The peers are real sessions in a real room, on a simulated network
// and clock, so it opens no socket and takes only as long as the steps do.
package locksteptest

import (
	"errors"

	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/sim/simtest"
)

// Check plays a room to its last tick, and returns each seat's status there, which has
// the agreed Hash. It fails the test at a desync, with the fields that differ. It also
// fails if a session ends, an order or block is rejected, or a system's window fails.
// Other warnings are logged.
//
// game is called for each peer, and should make afresh whatever its closures hold.
// The clock stands still while a system or job thinks, so they take no simulated
// time, and one peer's never overlap another's.
func Check(t simtest.T, game func() sim.Config, options Options) []lockstep.Status {
	t.Helper()
	options = options.withDefaults()
	t.Logf("locksteptest: seed %d", options.Seed) // first, in case the game ends the process
	m := &match{t: t, options: options}
	if err := m.open(game); err != nil {
		t.Fatalf("locksteptest: %v", errors.Join(err, m.close()))
		return nil
	}
	statuses, err := m.play()
	if err = errors.Join(err, m.close()); err != nil {
		t.Fatalf("the check failed\n%v\nTo reproduce it, set locksteptest.Options.Seed to %d.", err, options.Seed)
		return nil
	}
	return statuses
}

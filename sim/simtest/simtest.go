// Package simtest checks that a game is deterministic, and says why if it is not.
//
// Call [Check] in a test. It runs the game once as a reference, and again in
// trials that must not matter: in another order, with late systems, with a
// rollback or a load on every tick, and on more workers. [Run] does the same
// outside a test.
package simtest

import (
	"context"
	"errors"

	"github.com/shadowtick/shadowtick/sim"
)

// T is the part of testing.TB that Check needs.
type T interface {
	Helper()
	Context() context.Context
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Check fails a test with a [Report] unless the game is deterministic. It logs
// the commands, kinds and jobs that it never reached.
//
// game is called for each trial, and should make afresh whatever its closures
// hold. The trials choose Workers, History, Jitter and Clock.
func Check(t T, game func() sim.Config, options Options) {
	t.Helper()
	options = options.withDefaults()
	t.Logf("simtest: seed %d", options.Seed) // first, in case the game ends the process
	switch report, err := Run(t.Context(), game, options); {
	case report.Finding != nil:
		t.Fatalf("the check failed\n%vTo reproduce it, set simtest.Options.Seed to %d.", report, report.Seed)
	case err != nil:
		t.Fatalf("simtest: %v", err)
	case report.gaps() != "":
		t.Logf("simtest: the check did not reach all of the game\n%s", report.gaps())
	}
}

// Run is Check without a test. A fault in the game is the report's Finding. The
// error is for bad options, a Config that sim.New refuses, the end of ctx, or a
// system that will not stop.
func Run(ctx context.Context, game func() sim.Config, options Options) (Report, error) {
	if game == nil {
		return Report{}, errors.New("game is nil: pass a function that returns the game's sim.Config")
	}
	if err := options.check(); err != nil {
		return Report{}, err
	}
	c := newChecker(game, options.withDefaults())
	err := c.check(ctx)
	if ctx.Err() != nil {
		c.report.Finding, err = nil, context.Cause(ctx)
	}
	return c.report, errors.Join(err, c.close())
}

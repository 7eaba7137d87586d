package simtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/sim"
)

const (
	// leg is how many ticks the reference runs ahead before the trials catch up. A
	// faulty run cannot be made again, so it must still be at hand when one differs.
	leg = 16
	// remembered is how many ticks of the reference a trial can still be compared with.
	remembered = leg + maxDepth + 1
)

// checker is one check. It steps one simulation at a time.
type checker struct {
	game    func() sim.Config
	options Options
	report  Report

	reference *run
	records   [remembered]record // by tick
	runs      []*run
	unreached unreached
	// turns has a lock for each system's name, which all runs share.
	turns map[string]chan struct{}
	// unclosed collects the errors of runs that have ended.
	unclosed error
}

// record is one step of the reference.
type record struct {
	hash   uint64
	writes []state.Entry
	// verdicts are the owned systems' blocks that it issued.
	verdicts []harvester.Verdict
}

func newChecker(game func() sim.Config, options Options) *checker {
	c := &checker{game: game, options: options, report: Report{Seed: options.Seed}, turns: map[string]chan struct{}{}}
	c.report.Trials = append(c.report.Trials, Trial{Name: isolation})
	for _, t := range trials() {
		c.report.Trials = append(c.report.Trials, Trial{Name: t.name})
	}
	return c
}

func (c *checker) record(tick cadence.Tick) *record { return &c.records[tick%remembered] }

func (c *checker) check(ctx context.Context) error {
	// A stray pointer would lead from one trial into another, so this one goes alone.
	failed, err := c.isolate(ctx)
	if err != nil || c.report.Finding != nil {
		return err
	}
	if err := c.compare(ctx); err != nil {
		return err
	}
	if c.report.Finding == nil && failed != nil {
		c.find(&c.report.Trials[0], failed.explain(causeSporadic))
	}
	if c.report.Finding == nil && ctx.Err() == nil {
		c.report.NeverGiven, c.report.NeverRan = c.unreached.commands, c.unreached.kinds
	}
	return nil
}

// compare runs the trials against the reference, a leg at a time.
func (c *checker) compare(ctx context.Context) (err error) {
	if c.reference, err = c.start(trial{history: remembered}); err != nil {
		return err
	}
	c.unreached = newUnreached(c.reference.sim)
	c.reference.sim.Watch(func(p sim.Progress) {
		if p.Cause == sim.Watching || p.Cause == sim.Stepped {
			*c.record(p.Tick) = record{p.Hash, c.reference.journal.Entries, slices.Clone(p.Verdicts)}
		}
	})
	for i, t := range trials() {
		t.follows = true
		r, err := c.start(t)
		if r.result = &c.report.Trials[1+i]; err != nil {
			c.find(r.result, (&failure{0, err}).explain(causeSetup))
			return nil
		}
		if c.runs = append(c.runs, r); r.sim.Rules().Fingerprint() != c.reference.sim.Rules().Fingerprint() {
			changes := strings.Join(c.reference.sim.Rules().Changes(r.sim.Rules()), "; ")
			c.find(r.result, &Finding{What: "the rules differ: " + changes, Cause: causeRules})
			return nil
		}
		if r.sim.Hash() != c.record(0).hash {
			c.fail(ctx, r, errDiffers)
			return nil
		}
	}
	for end := cadence.Tick(c.options.Ticks); c.reference.sim.Tick() < end && c.report.Finding == nil && ctx.Err() == nil; {
		err := c.lead(ctx, min(end, c.reference.sim.Tick()+leg))
		c.follow(ctx, c.reference.sim.Tick())
		if err != nil && c.report.Finding == nil {
			c.referenceFailed(ctx, err)
		}
	}
	return nil
}

func (c *checker) lead(ctx context.Context, goal cadence.Tick) error {
	for r := c.reference; r.sim.Tick() < goal; {
		inputs := c.options.inputs(r.sim.Tick())
		if err := r.step(ctx, inputs); err != nil {
			return err
		}
		c.unreached.note(inputs, r.journal.Due)
	}
	return nil
}

func (c *checker) follow(ctx context.Context, goal cadence.Tick) {
	for _, r := range c.runs {
		if r.workers > 1 && c.report.Finding != nil {
			return // the fault may be a data race there, which can end the process
		}
		var err error
		for err == nil && r.sim.Tick() < goal {
			if err = r.agree(ctx); err == nil && r.disturb != nil {
				err = r.disturb(r, ctx)
			}
		}
		if err != nil {
			c.fail(ctx, r, err)
			continue
		}
		r.result.Tick = goal
		c.options.Progress(r.name, goal)
	}
}

// referenceFailed tells an ordinary bug from one that comes and goes.
func (c *checker) referenceFailed(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	second, cause := c.runs[0], causeSporadic
	tick := second.sim.Tick()
	if second.step(ctx, c.options.inputs(tick)) != nil {
		cause = causeBug
	}
	c.find(second.result, (&failure{tick + 1, err}).explain(cause))
}

// fail records that a trial differs or met an error. Only the first is explained.
func (c *checker) fail(ctx context.Context, r *run, err error) {
	failed, isFailure := errors.AsType[*failure](err)
	switch {
	case ctx.Err() != nil:
	case isFailure:
		c.find(r.result, failed.explain(r.causeOf(failed)))
	case c.report.Finding == nil:
		c.find(r.result, c.blame(ctx, r))
	default:
		c.find(r.result, &Finding{Tick: r.sim.Tick()})
	}
}

func (c *checker) find(t *Trial, f *Finding) {
	owned := func(s harvester.System) bool { return s.Name == f.System && s.Mode == harvester.Owned }
	if f.Cause == causeSporadic && slices.ContainsFunc(c.game().Systems, owned) {
		f.Cause = causeOwned
	}
	f.Trial, t.Tick, t.Failed = t.Name, f.Tick, true
	c.report.Finding = cmp.Or(c.report.Finding, f)
}

func (c *checker) close() error {
	for _, r := range append(c.runs, c.reference) {
		r.close()
	}
	if c.unclosed != nil {
		return fmt.Errorf("a trial could not be closed: %w", c.unclosed)
	}
	return nil
}

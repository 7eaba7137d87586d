package simtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/state"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
)

// isolation is the trial that needs no reference. It sees that each Calculate
// writes only its own fields, and that nothing writes to a committed state.
const isolation = "isolation"

func (c *checker) startGuarded(warns bool) (*run, error) {
	r, err := c.start(trial{history: leg, warns: warns})
	if err == nil {
		r.journal.Guarded = true
		_, err = r.sim.Realm(leg) // so that a save holds a whole leg
	}
	return r, err
}

// isolate returns a step that failed, for the other trials to explain if they can.
func (c *checker) isolate(ctx context.Context) (*failure, error) {
	r, err := c.startGuarded(true)
	defer r.close()
	if err != nil {
		return nil, err
	}
	result, idle := &c.report.Trials[0], withIdleSystems(r.config())
	idle.Logger = discard()
	for tick, end := cadence.Tick(1), cadence.Tick(c.options.Ticks); tick <= end; tick++ {
		err := r.step(ctx, c.options.inputs(tick-1))
		if found := r.journal.Trespass; found != nil {
			r.close()
			c.find(result, trespass(tick, cmp.Or(c.catch(ctx, tick, found.Page), found)))
			return nil, nil
		}
		if err != nil {
			return &failure{tick, err}, ctx.Err()
		}
		if result.Tick = tick; tick%leg != 0 && tick != end {
			continue
		}
		if err := reopen(r.sim, idle); err != nil {
			c.find(result, (&failure{tick, fmt.Errorf("%w: %w", errReload, err)}).explain(causeScribble))
			return nil, nil
		}
		c.options.Progress(isolation, tick)
	}
	return nil, nil
}

func withIdleSystems(config sim.Config) sim.Config {
	config.Systems = slices.Clone(config.Systems)
	for i := range config.Systems {
		s := &config.Systems[i]
		s.Run, s.Snapshot, s.Restore, s.Close = func(context.Context, *harvester.Window) error { return nil }, nil, nil, nil
	}
	return config
}

// reopen hashes the recent states again, by loading them.
func reopen(s *sim.Sim, config sim.Config) error {
	file, err := s.Save()
	if err != nil {
		return err
	}
	loaded, _, err := sim.Open(config, file)
	if err != nil {
		return err
	}
	return loaded.Close()
}

// catch runs the game again, and watches a page in the step that makes a tick. The
// result is nil if the page is left alone this time.
func (c *checker) catch(ctx context.Context, tick cadence.Tick, page state.Page) *state.Trespass {
	r, err := c.startGuarded(false)
	defer r.close()
	for err == nil && r.sim.Tick() < tick {
		if r.journal.Guarded = r.sim.Tick() == tick-1; r.journal.Guarded {
			r.journal.Watch = &page
		}
		err = r.step(ctx, c.options.inputs(r.sim.Tick()))
	}
	return r.journal.Trespass
}

func trespass(tick cadence.Tick, t *state.Trespass) *Finding {
	f := &Finding{Tick: tick, Ticklite: t.Writer.Kind, ID: t.Writer.ID, Cause: causeTrespass}
	f.What = fmt.Sprintf("a Calculate wrote to the fields of a %q", t.Kind)
	if t.Tick != tick {
		f.What += fmt.Sprintf(" in the committed state of tick %d", t.Tick)
	}
	if len(t.Fields) > 0 {
		f.What += " (before | after)"
	}
	for _, field := range t.Fields {
		f.Differences = append(f.Differences, save.Difference{
			Fragment: "ticklites/" + t.Kind, Ticklite: t.Kind, ID: t.Victim, Field: field.Path, A: field.A, B: field.B,
		})
	}
	return f
}

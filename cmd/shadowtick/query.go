package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/harvester"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/query"
	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
)

type queryCmd struct {
	File  string   `arg:"" name:"scene-or-save" help:"Scene file or save."`
	Ticks int64    `placeholder:"N" help:"Steps to take before answering (default 0)."`
	Lag   int      `placeholder:"K" help:"Ask a shadow realm that trails by this many ticks (default 0)."`
	Sim   simFlags `embed:""`
	Exec  execFlag `embed:""`
	JSON  bool     `help:"Changes nothing: answers are always JSON."`

	nameless bool // the simulation lacks scene.Name
}

func (c *queryCmd) Run(env *environment) (err error) {
	if err = cmp.Or(flagUpTo("ticks", c.Ticks, maxTicks), flagUpTo("lag", c.Lag, sim.MaxHistory)); err != nil {
		return err
	}
	s, err := c.start(env)
	if err != nil {
		return err
	}
	defer closeSim(s, &err)
	realm, err := s.Realm(c.Lag)
	if err != nil {
		return err
	}
	if err = advance(env, s, c.Ticks, false); err != nil {
		return err
	}
	view, err := realm.Pin()
	if err != nil {
		return err
	}
	defer view.Release()
	if c.nameless {
		return answerAll(env, view, entity.ID.String)
	}
	return answerAll(env, view, func(id entity.ID) string { return scene.Label(view, id) })
}

func (c *queryCmd) history() int { return max(c.Lag, sim.DefaultHistory) }

func (c *queryCmd) start(env *environment) (*sim.Sim, error) {
	if kindOf(c.File) != "" {
		from, err := save.ReadFile(c.File)
		if err != nil {
			return nil, err
		}
		s, err := c.open(env, from)
		return s, file{path: c.File}.named(err)
	}
	g, err := loadGame(c.File)
	if err == nil {
		err = c.prepare(&g)
	}
	if err != nil {
		return nil, err
	}
	return c.Sim.build(env, g.config)
}

// prepare runs no system if no step will be taken, and so needs no permission.
func (c *queryCmd) prepare(g *game) error {
	if g.config.History = c.history(); c.Ticks > 0 {
		return c.Exec.permit(g)
	}
	for i := range g.config.Systems {
		g.config.Systems[i].Run = func(context.Context, *harvester.Window) error { return nil }
	}
	return nil
}

func (c *queryCmd) open(env *environment, from *save.File) (*sim.Sim, error) {
	now := from.Tick + cadence.Tick(c.Ticks)
	if asked := max(now-cadence.Tick(c.Lag), 0); asked < from.First() {
		return nil, fmt.Errorf("--lag %d asks for tick %d, and the save holds only ticks %d to %d: use --lag %d or less, or a save that keeps more of the past, as from \"run --keep\"",
			c.Lag, asked, from.First(), from.Tick, now-from.First())
	}
	g, err := gameOf(from.Info)
	if errors.Is(err, errForeign) {
		return c.openForeign(env, from)
	}
	if err == nil {
		err = c.prepare(&g)
	}
	if err != nil {
		return nil, err
	}
	s, changes, err := c.Sim.open(env, g.config, from)
	warnOf(env, c.File, changes)
	return s, err
}

// openForeign drops all of a game but its bodies and, if they are text, their names.
func (c *queryCmd) openForeign(env *environment, from *save.File) (*sim.Sim, error) {
	if c.Ticks > 0 {
		return nil, fmt.Errorf("%w, so it cannot be stepped: leave out --ticks", errForeign)
	}
	config, err := standIn(from.Rules)
	if err != nil {
		return nil, err
	}
	config.History, config.Definitions = c.history(), []sim.Definition{scene.Name}
	s, _, err := c.Sim.open(env, config, from)
	if err != nil {
		config.Definitions, c.nameless = nil, true
		s, _, err = c.Sim.open(env, config, from)
	}
	return s, err
}

// answerAll gives one line for each query, good or bad, so answers stay in step.
func answerAll(env *environment, view *shadow.View, label func(entity.ID) string) error {
	ctx, stop := context.WithCancel(env.ctx)
	defer stop()
	lines := jsonfile.NewLines("stdin", env.stdin)
	queue := make(chan asked)
	go readQueries(ctx, lines, queue)
	for total, bad := 0, 0; ; total++ {
		var next asked
		select {
		case next = <-queue:
		case <-ctx.Done():
			return fmt.Errorf("interrupted after %d queries", total)
		}
		var answer any
		if next.err == nil {
			answer, next.err = next.query.Answer(view.Physics(), label)
		}
		switch {
		case next.err == nil:
		case !errors.Is(next.err, io.EOF):
			bad++
			fmt.Fprintln(env.stderr, next.err)
			answer = query.Refusal{Error: next.err.Error()}
		case bad > 0:
			return errors.Join(lines.Err(), fmt.Errorf("%d of %d queries could not be read", bad, total))
		default:
			return lines.Err()
		}
		if err := writeJSON(env.stdout, answer); err != nil {
			return err
		}
	}
}

type asked struct {
	query query.Query
	err   error
}

// readQueries has its own goroutine because an interrupt does not end a read.
func readQueries(ctx context.Context, lines *jsonfile.Lines, queue chan<- asked) {
	for {
		var next asked
		var line *jsonfile.Value
		if line, next.err = lines.Next(); next.err == nil {
			next.query = query.Read(line)
			next.err = line.Err()
		}
		select {
		case queue <- next:
		case <-ctx.Done():
			return
		}
		if errors.Is(next.err, io.EOF) {
			return
		}
	}
}

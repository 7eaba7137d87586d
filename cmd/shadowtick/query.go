package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/shadowtick/shadowtick/entity"
	"github.com/shadowtick/shadowtick/internal/jsonfile"
	"github.com/shadowtick/shadowtick/internal/query"
	"github.com/shadowtick/shadowtick/scene"
	"github.com/shadowtick/shadowtick/shadow"
	"github.com/shadowtick/shadowtick/sim"
)

type queryCmd struct {
	Scene string   `arg:"" help:"Scene file."`
	Ticks int64    `placeholder:"N" help:"Steps to take before answering (default 0)."`
	Lag   int      `placeholder:"K" help:"Ask a shadow realm that trails by this many ticks (default 0)."`
	Sim   simFlags `embed:""`
	JSON  bool     `help:"Changes nothing: answers are always JSON."`
}

func (c *queryCmd) Run(env *environment) (err error) {
	if err = cmp.Or(flagUpTo("ticks", c.Ticks, maxTicks), flagUpTo("lag", c.Lag, sim.MaxHistory)); err != nil {
		return err
	}
	config, err := loadConfig(c.Scene)
	if err != nil {
		return err
	}
	config.History = max(c.Lag, sim.DefaultHistory)
	s, err := c.Sim.build(env, config)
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
	return answerAll(env, view)
}

// answerAll gives one line for each query, good or bad, so answers stay in step.
func answerAll(env *environment, view *shadow.View) error {
	ctx, stop := context.WithCancel(env.ctx)
	defer stop()
	lines := jsonfile.NewLines("stdin", env.stdin)
	queue := make(chan asked)
	go readQueries(ctx, lines, queue)
	label := func(id entity.ID) string { return scene.Label(view, id) }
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

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"time"

	"github.com/shadowtick/shadowtick/save"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/viewer"
)

// Limits on the connections of view.
const (
	viewReadTimeout  = 10 * time.Second
	viewWriteTimeout = 30 * time.Second
	viewIdleTimeout  = 2 * time.Minute
	viewDrain        = time.Second
	viewHeaderBytes  = 64 << 10
)

type viewCmd struct {
	File   *string  `arg:"" optional:"" help:"Scene, save or replay. Without one, the built-in arena."`
	Other  *string  `arg:"" optional:"" help:"Save or replay to show beside the first, at their first difference."`
	Listen string   `default:"127.0.0.1:7780" placeholder:"HOST:PORT" help:"Where to listen (default ${default}). Port 0 picks a free one."`
	Host   []string `placeholder:"NAME" help:"Another name by which browsers may reach the viewer."`
	Sim    simFlags `embed:""`
	Exec   execFlag `embed:""`
	Agents *int     `placeholder:"N" help:"Agents in the arena (default 200)."`
	JSON   bool     `help:"Print the URL as one JSON object."`
}

// Run serves until an interrupt, which is its usual end and so no failure.
func (c *viewCmd) Run(env *environment) (err error) {
	switch {
	case c.Agents != nil && c.File != nil:
		return errors.New("--agents is for the built-in arena: leave out the flag or the file")
	case c.Agents != nil && *c.Agents < 1:
		return fmt.Errorf("--agents %d is too few: use a positive count", *c.Agents)
	}
	var sides []viewer.Side
	for _, path := range []*string{c.File, c.Other} {
		if path == nil || c.Other == nil && kindOf(*path) == "" {
			continue
		}
		f, err := openFile(env, *path)
		if err != nil {
			return err
		}
		defer f.close()
		side, err := c.side(env, f)
		if err != nil {
			return f.named(err)
		}
		sides = append(sides, side)
	}
	if len(sides) == 2 && (sides[0].Save == nil) != (sides[1].Save == nil) {
		return errors.New("a save cannot be shown beside a replay: name two of a kind, or use \"diff\"")
	}
	// The port comes first, so that a busy one starts none of a scene's programs.
	listener, err := new(net.ListenConfig).Listen(env.ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w; give a free HOST:PORT, such as 127.0.0.1:0 for any port", err)
	}
	defer listener.Close() //nolint:errcheck // the server closes it first, if it gets that far
	address := listener.Addr().(*net.TCPAddr)
	host, _, _ := net.SplitHostPort(c.Listen)
	if host == "" || address.IP.IsUnspecified() {
		host = "localhost"
	}
	v, err := c.open(env, sides, viewer.Options{Hosts: append(c.Host, host)})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, v.Close()) }()
	if err := c.announce(env, host, address); err != nil {
		return err
	}
	return serveUntilInterrupt(env, listener, v)
}

func (c *viewCmd) open(env *environment, sides []viewer.Side, o viewer.Options) (*viewer.Viewer, error) {
	if len(sides) == 2 {
		a, b := filepath.Base(*c.File), filepath.Base(*c.Other)
		if o.Title = a + " and " + b; a != b { // a whole path seldom fits a column's head
			sides[0].Name, sides[1].Name = a, b
		}
		return viewer.Compare(sides[0], sides[1], o)
	}
	if o.Title = "Arena"; c.File != nil {
		o.Title = filepath.Base(*c.File)
	}
	if len(sides) == 0 {
		g, err := (&runCmd{Scene: c.File, Agents: c.Agents}).game(nil)
		if err != nil {
			return nil, err
		}
		maker, err := c.maker(env, g, c.Sim)
		if err != nil {
			return nil, err
		}
		return viewer.Run(maker, nil, o)
	}
	var v *viewer.Viewer
	var err error
	if side := sides[0]; side.Replay != nil {
		v, err = viewer.Replay(side.Game, side.Replay, o)
	} else {
		v, err = viewer.Run(side.Game, side.Save, o)
	}
	return v, file{path: *c.File}.named(err)
}

// side pairs a file with the game that it says it is of.
func (c *viewCmd) side(env *environment, f file) (viewer.Side, error) {
	var info save.Info
	if f.replay != nil {
		info = f.replay.Start
	} else {
		info = f.save.Info
	}
	g, err := gameOf(info)
	if errors.Is(err, errForeign) {
		err = fmt.Errorf("%w: show it in that game with package viewer, or use \"inspect\" or \"diff\"", err)
	}
	if err != nil {
		return viewer.Side{}, err
	}
	flags, err := c.Sim.following(info)
	if err != nil {
		return viewer.Side{}, err
	}
	g.config.Follower = f.replay != nil || c.Other != nil
	maker, err := c.maker(env, g, flags)
	return viewer.Side{Name: f.path, Game: maker, Save: f.save, Replay: f.replay}, err
}

// maker gives each config systems of its own, since a program serves one simulation.
func (c *viewCmd) maker(env *environment, g game, flags simFlags) (func() sim.Config, error) {
	if err := c.Exec.permit(&g); err != nil {
		return nil, err
	}
	shared, err := flags.apply(env, g.config)
	return func() sim.Config {
		config := shared
		if g.scene != nil {
			config.Systems = g.scene.Config().Systems
		}
		return config
	}, err
}

func (c *viewCmd) announce(env *environment, host string, address *net.TCPAddr) error {
	if !address.IP.IsLoopback() {
		fmt.Fprintln(env.stderr, "warning: anyone who can reach this address can read and pause the game: listen on 127.0.0.1 unless you trust the network")
	}
	page := (&url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(address.Port)), Path: "/"}).String()
	if c.JSON {
		return writeJSON(env.stdout, map[string]string{"url": page})
	}
	_, err := fmt.Fprintln(env.stdout, page)
	return err
}

func serveUntilInterrupt(env *environment, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ErrorLog: log.New(env.stderr, "warning: ", 0), MaxHeaderBytes: viewHeaderBytes,
		ReadTimeout: viewReadTimeout, WriteTimeout: viewWriteTimeout, IdleTimeout: viewIdleTimeout,
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return errors.Join(err, server.Close())
	case <-env.ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), viewDrain)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		_ = server.Close() // only a slow page is left
	}
	<-ended
	return nil
}

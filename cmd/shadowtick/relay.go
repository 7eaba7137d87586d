package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"text/tabwriter"
	"time"

	"github.com/shadowtick/shadowtick/lockstep/relay"
)

// maxWait bounds the flags that say how long to wait.
const maxWait = 24 * time.Hour

type relayCmd struct {
	Listen      string        `default:"127.0.0.1:7777" placeholder:"HOST:PORT" help:"Where to listen, on TCP and UDP (default ${default}). Port 0 picks a free one."`
	Cert        string        `placeholder:"FILE" and:"tls" help:"PEM certificate chain, in place of a self-signed one. It turns ws:// off."`
	Key         string        `placeholder:"FILE" and:"tls" help:"PEM private key of --cert."`
	Token       string        `env:"SHADOWTICK_TOKEN" placeholder:"TEXT" help:"Admit only peers with this token."`
	Origin      []string      `placeholder:"PATTERN" help:"Web pages that may connect, such as *.example.com."`
	Rooms       int           `placeholder:"N" help:"The most rooms (default 1024)."`
	Connections int           `placeholder:"N" help:"The most connections (default 8192)."`
	Timeout     time.Duration `placeholder:"5s" help:"How long a peer may be silent, or hold up its room (default 5s)."`
	Drain       time.Duration `default:"30s" placeholder:"30s" help:"How long games may go on after SIGTERM or Ctrl-C (default ${default})."`
	JSON        bool          `help:"Print the address as one JSON object."`
}

// Run serves until an interrupt, which is its usual end and so no failure.
func (c *relayCmd) Run(env *environment) error {
	port, err := c.port()
	if err != nil {
		return err
	}
	server, err := relay.New(relay.Config{
		Token:  c.Token,
		Limits: relay.Limits{Rooms: c.Rooms, Connections: c.Connections, Timeout: c.Timeout},
		Logger: slog.New(slog.NewTextHandler(env.stderr, nil)),
	})
	if err != nil {
		return err
	}
	endpoint, err := server.Listen(port)
	if err == nil {
		err = c.announce(env, endpoint)
	}
	if err != nil {
		return errors.Join(err, server.Close())
	}
	<-env.ctx.Done()

	fmt.Fprintf(env.stderr, "draining for up to %v; a second signal ends it at once\n", c.Drain)
	ctx, cancel := context.WithTimeout(context.Background(), c.Drain)
	defer cancel()
	if server.Drain(ctx) != nil {
		fmt.Fprintln(env.stderr, "warning: ending the games that are still playing: a longer --drain lets them finish")
	}
	return server.Close()
}

func (c *relayCmd) port() (relay.Port, error) {
	port := relay.Port{Address: c.Listen, Origins: c.Origin}
	err := cmp.Or(flagUpTo("rooms", c.Rooms, math.MaxInt32), flagUpTo("connections", c.Connections, math.MaxInt32),
		flagUpTo("timeout", c.Timeout, maxWait), flagUpTo("drain", c.Drain, maxWait))
	if err != nil || c.Cert == "" && c.Key == "" {
		return port, err
	}
	certificate, err := tls.LoadX509KeyPair(c.Cert, c.Key)
	if err != nil {
		return port, fmt.Errorf("--cert and --key: %w; name a PEM certificate and its key", err)
	}
	port.Certificate = &certificate
	return port, nil
}

func (c *relayCmd) announce(env *environment, e relay.Endpoint) error {
	host, _, _ := net.SplitHostPort(e.Address)
	if c.Token == "" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		fmt.Fprintln(env.stderr, "warning: anyone who can reach this relay can make rooms on it: set --token")
	}
	if c.JSON {
		return writeJSON(env.stdout, e)
	}
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	for _, row := range [][2]string{{"address", e.Address}, {"pin", e.Pin}, {"ws", e.WS}, {"wss", e.WSS}, {"quic", e.QUIC}} {
		if row[1] != "" {
			fmt.Fprintf(table, "%s\t%s\n", row[0], row[1])
		}
	}
	return table.Flush()
}

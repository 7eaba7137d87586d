package main

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/lockstep/relay"
	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/ticklite"
)

// playPeers starts a relay on loopback, plays a peer for each seat through it in
// real time, and returns each one's own hash of the last tick.
func playPeers(ctx context.Context, out io.Writer, game sim.Config, last cadence.Tick) (hashes [seats]uint64, err error) {
	server, err := relay.New(relay.Config{})
	if err != nil {
		return hashes, err
	}
	defer closeInto(&err, server)
	endpoint, err := server.Listen(relay.Port{Address: "127.0.0.1:0"})
	if err != nil {
		return hashes, err
	}

	// Strict lockstep suits the genre: nobody notices that a tower comes four ticks late.
	config := lockstep.Config{Game: game, Room: "keep", Players: seats, Delay: 4, LastTick: last}
	var clients [seats]*online.Client
	for i := range clients {
		if clients[i], err = online.Dial(ctx, endpoint.WS, config, online.Options{}); err != nil {
			return hashes, err
		}
		defer closeInto(&err, clients[i])
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, client := range clients {
		group.Go(func() error { return runPeer(ctx, client) })
	}
	if err := group.Wait(); err != nil {
		return hashes, err
	}
	for i, client := range clients {
		hashes[i] = client.Session().Sim().Hash()
	}
	return hashes, draw(out, clients[0].Session().Sim())
}

func runPeer(ctx context.Context, client *online.Client) error {
	session := client.Session()
	sample := func(from cadence.Tick) ticklite.Input { return script(session.Status().Seat, from) }
	return client.Run(ctx, sample, func() error {
		for event, ok := session.Event(); ok; event, ok = session.Event() {
			// The session would mend a desync and end on equal hashes, hiding the bug.
			if event.Kind == lockstep.Desynced {
				return fmt.Errorf("the peers disagree: %v", event)
			}
		}
		return nil
	})
}

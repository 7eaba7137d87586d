//go:build !js

package online_test

import (
	"context"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/lockstep/relay"
	"github.com/shadowtick/shadowtick/ticklite"
)

func Example() {
	server := must(relay.New(relay.Config{}))
	defer server.Close()
	url := must(server.Listen(relay.Port{Address: "127.0.0.1:0"})).WSS

	ctx := context.Background()
	client := must(online.Dial(ctx, url, lockstep.Config{Room: "den", Players: 1, LastTick: 10}, online.Options{}))
	defer client.Close()
	session := client.Session()
	sample := func(cadence.Tick) ticklite.Input { return ticklite.Input{Held: ticklite.Held{Buttons: 1}} }
	ok(client.Run(ctx, sample, func() error {
		for event, more := session.Event(); more; event, more = session.Event() {
			fmt.Println(event)
		}
		return nil
	}))
	fmt.Println("agreed on tick", session.Status().Agreed)
	// Output:
	// welcomed to seat 0
	// started at tick 0
	// agreed on tick 10
}

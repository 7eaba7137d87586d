//go:build !js

package relay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/lockstep/relay"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// A host plays in memory, and its guest over QUIC.
func Example() {
	server, err := relay.New(relay.Config{})
	if err != nil {
		log.Fatal(err)
	}
	endpoint, err := server.Listen(relay.Port{Address: "127.0.0.1:0"})
	if err != nil {
		log.Fatal(err)
	}
	inMemory := online.Options{Dial: func(context.Context, string) (transport.Conn, error) {
		near, far := transport.Pipe()
		return near, server.Attach(far)
	}}

	ctx, config, ended := context.Background(), lockstep.Config{Room: "den", LastTick: 10}, make(chan error)
	go func() { ended <- play(ctx, "", config, inMemory) }()
	go func() { ended <- play(ctx, endpoint.QUIC, config, online.Options{}) }()
	fmt.Println(<-ended, <-ended, server.Drain(ctx), server.Close())
	// Output: <nil> <nil> <nil> <nil>
}

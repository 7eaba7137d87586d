package transporttest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep/transport"
	"github.com/shadowtick/shadowtick/lockstep/transport/transporttest"
)

func ExampleRun() {
	// Put your own connection in place of the pipe.
	connect := func(*testing.T) (a, b transport.Conn) { return transport.Pipe() }

	// This is the whole test.
	_ = func(t *testing.T) { transporttest.Run(t, connect) }

	// The first thing that it checks is that one end receives what the other sends.
	a, b := connect(nil)
	defer a.Close()
	defer b.Close()
	if err := a.Send([]byte("ping")); err != nil {
		panic(err)
	}
	packet, err := b.Receive(context.Background())
	fmt.Println(string(packet), err)
	// Output: ping <nil>
}

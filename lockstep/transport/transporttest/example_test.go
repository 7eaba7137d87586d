package transporttest_test

import (
	"testing"

	"github.com/shadowtick/shadowtick/lockstep/transport"
	"github.com/shadowtick/shadowtick/lockstep/transport/transporttest"
)

func ExampleRun() {
	// The body of a test, with your own connection in place of the pipe.
	_ = func(t *testing.T) {
		transporttest.Run(t, func(*testing.T) (a, b transport.Conn) { return transport.Pipe() })
	}
}

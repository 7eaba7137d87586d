//go:build !js

package transport_test

import (
	"context"
	"crypto/tls"
	"fmt"

	"github.com/shadowtick/shadowtick/lockstep/transport"
)

// A host on a LAN makes a certificate, and shares one string.
func Example() {
	ctx := context.Background()
	certificate := must(transport.SelfSigned())
	listener := must(transport.ListenQUIC("127.0.0.1:0", &tls.Config{Certificates: []tls.Certificate{certificate}}))
	defer listener.Close()
	url := transport.Pinned("quic://"+listener.Addr().String(), transport.Pin(certificate))

	guest := must(transport.Dial(ctx, url))
	defer guest.Close()
	host := must(listener.Accept(ctx))
	defer host.Close()

	fmt.Println(guest.Send([]byte("hello")), string(must(host.Receive(ctx))))
	// Output: <nil> hello
}

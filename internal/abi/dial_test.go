//go:build !wasm

package abi

import (
	"strings"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/lockstep/relay"
)

func TestHostsPlayThroughARelayWithAPin(t *testing.T) {
	p := newPen(t, SystemDef{})
	server, err := relay.New(relay.Config{})
	p.ok(err)
	t.Cleanup(func() { p.ok(server.Close()) })
	endpoint, err := server.Listen(relay.Port{Address: "127.0.0.1:0"})
	p.ok(err)

	wrong := strings.Replace(endpoint.WSS, endpoint.Pin, strings.Repeat("0", 64), 1)
	p.gives(Failed, SessionJoin(p.game, &wrong, "pen", nil, nil, new(Session)), "does not match the pin")

	a, b := p.join(&endpoint.QUIC, Room{LastTick: 32}), p.join(&endpoint.WSS, Room{LastTick: 32})
	p.gives(WrongState, SessionPacket(a.session, Out[byte]{Needed: new(uint32)}))
	p.gives(WrongState, SessionAct(a.session, Reconnect, 0))
	frames := time.NewTicker(2 * time.Millisecond)
	defer frames.Stop()
	for !a.agreed() || !b.agreed() { // a session that gets nowhere times out
		<-frames.C
		a.frame(0)
		b.frame(0)
	}
	p.agreeOn(4, a, b)
}

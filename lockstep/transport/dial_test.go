package transport

import (
	"strings"
	"testing"
)

func TestBadURLsAndPinsAreRefusedWithTheRemedy(t *testing.T) {
	one := strings.Repeat("1", 64)
	for _, c := range []struct{ url, want string }{
		{"", "ws://HOST:PORT"},
		{"127.0.0.1:1", "ws://HOST:PORT"},
		{"https://127.0.0.1:1", "ws://HOST:PORT"},
		{"ws://:1", "ws://HOST:PORT"},
		{"quic://127.0.0.1", "needs a port"},
		{"ws://127.0.0.1:1#pin=" + one, "use wss://"},
		{"wss://127.0.0.1:1#pin=", "64 hex digits"},
		{"wss://127.0.0.1:1#pin=" + one[2:], "64 hex digits"},
		{"wss://127.0.0.1:1#pin=z" + one[1:], "64 hex digits"},
		{"wss://127.0.0.1:1#" + one, "#pin=HEX"},
		{"wss://127.0.0.1:1?pin=" + one, "#pin=HEX"},
	} {
		if _, _, err := parse(c.url); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %v, not %q", c.url, err, c.want)
		}
	}
}

func TestAPinIsTakenOffItsURL(t *testing.T) {
	const address = "wss://[::1]:7/play?room=a"
	u, pin, err := parse(Pinned(address, strings.Repeat("41", 32)))
	if err != nil || u.String() != address || string(pin) != strings.Repeat("A", 32) {
		t.Errorf("got %v, %x and %v", u, pin, err)
	}
}

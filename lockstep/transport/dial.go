package transport

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
)

// dialTimeout bounds a Dial whose context does not end sooner.
const dialTimeout = 15 * time.Second

// Dial connects to a ws://, wss:// or quic:// URL. TLS is verified against the
// system's roots, unless the URL ends in #pin=HEX. Then only the certificate with that
// [Pin] is accepted, whoever signed it and whatever its names and dates.
//
// The context bounds only the dialling. No proxy is used, except by a browser, and no
// redirect is followed.
func Dial(ctx context.Context, address string) (Conn, error) {
	u, pin, err := parse(address)
	if err != nil {
		return nil, fmt.Errorf("transport: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	dial := dialWebSocket
	if u.Scheme == "quic" {
		dial = dialQUIC
	}
	conn, err := dial(ctx, u, pin)
	if err != nil {
		return nil, fmt.Errorf("transport: cannot reach %s://%s: %w", u.Scheme, u.Host, err)
	}
	return conn, nil
}

// Pinned returns a URL that carries a pin, so that one string can be shared.
func Pinned(address, pin string) string { return address + "#pin=" + pin }

// parse returns the URL without its fragment, and the pin or nil.
func parse(address string) (*url.URL, []byte, error) {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "ws" && u.Scheme != "wss" && u.Scheme != "quic" {
		return nil, nil, fmt.Errorf("%q is not a URL like ws://HOST:PORT, wss://HOST:PORT or quic://HOST:PORT", address)
	}
	if u.Scheme == "quic" && u.Port() == "" {
		return nil, nil, fmt.Errorf("%q needs a port, as in quic://HOST:PORT", address)
	}
	if u.Query().Has("pin") {
		return nil, nil, errors.New("write a pin as #pin=HEX, not ?pin=HEX")
	}
	var pin []byte
	if u.Fragment != "" {
		text, ok := strings.CutPrefix(u.Fragment, "pin=")
		if !ok {
			return nil, nil, fmt.Errorf("a URL may end in #pin=HEX, but not #%s", u.Fragment)
		}
		if pin, err = parsePin(text); err != nil {
			return nil, nil, err
		}
		u.Fragment, u.RawFragment = "", ""
	}
	if pin != nil && u.Scheme == "ws" {
		return nil, nil, errors.New("ws:// has no certificate to pin; use wss:// or quic://")
	}
	return u, pin, nil
}

// parsePin also takes the colons that OpenSSL and browsers print.
func parsePin(text string) ([]byte, error) {
	pin, err := hex.DecodeString(strings.ReplaceAll(text, ":", ""))
	if err != nil || len(pin) != 32 {
		return nil, fmt.Errorf("a pin is a SHA-256 fingerprint of 64 hex digits, not %q", text)
	}
	return pin, nil
}

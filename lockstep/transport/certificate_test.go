//go:build !js

package transport_test

import (
	"crypto/tls"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep/transport"
)

var (
	trusted   = must(transport.SelfSigned("127.0.0.1"))
	misnamed  = must(transport.SelfSigned("elsewhere.invalid"))
	untrusted = must(transport.SelfSigned("127.0.0.1"))
)

func TestTLSIsVerified(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the system's roots are set through SSL_CERT_FILE")
	}
	// The roots are read once, so no other test may dial TLS without a pin.
	var roots []byte
	for _, c := range []tls.Certificate{trusted, misnamed} {
		roots = append(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Certificate[0]})...)
	}
	file := filepath.Join(t.TempDir(), "roots.pem")
	if err := os.WriteFile(file, roots, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SSL_CERT_FILE", file)

	pin := transport.Pin(untrusted)
	keyless := tls.Certificate{Certificate: untrusted.Certificate, PrivateKey: trusted.PrivateKey}
	chained := tls.Certificate{Certificate: [][]byte{trusted.Certificate[0], untrusted.Certificate[0]}, PrivateKey: trusted.PrivateKey}
	for _, c := range []struct {
		name    string
		served  tls.Certificate
		suffix  string
		refusal string
	}{
		{"a root", trusted, "", ""},
		{"a root for another name", misnamed, "", "x509"},
		{"no root and no pin", untrusted, "", "add #pin="},
		{"a pin in the URL", untrusted, "#pin=" + pin, ""},
		{"a pin with colons", untrusted, "#pin=" + strings.ToUpper(pin[:2]+":"+pin[2:]), ""},
		{"a root that is not the pin", trusted, "#pin=" + pin, "does not match the pin"},
		{"the pin further up the chain", chained, "#pin=" + pin, "does not match the pin"},
		{"the pinned certificate without its key", keyless, "#pin=" + pin, "signature"},
	} {
		for _, scheme := range []string{"wss", "quic"} {
			t.Run(scheme+" with "+c.name, func(t *testing.T) {
				l, url := listen(t, scheme, c.served)
				conn, err := transport.Dial(t.Context(), url+c.suffix)
				if err == nil {
					defer conn.Close()
					server := must(l.Accept(t.Context()))
					defer server.Close()
				}
				if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("got %v, not %q", err, c.refusal)
				}
				if errors.Is(err, transport.ErrPin) != strings.Contains(c.refusal, "match") {
					t.Errorf("%v is wrong about ErrPin", err)
				}
			})
		}
	}
}

func TestQUICNeedsACertificate(t *testing.T) {
	for _, config := range []*tls.Config{nil, {}} {
		if _, err := transport.ListenQUIC("127.0.0.1:0", config); err == nil || !strings.Contains(err.Error(), "SelfSigned") {
			t.Errorf("got %v", err)
		}
	}
}

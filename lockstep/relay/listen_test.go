//go:build !js

package relay_test

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/shadowtick/shadowtick/lockstep/online"
	"github.com/shadowtick/shadowtick/lockstep/relay"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

func fetch(url string, roots *x509.CertPool) string {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots}}}
	response, err := client.Get(url)
	ok(err)
	text := must(io.ReadAll(response.Body))
	ok(response.Body.Close())
	return string(text)
}

func TestOnePortServesEveryTransport(t *testing.T) {
	e := must(serve(t, relay.Config{}).Listen(relay.Port{Address: ":0"}))
	if !strings.HasPrefix(e.Address, "127.0.0.1:") {
		t.Fatalf("it listens on %s", e.Address)
	}
	config := solo("a", 5)
	config.Players = 3
	var running errgroup.Group
	for _, url := range []string{e.WS, e.WSS, e.QUIC} {
		running.Go(func() error { return play(t.Context(), url, config, online.Options{}) })
	}
	ok(running.Wait())
	if got := fetch("http://"+e.Address+"/healthz", nil); got != "ok\n" {
		t.Errorf("its health is %q", got)
	}
	if got := fetch("http://"+e.Address+"/metrics", nil); !strings.Contains(got, "rooms_started_total 1\n") {
		t.Errorf("its metrics are %s", got)
	}
	for _, scheme := range []string{"wss://", "quic://"} {
		wantError(t, play(t.Context(), scheme+e.Address, config, online.Options{}), "add #pin=")
	}
}

func TestACertificateOfItsOwnTurnsPlainTextOff(t *testing.T) {
	certificate, roots := must(transport.SelfSigned("127.0.0.1")), x509.NewCertPool()
	roots.AddCert(must(x509.ParseCertificate(certificate.Certificate[0])))
	e := must(serve(t, relay.Config{}).Listen(relay.Port{Address: ":0", Certificate: &certificate}))
	if e.WS != "" || e.QUIC != "quic://"+e.Address || fetch("https://"+e.Address+"/healthz", roots) != "ok\n" {
		t.Errorf("got %+v", e)
	}
	if got := fetch("http://"+e.Address+"/healthz", nil); !strings.Contains(got, "needs TLS") {
		t.Errorf("plain text got %q", got)
	}
	ok(play(t.Context(), transport.Pinned(e.WSS, e.Pin), solo("a", 1), online.Options{}))
}

func TestSilentSocketsAreFewAndDoNotStay(t *testing.T) {
	for _, config := range []relay.Config{{Strangers: 1, Limits: relay.Limits{Timeout: time.Hour}}, {Limits: relay.Limits{Timeout: time.Millisecond}}} {
		e := must(serve(t, config).Listen(relay.Port{Address: ":0"}))
		first, second := must(net.Dial("tcp", e.Address)), must(net.Dial("tcp", e.Address))
		ok(second.SetDeadline(time.Now().Add(time.Minute)))
		if _, err := io.ReadAll(second); err != nil {
			t.Errorf("%+v: %v", config, err)
		}
		ok(first.Close())
		ok(second.Close())
	}
}

func TestABadPortIsRefused(t *testing.T) {
	s, udp := serve(t, relay.Config{}), must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer udp.Close()
	for text, port := range map[string]relay.Port{
		"is not HOST:PORT":     {Address: "7777"},
		"in use":               {Address: udp.LocalAddr().String()},
		"not a pattern":        {Address: ":0", Origins: []string{"["}},
		"certificate is empty": {Address: ":0", Certificate: new(tls.Certificate)},
	} {
		_, err := s.Listen(port)
		wantError(t, err, text)
	}
	ok(s.Close())
	_, err := s.Listen(relay.Port{Address: ":0"})
	wantError(t, err, "is closed")
}

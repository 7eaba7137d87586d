package viewer

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGuards(t *testing.T) {
	p := show(t, must(Run(game, nil, Options{Hosts: []string{"devbox.test"}, Clock: newClock()})))
	for _, c := range []struct {
		field, value string
		want         int
	}{
		{"Method", "GET", 405}, {"Method", "OPTIONS", 405}, {"Method", "PUT", 405},
		{"Content-Type", "", 415}, {"Content-Type", "text/plain", 415}, {"Content-Type", "text/plain; a=application/json", 415},
		{"Content-Type", "application/json; charset=utf-8", 200},
		{"Origin", "http://other.test", 403}, {"Origin", "http://localhost:81", 403}, {"Origin", "null", 403}, {"Origin", "http://localhost", 200},
		{"Sec-Fetch-Site", "cross-site", 403}, {"Sec-Fetch-Site", "same-site", 403}, {"Sec-Fetch-Site", "same-origin", 200},
		{"Host", "other.test", 403}, {"Host", "localhost.other.test:80", 403}, {"Host", "127.0.0.1.other.test", 403}, {"Host", "", 403},
		{"Host", "localhost:80", 200}, {"Host", "127.0.0.1:80", 200}, {"Host", "[::1]:80", 200}, {"Host", "192.0.2.1", 200}, {"Host", "DevBox.test:80", 200},
		{"Padding", strings.Repeat(" ", maxBody), 413},
	} {
		p.do(`{"pause": false}`)
		r := request("control", `{"pause": true}`)
		switch c.field {
		case "Method":
			r.Method = c.value
		case "Host":
			r.Host = c.value
		case "Padding":
			r = request("control", `{"pause": true}`+c.value)
		default:
			r.Header.Set(c.field, c.value)
		}
		w := p.serve(r)
		if paused := ask[status](p, "status", "{}").Paused; w.Code != c.want || paused != (c.want == 200) {
			t.Errorf("%s %.40q gives %d %s and paused %t, want %d", c.field, c.value, w.Code, w.Body, paused, c.want)
		}
		wantProtected(t, w.Header())
	}
	if w := p.serve(httptest.NewRequest(http.MethodGet, "http://other.test/", nil)); w.Code != 403 {
		t.Errorf("the page under another name gives %d", w.Code)
	}
}

func wantProtected(t *testing.T, h http.Header) {
	t.Helper()
	csp := h.Get("Content-Security-Policy")
	if !strings.Contains(csp, "frame-ancestors 'none'") || !strings.Contains(csp, "default-src 'none'") || strings.Contains(csp, "unsafe") || h.Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("the headers are %v", h)
	}
	for name := range h {
		if strings.HasPrefix(name, "Access-Control-") {
			t.Errorf("it sends %s", name)
		}
	}
}

func TestAHostThatCouldNeverMatchIsAnError(t *testing.T) {
	s, _ := attach(t, Options{Hosts: []string{"devbox.test", "::1"}})
	for _, host := range []string{"devbox.test:7780", "http://devbox.test", "*.test"} {
		o := Options{Hosts: []string{host}}
		for _, open := range []func() (*Viewer, error){
			func() (*Viewer, error) { return Attach(s, o) },
			func() (*Viewer, error) { return Run(game, nil, o) },
		} {
			if v, err := open(); err == nil {
				t.Errorf("%q was taken", host)
				ok(v.Close())
			} else if !strings.Contains(err.Error(), host) {
				t.Errorf("%q gives %v", host, err)
			}
		}
	}
}

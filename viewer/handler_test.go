package viewer

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/shadow"
)

func TestMountedUnderAPrefix(t *testing.T) {
	_, p := attach(t, Options{})
	mux := http.NewServeMux()
	mux.Handle("/debug/viewer/", p)
	mux.Handle("/api/", p)
	mux.Handle("/stripped/", http.StripPrefix("/stripped/", p))
	for _, prefix := range []string{"/debug/viewer/", "/api/", "/stripped/"} {
		for name, want := range map[string]string{"": "text/html", "main.js": "text/javascript", "style.css": "text/css", "api/status": "application/json", "api/none": "", "none.js": ""} {
			r := request("", "{}")
			if r.URL.Path = prefix + name; !strings.HasPrefix(name, "api/") {
				r.Method = http.MethodGet
			}
			w := httptest.NewRecorder()
			mux.ServeHTTP(w, r)
			if kind := w.Header().Get("Content-Type"); want == "" && w.Code != 404 || want != "" && (w.Code != 200 || !strings.HasPrefix(kind, want)) {
				t.Errorf("%s gives %d and %s, want %q", r.URL.Path, w.Code, kind, want)
			}
			wantProtected(t, w.Header())
		}
	}
}

// A stuckClient takes no answer and sends no body until it is let go.
type stuckClient struct {
	http.ResponseWriter
	stuck *sync.WaitGroup
	letGo <-chan struct{}
}

func (c stuckClient) Write([]byte) (int, error) { return c.Read(nil) }

func (c stuckClient) Read([]byte) (int, error) {
	c.stuck.Done()
	<-c.letGo
	return 0, io.ErrClosedPipe
}

func TestClientsChangeNoHashAndHoldUpNoStep(t *testing.T) {
	s, p := attach(t, Options{})
	advance(s, 10)
	calls := [][2]string{
		{"status", `{}`}, {"frame", `{"lag": 4}`}, {"cast", `{"from": [0, 9], "to": [0, -900], "lag": 8}`},
		{"entity", `{"id": "0v1"}`}, {"history", `{"id": "0v1"}`},
		{"timeline", `{"from": 0, "to": 200}`}, {"window", `{"system": "payer", "view": 4}`},
	}
	var clients, stuck sync.WaitGroup
	letGo := make(chan struct{})
	defer clients.Wait()
	defer close(letGo)
	jam := func(i int) {
		c, r := stuckClient{httptest.NewRecorder(), &stuck, letGo}, request(calls[i%len(calls)][0], calls[i%len(calls)][1])
		var w http.ResponseWriter = c
		if i%5 == 0 {
			w, r.Body = c.ResponseWriter, io.NopCloser(c)
		}
		stuck.Add(1)
		clients.Go(func() { p.ServeHTTP(w, r) })
		stuck.Wait()
	}
	for i := range maxRequests - 1 {
		jam(i)
	}

	// One page calls while the game steps, and leaves in the middle of some calls.
	gone, leave := context.WithCancel(t.Context())
	leave()
	var busy sync.WaitGroup
	busy.Go(func() {
		for range 30 {
			for _, c := range calls {
				p.serve(request(c[0], c[1]).WithContext(gone))
				if w := p.serve(request(c[0], c[1])); w.Code != 200 {
					t.Errorf("%s gives %d %s", c[0], w.Code, w.Body)
				}
			}
		}
	})
	advance(s, 200)
	busy.Wait()
	p.reaches(200)

	jam(1)
	if w := p.serve(request("status", "{}")); w.Code != http.StatusTooManyRequests {
		t.Errorf("a call past the limit gives %d", w.Code)
	}
	ok(p.Close())
	for range shadow.MaxViews { // so the stuck calls hold none
		defer must(s.Pin()).Release()
	}
	if advance(s, 210); hex(s.Hash()) != hashAt(210) {
		t.Error("the hash has changed")
	}
}

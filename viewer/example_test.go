package viewer_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/shadowtick/shadowtick/sim"
	"github.com/shadowtick/shadowtick/viewer"
)

// A game mounts the viewer beside its own handlers.
func Example() {
	s, err := sim.New(sim.Config{})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	worker, err := s.Start(sim.WorkerConfig{})
	if err != nil {
		panic(err)
	}

	v, err := viewer.Attach(s, viewer.Options{Title: "My game", Worker: worker})
	if err != nil {
		panic(err)
	}
	defer v.Close()
	mux := http.NewServeMux()
	mux.Handle("/debug/viewer/", v)

	// A game would now call http.ListenAndServe("127.0.0.1:8080", mux).
	page := httptest.NewRecorder()
	mux.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "http://127.0.0.1:8080/debug/viewer/", nil))
	fmt.Println(page.Code, page.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}

package viewer

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

// Limits on requests.
const (
	maxBody = 4 << 10
	// maxRequests bounds the calls that are open, and so the answers held in memory.
	maxRequests = 32
	// maxBuilding bounds the calls that hold views and take the CPU from the game.
	maxBuilding = 2
	// patience is how long a client has to send a body, and again to take an answer.
	patience = 10 * time.Second
)

//go:embed page
var page embed.FS

// ServeHTTP goes by the end of the path alone, so any prefix will do, stripped or not.
func (v *Viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	protect(w.Header())
	if err := v.checkHost(r.Host); err != nil {
		refuse(w, http.StatusForbidden, err)
		return
	}
	folder, name := path.Split(r.URL.Path)
	if path.Base(folder) == "api" && name != "" && path.Ext(name) == "" {
		v.serveCall(w, r, name)
	} else {
		serveFile(w, r, name)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		refuse(w, http.StatusMethodNotAllowed, errors.New("the page's files take only GET"))
		return
	}
	if name == "" {
		name = "index.html"
	}
	content, err := page.ReadFile("page/" + name)
	kind := typeOf(name)
	if err != nil || kind == "" {
		refuse(w, http.StatusNotFound, errors.New("there is no such file: the viewer's address ends in a slash"))
		return
	}
	send(w, http.StatusOK, kind, content)
}

// typeOf does not ask package mime, whose answers depend on the machine.
func typeOf(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return ""
}

func (v *Viewer) serveCall(w http.ResponseWriter, r *http.Request, name string) {
	c := callNamed(name)
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch foreign := checkOrigin(r); {
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", "POST")
		refuse(w, http.StatusMethodNotAllowed, errors.New("a call takes only POST"))
	case foreign != nil:
		refuse(w, http.StatusForbidden, foreign)
	case !strings.EqualFold(kind, "application/json"):
		refuse(w, http.StatusUnsupportedMediaType, errors.New("a call needs the Content-Type application/json"))
	case c == nil:
		refuse(w, http.StatusNotFound, fmt.Errorf("there is no call %.40q", name))
	default:
		select {
		case v.open <- struct{}{}:
			defer func() { <-v.open }()
		default:
			w.Header().Set("Retry-After", "1")
			refuse(w, http.StatusTooManyRequests, fmt.Errorf("%d calls are open already: try again, or close a page", maxRequests))
			return
		}
		if answer, code, err := v.build(w, r, c); err != nil {
			refuse(w, code, err)
		} else {
			send(w, code, "application/json", answer)
		}
	}
}

// build reads the whole body before it takes its turn, and ends its turn before
// anything is written. So a slow client holds no turn, view or lock.
func (v *Viewer) build(w http.ResponseWriter, r *http.Request, c call) (answer []byte, code int, err error) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(patience)) // not every writer has deadlines
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("a body may have at most %d bytes", maxBody)
	} else if err != nil {
		return nil, http.StatusBadRequest, fmt.Errorf("cannot read the body: %w", err)
	}
	select {
	case v.building <- struct{}{}:
		defer func() { <-v.building }()
	case <-v.closed:
		return nil, http.StatusServiceUnavailable, errors.New("the viewer is closed")
	case <-r.Context().Done():
		return nil, http.StatusServiceUnavailable, r.Context().Err()
	}
	if answer, err = v.answer(c, body); err != nil {
		return nil, http.StatusBadRequest, err
	}
	return answer, http.StatusOK, nil
}

func refuse(w http.ResponseWriter, code int, why error) {
	body, _ := json.Marshal(map[string]string{"error": why.Error()}) // text always encodes
	send(w, code, "application/json", body)
}

func send(w http.ResponseWriter, code int, kind string, body []byte) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(patience))
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(code)
	_, _ = w.Write(body) // a page that has gone needs no answer
}

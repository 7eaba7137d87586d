//go:build hosts

package hosts

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// quickNode saves optimizing a module that runs for only a moment.
const quickNode = "--no-wasm-tier-up"

func TestNodeChase(t *testing.T) {
	t.Parallel()
	built(t, "shadowtick.wasm")
	checkChase(t, output(t, command(t, "node", quickNode, "examples/hosts/node/main.mjs", chaseScene, chaseTicks)))
}

func TestNodeBinding(t *testing.T) {
	t.Parallel()
	library := filepath.Join(filepath.Dir(built(t, "shadowtick.wasm")), "thinkers.wasm")
	build := command(t, "go", "build", "-buildmode=c-shared", "-o", library, "./integration/hosts/testdata/js/thinkers")
	build.Env = append(build.Env, "GOOS=wasip1", "GOARCH=wasm")
	output(t, build)

	// Node cannot time out a call that hangs in WebAssembly.
	output(t, command(t, "timeout", "120", "node", quickNode, "--experimental-websocket",
		"integration/hosts/testdata/js/binding.mjs", library, startRelay(t).WS))
}

// holdPage delays the load event, at which Chromium prints the page, until the output changes.
const holdPage = `<img hidden src="/hold">
<script>new MutationObserver(() => fetch("/release")).observe(document.querySelector("output"), {childList: true})</script>`

func TestBrowserChase(t *testing.T) {
	t.Parallel()
	built(t, "shadowtick.wasm")
	page, err := os.ReadFile(filepath.Join(top, "examples/browser/index.html"))
	if err != nil {
		t.Fatal(err)
	}
	held, release := context.WithTimeout(t.Context(), time.Minute)
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(top)))
	mux.HandleFunc("/examples/browser/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, string(page), holdPage) })
	mux.HandleFunc("/hold", func(http.ResponseWriter, *http.Request) { <-held.Done() })
	mux.HandleFunc("/release", func(http.ResponseWriter, *http.Request) { release() })
	server := httptest.NewServer(mux)
	defer server.Close()
	defer release()

	arguments := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--user-data-dir=" + t.TempDir(),
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--dump-dom", server.URL + "/examples/browser/?ticks=" + chaseTicks,
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // Chromium has none for root
	}
	dump := output(t, command(t, "chromium", arguments...))
	shown := regexp.MustCompile(`<output>tick (\d+), hash (\w+)</output>`).FindStringSubmatch(dump)
	if shown == nil {
		t.Fatalf("the page shows no hash:\n%s", dump)
	}
	checkChase(t, fmt.Sprintf(`{"tick": %s, "hash": %q}`, shown[1], shown[2]))
}

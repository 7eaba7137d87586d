package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

// viewing runs view until the test ends, when it must exit with 0 and no warning.
func viewing(t *testing.T, args string) (url string) {
	t.Helper()
	stdout, writer := io.Pipe()
	var stderr strings.Builder
	ctx, interrupt := context.WithCancel(t.Context())
	status := make(chan int, 1)
	go func() {
		status <- execute(&environment{ctx, nil, writer, &stderr}, strings.Fields("view --listen 127.0.0.1:0 "+args))
		_ = writer.Close()
	}()
	t.Cleanup(func() {
		interrupt()
		if got := <-status; got != exitOK || stderr.Len() > 0 {
			t.Errorf("view %s: status %d, %s", args, got, &stderr)
		}
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	orFatal(t, err)
	return strings.TrimSpace(line)
}

type viewed struct {
	Title, Mode, Hash string
	Tick, Last, Total int
	Paused            bool
	Difference        *struct{ Tick int }
}

func callViewer(t *testing.T, url, name string) (answer viewed) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"api/"+name, strings.NewReader("{}"))
	orFatal(t, err)
	request.Close = true
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	orFatal(t, err)
	defer response.Body.Close() //nolint:errcheck // it was only read
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s", name, response.Status)
	}
	orFatal(t, json.NewDecoder(response.Body).Decode(&answer))
	return answer
}

func TestViewRunsTheArenaOrAScene(t *testing.T) {
	url := decoded[struct{ URL string }](t, viewing(t, "--agents 4 --workers 1 --json")).URL
	if got := callViewer(t, url, "status"); got.Mode != "run" || got.Title != "Arena" || got.Paused {
		t.Errorf("the arena: %+v", got)
	}
	if got := callViewer(t, viewing(t, doorScene), "frame"); got.Total != 3 {
		t.Errorf("the door: %+v", got)
	}
}

func TestViewOpensSavesAndReplays(t *testing.T) {
	inScratch(t)
	saved := runSummary(t, "--agents 4 --ticks 20 --seed 1 --solver chipmunk --save a.save --record a.replay")
	runSummary(t, "--agents 4 --ticks 20 --seed 2 --solver chipmunk --save b.save --record b.replay")
	if got := callViewer(t, viewing(t, "a.save"), "status"); got.Tick != 20 || got.Hash != saved.Hash || !got.Paused {
		t.Errorf("a save: %+v, want hash %s", got, saved.Hash)
	}
	if got := callViewer(t, viewing(t, "a.replay"), "status"); got.Mode != "replay" || got.Last != 20 {
		t.Errorf("a replay: %+v", got)
	}
	for args, differ := range map[string]bool{"a.save b.save": true, "a.replay b.replay": true, "a.save a.save": false} {
		if got := callViewer(t, viewing(t, args), "status"); got.Mode != "compare" || (got.Difference != nil) != differ {
			t.Errorf("%s: %+v", args, got)
		}
	}
	expectRun(t, exitBadInput, "view --listen 127.0.0.1:0 a.save --seed 2", "a.save: its seed is 1")
	expectRun(t, exitBadInput, "view --listen 127.0.0.1:0 a.save a.replay", "two of a kind")
	writeFiles(t, "foreign", "portable", foreignGame("orc"), 2)
	expectRun(t, exitBadInput, "view --listen 127.0.0.1:0 a.save foreign.replay", "foreign.replay: ", "package viewer")
}

func TestViewRefusesBadInput(t *testing.T) {
	busy, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	orFatal(t, err)
	defer busy.Close()
	for args, want := range map[string]string{
		"--agents 0":                       "--agents 0",
		"--agents 4 " + doorScene:          "built-in arena",
		"--solver box2d":                   "chipmunk",
		"gone.json":                        "gone.json",
		doorScene + " " + doorScene:        "not a Shadowtick save or replay",
		"--listen 7780":                    "HOST:PORT",
		"--listen " + busy.Addr().String(): "free HOST:PORT",
	} {
		expectRun(t, exitBadInput, "view --listen 127.0.0.1:0 "+args, want)
	}
	_, program := programScene(t, shellAI, `"mode": "mirrored"`)
	expectRun(t, exitBadInput, "view --listen 127.0.0.1:0 "+program, "--allow-exec")
}

func TestViewWarnsOffLoopback(t *testing.T) {
	var stdout, stderr strings.Builder
	orFatal(t, new(viewCmd).announce(&environment{t.Context(), nil, &stdout, &stderr}, "localhost", &net.TCPAddr{IP: net.IPv6zero, Port: 7780}))
	if stdout.String() != "http://localhost:7780/\n" || !strings.Contains(stderr.String(), "warning: anyone") {
		t.Errorf("got %q and %q", &stdout, &stderr)
	}
}

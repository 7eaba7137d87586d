package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/shadowtick/shadowtick/lockstep"
	"github.com/shadowtick/shadowtick/lockstep/relay"
)

// startRelay runs the command until the test ends.
func startRelay(t *testing.T, flags ...string) (endpoint relay.Endpoint) {
	t.Helper()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer stdout.Close()
		status <- execute(&environment{t.Context(), nil, stdout, io.Discard}, append([]string{"relay", "--listen=127.0.0.1:0", "--json"}, flags...))
	}()
	if err := json.NewDecoder(printed).Decode(&endpoint); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if got := <-status; got != exitOK {
			t.Errorf("the relay exited with %d", got)
		}
	})
	return endpoint
}

// cue calls a function whenever some words are written to it.
type cue struct {
	words string
	then  func()
	strings.Builder
}

func (c *cue) Write(line []byte) (int, error) {
	if strings.Contains(string(line), c.words) {
		c.then()
	}
	return c.Builder.Write(line)
}

// joinUntil starts a peer, and returns once it has said some words or has ended.
func joinUntil(ctx context.Context, words, args string) (wait func() transcript) {
	said, ended := make(chan struct{}), make(chan transcript, 1)
	stderr := &cue{words: words, then: sync.OnceFunc(func() { close(said) })}
	go func() {
		defer stderr.then()
		var stdout strings.Builder
		status := execute(&environment{ctx, nil, &stdout, stderr}, strings.Fields("join --room r --agents 4 --json "+args))
		ended <- transcript{status, stdout.String(), stderr.String()}
	}()
	<-said
	return func() transcript { return <-ended }
}

func summaryOf(t *testing.T, got transcript, status int) summary {
	t.Helper()
	var result summary
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || got.status != status {
		t.Fatalf("got %+v", got)
	}
	return result
}

func TestPeersAndASpectatorEndOnOneHashWhichTheirFilesHold(t *testing.T) {
	t.Setenv("SHADOWTICK_TOKEN", "sesame")
	e, file := startRelay(t), filepath.Join(t.TempDir(), "a")
	first := joinUntil(t.Context(), "welcomed", e.WS+" --ticks 40 --depth 3 --seed 5 --record "+file+".replay --ticket "+file)
	watcher := joinUntil(t.Context(), "welcomed", e.WSS+" --ticks 40 --spectate --save "+file+".save")
	for flags, want := range map[string]string{" --token other": "needs its own token", " --agents 6": "an arena of 4 agents", " --solver chipmunk": "rules differ"} {
		if got := joinUntil(t.Context(), "", e.WS+flags)(); got.status != exitBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v", flags, got)
		}
	}
	second := joinUntil(t.Context(), "", e.QUIC+" --ticks 40 --seed 6")()
	if !strings.Contains(second.stderr, "--depth 3, and those hold") || !strings.Contains(second.stderr, "--seed 5, and that holds") {
		t.Errorf("no warnings in %+v", second)
	}
	want := summaryOf(t, second, exitOK)
	for _, got := range []transcript{first(), watcher(), invoke(t.Context(), "", "verify", "--json", file+".replay"), invoke(t.Context(), "", "inspect", file+".save")} {
		if got := summaryOf(t, got, exitOK); got.Tick != 40 || got.Hash != want.Hash {
			t.Errorf("got %+v beside %+v", got, want)
		}
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("the ticket outlived the game")
	}
}

func TestInputsFollowTheSeed(t *testing.T) {
	url := startRelay(t).WS + " --players 1 --ticks 16 --room "
	hash := func(room string) string { return summaryOf(t, joinUntil(t.Context(), "", url+room)(), exitOK).Hash }
	if a, b, idle := hash("a"), hash("b"), runSummary(t, "--agents 4 --ticks 16").Hash; a != b || a == idle {
		t.Errorf("two games end on %s and %s, and one without inputs on %s", a, b, idle)
	}
}

func TestATicketTakesASeatAndAnInterruptGivesItUp(t *testing.T) {
	url, ticket := startRelay(t).WS+" --ticks 100000", filepath.Join(t.TempDir(), "ticket")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	other := joinUntil(ctx, "welcomed", url)
	former := joinUntil(ctx, "started", url+" --ticket "+ticket)
	latter := joinUntil(ctx, "seat 1 joined", url+" --ticket "+ticket)
	if got := former(); got.status != exitFailedCheck || !strings.Contains(got.stderr, "replaced") {
		t.Errorf("got %+v", got)
	}
	interrupt()
	summaryOf(t, other(), exitInterrupted)
	summaryOf(t, latter(), exitInterrupted)
	if _, err := os.Stat(ticket); err == nil {
		t.Error("the ticket outlived its seat")
	}
}

func TestBadUsageOfRelayAndJoinExitsWithTwo(t *testing.T) {
	e, stale := startRelay(t), filepath.Join(t.TempDir(), "ticket")
	if err := writeTicket(stale, lockstep.Ticket{Secret: [16]byte{1}}); err != nil {
		t.Fatal(err)
	}
	join := "join " + e.WS + " --room r "
	for _, test := range [][2]string{
		{"relay --listen 7777", "HOST:PORT"},
		{"relay --listen " + e.Address, "in use"},
		{"relay --listen :0 --cert a.pem", "--key"},
		{"relay --listen :0 --cert a.pem --key a.key", "a.pem"},
		{"relay --listen :0 --drain=-1s", "out of range"},
		{"join " + e.WS, "--room"},
		{"join http://" + e.Address + " --room r", "ws://HOST:PORT"},
		{"join quic://" + e.Address + " --room r", "#pin="},
		{join + "--ticks 0", "use 1 to"},
		{join + "--players 0", "use 1 to 64"},
		{join + "--players 20", "at most 16 seats"},
		{join + "--depth 121", "use 0 to 120"},
		{join + "--spectate", "there is no room"},
		{join + "--ticket " + stale, "delete it"},
		{join + "--ticket " + doorScene, "is not a ticket"},
		{join + "--ticket a --record a", "another use"},
		{join + "--record gone/a", "--record: cannot write"},
	} {
		got := invoke(t.Context(), "", strings.Fields(test[0])...)
		if got.status != exitBadInput || got.stdout != "" || !strings.Contains(got.stderr, test[1]) {
			t.Errorf("%q: got %+v, want %q", test[0], got, test[1])
		}
	}
}

//go:build network && linux

// Package network_test plays the command line's relay and peers as real processes.
// It builds for arm64 and needs qemu-aarch64, so it runs from .ci/network.
package network_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/shadowtick/shadowtick/lockstep/relay"
)

const (
	lastTick = 480
	killTick = 40
	// patience ends the processes of a test that hangs.
	patience = 2 * time.Minute
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, environment ...string) string {
	path := filepath.Join(t.TempDir(), "shadowtick")
	command := exec.CommandContext(t.Context(), "go", "build", "-o", path, "../../cmd/shadowtick")
	command.Env = append(os.Environ(), environment...)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

type process struct {
	t       *testing.T
	name    string
	command *exec.Cmd
	stdout  *json.Decoder
	stderr  *bufio.Scanner
}

func start(t *testing.T, name string, args ...string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	p := &process{t: t, name: name, command: exec.CommandContext(ctx, args[0], args[1:]...)}
	p.command.Env = append(os.Environ(), "SHADOWTICK_TOKEN=sesame")
	stdout, err := p.command.StdoutPipe()
	ok(t, err)
	stderr, err := p.command.StderrPipe()
	ok(t, err)
	p.stdout, p.stderr = json.NewDecoder(stdout), bufio.NewScanner(stderr)
	ok(t, p.command.Start())
	t.Cleanup(func() {
		cancel()
		_ = p.wait() // it was killed, or has been waited for
	})
	return p
}

// await reads standard error up to a line that matches, and returns its groups.
func (p *process) await(pattern string) []string {
	p.t.Helper()
	for wanted := regexp.MustCompile(pattern); p.stderr.Scan(); {
		p.t.Logf("%s: %s", p.name, p.stderr.Text())
		if groups := wanted.FindStringSubmatch(p.stderr.Text()); groups != nil {
			return groups[1:]
		}
	}
	p.t.Fatalf("%s ended without saying %q", p.name, pattern)
	return nil
}

func (p *process) wait() error {
	for p.stderr.Scan() {
		p.t.Logf("%s: %s", p.name, p.stderr.Text())
	}
	return p.command.Wait()
}

type result struct {
	Tick    int
	Hash    string
	Desyncs int
}

func (p *process) result() (r result) {
	p.t.Helper()
	if err := p.stdout.Decode(&r); err != nil {
		p.t.Fatalf("%s printed no result: %v; %v", p.name, err, p.wait())
	}
	if err := p.wait(); err != nil {
		p.t.Fatalf("%s: %v", p.name, err)
	}
	return r
}

// awaitTick asks the relay until it has sealed a tick.
func awaitTick(t *testing.T, address string, tick int) {
	sealed := regexp.MustCompile(`(?m)^shadowtick_relay_ticks_total (\d+)`)
	for {
		response, err := http.Get("http://" + address + "/metrics")
		ok(t, err)
		text, err := io.ReadAll(response.Body)
		ok(t, err)
		ok(t, response.Body.Close())
		if now, _ := strconv.Atoi(string(sealed.FindSubmatch(text)[1])); now >= tick {
			return
		}
	}
}

func TestThreePeersEndOnOneHashAfterOneIsKilledAndRejoins(t *testing.T) {
	native, arm := build(t), build(t, "GOARCH=arm64")
	for _, scheme := range []string{"ws", "quic"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			play(t, scheme, native, arm)
		})
	}
}

func play(t *testing.T, scheme, native, arm string) {
	server := start(t, "relay", native, "relay", "--listen", "127.0.0.1:0", "--timeout", "1m", "--drain", "1m", "--json")
	var endpoint relay.Endpoint
	ok(t, server.stdout.Decode(&endpoint))
	url, dir := map[string]string{"ws": endpoint.WS, "quic": endpoint.QUIC}[scheme], t.TempDir()
	join := func(name string, program ...string) *process {
		flags := strings.Fields(fmt.Sprintf("join %s --room r --players 3 --agents 6 --depth 2 --seed 7 --ticks %d --json", url, lastTick))
		files := []string{"--ticket", filepath.Join(dir, name), "--record", filepath.Join(dir, name+".replay")}
		return start(t, name, append(append(program, flags...), files...)...)
	}
	// The emulated peer takes seat 0, whose inputs steer the arena.
	emulated := join("arm64", "qemu-aarch64", arm)
	emulated.await("welcomed to seat 0")
	steady, victim := join("steady", native), join("victim", native)
	seat := victim.await(`welcomed to seat (\d)`)[0]
	awaitTick(t, endpoint.Address, killTick)

	// A stopped peer holds the room, however long the victim takes to come back.
	ok(t, steady.command.Process.Signal(syscall.SIGSTOP))
	ok(t, victim.command.Process.Kill())
	if victim.wait() == nil {
		t.Fatal("the victim had already finished")
	}
	victim = join("victim", native)
	victim.await("welcomed to seat " + seat)
	ok(t, steady.command.Process.Signal(syscall.SIGCONT))
	victim.await("started at tick [1-9]")
	emulated.await("seat " + seat + " left at tick")
	emulated.await("seat " + seat + " joined at tick")

	ok(t, server.command.Process.Signal(syscall.SIGTERM))
	server.await("draining")
	want := steady.result()
	if want.Tick != lastTick || want.Desyncs != 0 {
		t.Errorf("the steady peer ended with %+v", want)
	}
	for _, p := range []*process{emulated, victim} {
		if got := p.result(); got != want {
			t.Errorf("%s ended with %+v, and the steady peer with %+v", p.name, got, want)
		}
		if got := start(t, "verify", native, "verify", "--json", filepath.Join(dir, p.name+".replay")).result(); got != want {
			t.Errorf("the replay of %s ends with %+v, not %+v", p.name, got, want)
		}
	}
	ok(t, server.wait())
}

package main

import (
	"bufio"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	"github.com/shadowtick/shadowtick/lockstep/relay"
	"github.com/shadowtick/shadowtick/lockstep/transport"
)

func serve() {
	runtime.GOMAXPROCS(1)
	server := must(relay.New(relay.Config{}))
	check(json.NewEncoder(os.Stdout).Encode(must(server.Listen(relay.Port{Address: "127.0.0.1:0"}))))
	must(io.Copy(io.Discard, os.Stdin))
}

// child is a relay in another process.
type child struct {
	relay.Endpoint
	command *exec.Cmd
	leash   io.Closer
}

func startChild() *child {
	c := &child{command: exec.Command(must(os.Executable()), "-serve")}
	c.command.Stderr, c.leash = os.Stderr, must(c.command.StdinPipe())
	out := must(c.command.StdoutPipe())
	check(c.command.Start())
	check(json.NewDecoder(out).Decode(&c.Endpoint))
	return c
}

func (c *child) stop() {
	check(c.leash.Close())
	check(c.command.Wait())
}

// url reaches the relay through an address, which may be a tap's.
func (c *child) url(scheme, address string) string {
	return transport.Pinned(scheme+"://"+address, c.Pin)
}

// usage returns the relay's CPU seconds and resident bytes, or NaN where Prometheus's
// client lacks them, or when the relay is too busy to say.
func (c *child) usage() (seconds, bytes float64) {
	seconds, bytes = math.NaN(), math.NaN()
	response, err := new(http.Transport).RoundTrip(must(http.NewRequest(http.MethodGet, "http://"+c.Address+"/metrics", nil)))
	if err != nil {
		return seconds, bytes
	}
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		switch name, value, _ := strings.Cut(lines.Text(), " "); name {
		case "process_cpu_seconds_total":
			seconds = must(strconv.ParseFloat(value, 64))
		case "process_resident_memory_bytes":
			bytes = must(strconv.ParseFloat(value, 64))
		}
	}
	check(response.Body.Close())
	return seconds, bytes
}

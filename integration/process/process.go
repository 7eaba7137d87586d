// Package process makes any program an outside system.
//
// [System] starts the program and talks JSON Lines on its standard streams, or
// dials a WebSocket that it listens on. The program subscribes to attributes,
// bodies, events and inputs, gets them with each window, may ask physics queries,
// and answers with its batches. docs/protocol.md has the messages.
//
// A program that crashes, hangs or breaks the protocol fails its window and is
// started again for the next. None outlives its simulation.
package process

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/shadowtick/shadowtick/cadence"
	"github.com/shadowtick/shadowtick/harvester"
)

const protocolVersion = 1

// Limits on a program.
const (
	// MaxMessageBytes bounds a message from the program, and MaxSentBytes one to it.
	MaxMessageBytes = 16 << 20
	MaxSentBytes    = 64 << 20
	// MaxGroups bounds the groups of entities that it observes.
	MaxGroups = 64
	// MaxQueries and MaxQueryMessages are for one window.
	MaxQueries       = 1 << 16
	MaxQueryMessages = 4096
	// MaxStderrBytes bounds its standard error from the start of one window to the next.
	MaxStderrBytes = 16 << 20
	// MaxArguments bounds the length of Config.Command.
	MaxArguments = 256
	MaxTimeout   = time.Hour
)

// A program is started at most maxStarts times in any startPeriod.
const (
	maxStarts   = 5
	startPeriod = 10 * time.Second
)

// Config describes a program. It needs a Name, and either a Command or a URL.
type Config struct {
	// These are as in harvester.System.
	Name               string
	Width, Lag, Offset int
	Mode               harvester.Mode
	Late               harvester.Late
	MaxAge             int

	// Command is the program and its arguments. No shell reads them.
	Command []string
	// Dir is where it runs: by default the current folder.
	Dir string
	// Env is added to the host's environment, as "KEY=value".
	Env []string
	// URL, in place of Command, is a ws:// or wss:// address to dial.
	URL string

	// Timeout is the time that the program has for one window, with its start and
	// hello if it needs them. The default is harvester.DefaultTimeout.
	Timeout time.Duration
	// Clock measures Timeout, and the time between starts. The default is the system's.
	Clock cadence.Clock
}

// Check returns why the config names no program that could be reached, or nil. It
// starts nothing. sim.New checks the fields that go to harvester.System.
func (c Config) Check() error {
	switch {
	case c.Timeout < 0 || c.Timeout > MaxTimeout:
		return fmt.Errorf("the timeout is %v: use up to %v, or 0 for %v", c.Timeout, MaxTimeout, harvester.DefaultTimeout)
	case c.URL != "" && len(c.Command) > 0:
		return errors.New("there is both a command and a URL: keep one")
	case c.URL != "":
		if u, err := url.Parse(c.URL); err != nil || u.Scheme != "ws" && u.Scheme != "wss" || u.Hostname() == "" {
			return errors.New("the URL is not that of a WebSocket: write it as in ws://localhost:8080/ai, or with wss://")
		}
	case len(c.Command) == 0 || c.Command[0] == "":
		return errors.New(`there is no program: give a command such as ["python3", "ai.py"], or a URL`)
	case len(c.Command) > MaxArguments:
		return fmt.Errorf("the command has %d parts: use at most %d", len(c.Command), MaxArguments)
	case slices.ContainsFunc(c.Command, func(part string) bool { return strings.Contains(part, "\x00") }):
		return errors.New("the command holds a zero byte: remove it")
	}
	return nil
}

// System returns a system for one simulation at a time: call it again for each
// that runs beside it. The program starts at the first window, and ends when the
// simulation closes. If the config fails its Check, so does every window.
func System(c Config) harvester.System {
	d := &driver{invalid: c.Check()}
	if c.Command, c.Env = slices.Clone(c.Command), slices.Clone(c.Env); c.Clock == nil {
		c.Clock = cadence.SystemClock()
	}
	if c.Timeout == 0 || d.invalid != nil {
		c.Timeout = harvester.DefaultTimeout
	}
	d.config = c
	return harvester.System{
		Name: c.Name, Width: c.Width, Lag: c.Lag, Offset: c.Offset, Mode: c.Mode, Late: c.Late, MaxAge: c.MaxAge,
		Run: d.run, Snapshot: d.snapshot, Restore: d.restore, Close: d.close,
		// A window may wait out a cancelled one and then take its own time. Ours must
		// be the timeout that fires, since only it can tell of the standard error.
		Timeout: 2*c.Timeout + harvester.DefaultTimeout,
	}
}

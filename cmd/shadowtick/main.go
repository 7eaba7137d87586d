// Command shadowtick runs and queries deterministic simulations.
//
// Start with "shadowtick demo". Results go to standard output, and progress and
// warnings to standard error. The exit status is 0 for success, 1 for a failed
// check, 2 for bad usage or input, and 130 after an interrupt.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	exitOK          = 0
	exitFailedCheck = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

type commands struct {
	Demo    demoCmd    `cmd:"" help:"Show that peers agree, however late their AI runs."`
	Run     runCmd     `cmd:"" help:"Step a scene, or the built-in arena, and print its hash."`
	Query   queryCmd   `cmd:"" help:"Answer JSON Lines queries about a scene or a save from standard input."`
	Check   checkCmd   `cmd:"" help:"Look for anything that makes a scene, or the built-in arena, nondeterministic."`
	Verify  verifyCmd  `cmd:"" help:"Simulate a replay again, and check every tick's hash."`
	Inspect inspectCmd `cmd:"" help:"Print a save or a replay as JSON."`
	Diff    diffCmd    `cmd:"" help:"Show where two saves or replays first differ."`
	Bench   benchCmd   `cmd:"" help:"Measure what a cadence costs."`
	View    viewCmd    `cmd:"" help:"Show the arena, a scene, a save or a replay in a browser, or two side by side."`
	Relay   relayCmd   `cmd:"" help:"Serve multiplayer rooms over WebSocket and QUIC."`
	Join    joinCmd    `cmd:"" help:"Play seeded inputs in a relay's room, and print the hash that it agrees on."`
}

// environment is all that a command knows of its process. An interrupt cancels ctx.
type environment struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
}

// failedCheck marks an error of the simulation, rather than of usage or input.
type failedCheck struct{ error }

func (f failedCheck) Unwrap() error { return f.error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second interrupt ends the process at once
	os.Exit(execute(&environment{ctx, os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

func execute(env *environment, args []string) (status int) {
	helped := false
	parser := kong.Must(new(commands),
		kong.Name("shadowtick"),
		kong.Description("Run and query deterministic game simulations."),
		kong.Writers(env.stdout, env.stderr),
		kong.Exit(func(int) { helped = true }),
		helpVars(),
	)
	command, err := parser.Parse(args)
	if helped {
		return exitOK
	}
	if err != nil {
		fmt.Fprintf(env.stderr, "shadowtick: %v\nRun \"shadowtick --help\" for usage.\n", err)
		return exitBadInput
	}
	if err = command.Run(env); err == nil {
		return exitOK
	}
	fmt.Fprintln(env.stderr, err)
	if env.ctx.Err() != nil {
		return exitInterrupted
	}
	if _, ok := errors.AsType[failedCheck](err); ok {
		return exitFailedCheck
	}
	return exitBadInput
}

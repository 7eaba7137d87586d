package harvester

import (
	"errors"
	"fmt"

	"github.com/shadowtick/shadowtick/cadence"
)

var (
	// ErrClosed is what a writer gets from a window whose Run has returned, or
	// whose result is no longer wanted. The batch is dropped.
	ErrClosed = errors.New("the window is closed: write every batch before the system's Run returns")
	// ErrTimeout is the cause of an Error for a system that hung.
	ErrTimeout = errors.New("it is still running")
)

// Stall is the error of a step that cannot be taken yet, because a system's
// block is due and not ready. Nothing has changed: step again later.
type Stall struct {
	System string
	Start  cadence.Tick // of the window
}

func (s *Stall) Error() string {
	return fmt.Sprintf("waiting for system %q to finish its window at tick %d", s.System, s.Start)
}

// Error is a window that failed: its system returned an error, panicked, hung or
// wrote a bad batch. None of the block was issued and nothing has changed. The
// next step runs the window again.
type Error struct {
	System string
	Start  cadence.Tick // of the window
	Cause  error        // for a panic, print it with %+v for the stack
}

func (e *Error) Error() string {
	return fmt.Sprintf("system %q failed in its window at tick %d: %v", e.System, e.Start, e.Cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

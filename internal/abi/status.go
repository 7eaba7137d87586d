package abi

import (
	"errors"
	"fmt"
	"strings"
)

func (s Status) Error() string {
	switch s {
	case OK:
		return "no error"
	case Nothing:
		return "there is nothing to give"
	case Serve:
		return "a window waits for this thread: poll it, submit it and call again"
	case Stalled:
		return "a step waits for a system on another thread"
	case Invalid:
		return "an argument is not valid"
	case Null:
		return "a pointer is NULL"
	case BadHandle:
		return "the handle is not valid"
	case ShortBuffer:
		return "the buffer is too short"
	case InCallback:
		return "the call cannot be made inside a callback"
	case WrongState:
		return "the call cannot be made now"
	case Failed:
		return "it failed"
	case Mismatch:
		return "the replay turned out differently"
	case Internal:
		return "the library has a fault"
	}
	return fmt.Sprintf("status %d", int32(s))
}

// statusError has a status, and the message of its cause alone.
type statusError struct {
	status Status
	cause  error
}

func (e *statusError) Error() string   { return e.cause.Error() }
func (e *statusError) Unwrap() []error { return []error{e.status, e.cause} }

// Errorf returns an error that has this status.
func (s Status) Errorf(format string, args ...any) error { return s.Wrap(fmt.Errorf(format, args...)) }

// Wrap gives an error this status, in place of any that it has. Nil stays nil.
func (s Status) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return &statusError{s, err}
}

// StatusOf returns the outermost status in an error, or Invalid if it has none.
func StatusOf(err error) Status {
	if err == nil {
		return OK
	}
	if s, ok := errors.AsType[Status](err); ok {
		return s
	}
	return Invalid
}

// headerNames pairs what Go's errors advise with the same in the header.
var headerNames = strings.NewReplacer(
	"Config.History", "st_options.history",
	"Config.InputLookback", "st_rules.input_lookback",
	"physics.Config.Lookback", "st_rules.physics_lookback",
	"make Run return, or raise System.Timeout", "submit each window in time, or raise st_system_def.timeout_ms",
	"Release each view", "call st_view_release on each view",
)

// Message returns an error's text for a host, whose settings have other names than Go's.
func Message(err error) string { return headerNames.Replace(err.Error()) }

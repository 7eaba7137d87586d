//go:build cgo || wasip1

package capi

import (
	"errors"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"github.com/shadowtick/shadowtick/internal/abi"
	"github.com/shadowtick/shadowtick/shadow"
)

// callbacks counts those running on all threads. While it is 0, a call need not ask about its own thread.
var callbacks atomic.Int32

// report returns the status of a call's outcome, and keeps an error's message for this thread.
func report(call string, err error) int32 {
	if err == nil {
		return int32(abi.OK)
	}
	status := abi.StatusOf(err)
	if status < 0 {
		setMessage(call + ": " + abi.Message(err))
	}
	return int32(status)
}

func null(call, parameter string) int32 {
	return report(call, abi.Null.Errorf("%s is NULL", parameter))
}

// rescue, when deferred, turns a panic into a status.
func rescue(call string, status *int32) {
	if value := recover(); value != nil {
		*status = report(call, panicError(value))
	}
}

// panicError tells a misuse, for which the Go API panics with an error, from a fault in the library.
func panicError(value any) error {
	err, isError := value.(error)
	_, isFault := errors.AsType[runtime.Error](err)
	switch {
	case !isError || isFault:
		return abi.Internal.Errorf("%v\n%s", value, debug.Stack())
	case errors.Is(err, shadow.ErrReleased):
		return abi.BadHandle.Wrap(err)
	}
	return err
}

func callABIVersion() uint32 { return abi.ABIMajor<<16 | abi.ABIMinor }

func callErrorMessage(buffer uintptr, capacity uint32, size uintptr) int32 {
	if size == 0 || buffer == 0 && capacity != 0 {
		return int32(abi.Null)
	}
	return int32(abi.StatusOf(abi.PutText(out[byte](buffer, capacity, size), message())))
}

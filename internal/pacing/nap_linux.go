package pacing

import (
	"syscall"
	"time"
)

// systemNap sleeps in the kernel, which overshoots by about 0.1 ms where a Go timer
// does by up to 1 ms. It holds its thread, and a signal may end it early.
func systemNap() func(time.Duration) {
	return func(d time.Duration) {
		span := syscall.NsecToTimespec(int64(d))
		_ = syscall.Nanosleep(&span, nil) // the caller reads the clock again
	}
}

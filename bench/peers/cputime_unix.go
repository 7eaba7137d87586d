//go:build unix

package main

import "syscall"

// processSeconds returns the CPU time that the process has used.
func processSeconds() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}
